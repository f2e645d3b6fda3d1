package dev.assay.analysis.standing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Build;
import dev.assay.ledger.Entry;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row's verdict on one build of a recurring study. Together they are the trend over builds.
 *
 * @param name those of the build's settings that are plain text, such as a model's name
 */
public record BuildVerdict(
    int attempt,
    String build,
    String name,
    String row,
    String verdict,
    @Nullable BigDecimal value,
    @Nullable BigDecimal ciLow,
    @Nullable BigDecimal ciHigh,
    String standing) {
  public static final List<String> HEADINGS =
      List.of("attempt", "build", "name", "row", "verdict", "value", "interval", "standing");

  /** Stands for the rows of an attempt that did not finish, since it too was a try. */
  private static final Line UNFINISHED = Line.empty().with(Field.VERDICT, "PENDING");

  /** Those in the run's copy of the ledger, with the run's own first and the oldest last. */
  public static List<BuildVerdict> of(Run run, List<Line> present) throws IOException {
    if (run.attempt().build() == null) {
      return List.of();
    }
    Map<Attempt, List<Line>> attempts = new LinkedHashMap<>();
    for (Entry entry : RunFolder.ledger(run.store()).withOutcomes(false)) {
      Entry.Result result = entry.result();
      attempts.put(
          requireNonNull(entry.attempt()),
          result == null ? List.of(UNFINISHED) : HypothesesCsv.parse(result.hypotheses()));
    }
    attempts.remove(run.attempt());
    attempts.put(run.attempt(), present);
    List<BuildVerdict> trend = new ArrayList<>();
    attempts.forEach(
        (attempt, lines) -> {
          Build build = attempt.build();
          if (build != null) {
            trend.addAll(0, lines.stream().map(line -> of(attempt, build, line)).toList());
          }
        });
    return trend;
  }

  private static BuildVerdict of(Attempt attempt, Build build, Line line) {
    return new BuildVerdict(
        attempt.number(),
        build.id(),
        build.settings().values().stream()
            .filter(JsonNode::isTextual)
            .map(JsonNode::asText)
            .collect(Collectors.joining(", ")),
        line.shown(),
        line.get(Field.VERDICT),
        number(line, Field.VALUE),
        number(line, Field.CI_LOW),
        number(line, Field.CI_HIGH),
        line.get(Field.STANDING));
  }

  private static @Nullable BigDecimal number(Line line, Field field) {
    return line.get(field).isEmpty() ? null : new BigDecimal(line.get(field));
  }

  /** Its cells, under {@link #HEADINGS}. */
  public List<String> cells() {
    return List.of(
        Integer.toString(attempt),
        build,
        name,
        row,
        verdict,
        value == null ? "" : plain(value),
        ciLow == null || ciHigh == null ? "" : "[" + plain(ciLow) + ", " + plain(ciHigh) + "]",
        standing);
  }

  private static String plain(BigDecimal figure) {
    return figure.stripTrailingZeros().toPlainString();
  }
}
