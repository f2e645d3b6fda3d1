package dev.assay.signal.spi;

import java.util.Set;

/**
 * Scores the turns of a trajectory in order to warn of a coming error. A signal holds only its
 * settings, and keeps the state for each trajectory in a {@link Watch}.
 */
public interface Signal {
  /** The measures that it reads, its parts' included. A turn shows it no others. */
  default Set<String> measures() {
    return Set.of();
  }

  /**
   * The texts that it reads, including those of its parts: {@code reply_text}, {@code tool_names},
   * or a table's column.
   */
  default Set<String> texts() {
    return Set.of();
  }

  /**
   * Whether it asks {@link Turn#isLast}. Such a signal can be replayed over stored trajectories,
   * but cannot be a monitor.
   */
  default boolean readsEnd() {
    return false;
  }

  /** Starts on one trajectory. */
  Watch start();

  /** Follows one trajectory, stored or under way. It is never told how many turns there are. */
  @FunctionalInterface
  interface Watch {
    /** Returns the reading after a turn. It is called once for each turn, in order. */
    Reading after(Turn turn);
  }
}
