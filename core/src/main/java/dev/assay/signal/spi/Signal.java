package dev.assay.signal.spi;

import java.util.Set;

/** A signal with its settings applied. It holds no state: each of its watches does. */
public interface Signal {
  /** The measures that it reads, its parts' included. A turn shows it no others. */
  default Set<String> measures() {
    return Set.of();
  }

  /**
   * Likewise, the texts that it reads: {@code reply_text}, {@code tool_names}, or a table's column.
   */
  default Set<String> texts() {
    return Set.of();
  }

  /** Starts on one trajectory. */
  Watch start();

  /** Follows one trajectory, stored or under way. It is never told how many turns there are. */
  @FunctionalInterface
  interface Watch {
    /** Is shown each turn once, in order, and answers before it is shown the next. */
    Reading after(Turn turn);
  }
}
