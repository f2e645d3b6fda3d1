package dev.assay.recovery.spi;

import dev.assay.scene.Scene;

/** A recovery operator with its settings applied. */
@FunctionalInterface
public interface Recovery {
  /** Acts between two turns. */
  Result apply(Scene scene);

  /** What came of it. */
  enum Result {
    /** It changed what the agent is sent. */
    RESET,
    /** It did nothing, by design. This counts towards the cap and starts the cool-down. */
    WATCHED,
    /** It tried and left the context as it was. This counts for nothing. */
    FAILED
  }
}
