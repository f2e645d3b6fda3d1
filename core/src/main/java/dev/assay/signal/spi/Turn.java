package dev.assay.signal.spi;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * Gives a signal everything that it may know about one finished turn. Assay implements this
 * interface, and may add methods to it.
 */
public interface Turn {
  /** The turn's number; empty when the trajectory was measured as a whole. */
  OptionalInt number();

  /** One of the signal's {@link Signal#measures}; NaN where the turn has no value for it. */
  double value(String measure);

  /** One of the signal's {@link Signal#texts}; empty where the turn has none. */
  Optional<String> text(String name);

  /**
   * Whether the trajectory ends with this turn. Only a signal that {@link Signal#readsEnd} may ask.
   */
  default boolean isLast() {
    throw new IllegalStateException("a signal asked for the last turn, which it does not declare");
  }
}
