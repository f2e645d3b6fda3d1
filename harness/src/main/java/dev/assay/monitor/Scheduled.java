package dev.assay.monitor;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.monitor.spi.Monitor;
import dev.assay.scene.Scene;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/**
 * A monitor that reads nothing, and acts on the turns that the first wave chose for it. The agent
 * loop applies that schedule itself.
 */
public sealed interface Scheduled extends Monitor {
  /** The arm that the schedule comes from. */
  String arm();

  /** Whether it copies the start of that arm's trajectory. */
  default boolean forks() {
    return true;
  }

  @Override
  default DoubleSupplier watch(Scene scene) {
    throw new UnsupportedOperationException("a schedule has no readings");
  }

  @Override
  default Optional<Reference> reference() {
    return Optional.of(new Reference(arm(), forks() ? Fact.FIRST_ERROR : Fact.RESETS));
  }

  /** Forks from the other arm just before its first error, or after turn 1 if that is later. */
  record Oracle(@JsonProperty("from") String arm) implements Scheduled {}

  /** Acts where the other arm acted. */
  record Yoked(@JsonProperty("to") String arm) implements Scheduled {
    @Override
    public boolean forks() {
      return false;
    }
  }

  /**
   * Tries a reset at several turns of the other arm's trajectory, and plays the best ones afresh.
   */
  record Searched(@JsonProperty("from") String arm, int continuations) implements Scheduled {
    /** The turns after which a reset is tried, evenly spaced. */
    public List<Integer> tried(int horizon) {
      int count = Math.min(continuations, horizon - 1);
      return IntStream.rangeClosed(1, count)
          .map(i -> (int) ((long) i * horizon / (count + 1)))
          .boxed()
          .toList();
    }
  }
}
