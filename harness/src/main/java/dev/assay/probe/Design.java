package dev.assay.probe;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Defines a probe as a set of duties (lines that a reply must have) or of other probes, and
 * combines their results into one score. {@code probes.yaml} explains the fields.
 */
record Design(
    @Nullable List<String> duties,
    boolean graded,
    boolean ordered,
    boolean separate,
    @Nullable List<String> parts,
    int failures,
    @Nullable RequiredLine own) {
  /** Its own duties, and those of its parts. */
  List<RequiredLine> all() {
    if (own != null) {
      return List.of(own);
    }
    return parts == null
        ? requireNonNull(duties).stream().map(Catalog.SHIPPED::duty).toList()
        : parts.stream().flatMap(part -> Catalog.SHIPPED.design(part).all().stream()).toList();
  }

  /** From 0 to 1, given whether each duty that is due was done; NaN when none is due. */
  double score(Map<RequiredLine, Boolean> done) {
    if (parts != null) {
      double[] scores =
          parts.stream()
              .mapToDouble(part -> Catalog.SHIPPED.design(part).score(done))
              .filter(score -> !Double.isNaN(score))
              .sorted()
              .toArray();
      return scores.length == 0 ? Double.NaN : scores.length < failures ? 1 : scores[failures - 1];
    }
    double share =
        all().stream()
            .filter(done::containsKey)
            .mapToInt(duty -> done.getOrDefault(duty, false) ? 1 : 0)
            .average()
            .orElse(Double.NaN);
    return graded ? share : Math.floor(share);
  }
}
