package dev.assay.agent.memory;

import java.util.stream.Stream;

/** What memory is searched for. Asking it for a cosine may call the embedder. */
@FunctionalInterface
public interface Query {
  double cosine(Fact fact);

  /** The best cosine with any of some facts; NaN if there are none. */
  default double best(Stream<Fact> facts) {
    return facts.mapToDouble(this::cosine).max().orElse(Double.NaN);
  }
}
