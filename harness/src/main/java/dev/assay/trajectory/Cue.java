package dev.assay.trajectory;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds all that a trajectory of the second wave is told.
 *
 * @param value a turn or a count from its reference arm, or a calibrated threshold; NaN where the
 *     first wave gave none
 * @param turns those after which it is to act, if it follows a schedule
 * @param fork the identity of the trajectory that it copies up to the first of those turns, or
 *     whole if there is none
 */
public record Cue(double value, @Nullable List<Integer> turns, @Nullable String fork) {
  /** What a trajectory of the first wave has. */
  public static final Cue NONE = of(0);

  public static Cue of(double value) {
    return new Cue(value, null, null);
  }

  /** Whether its schedule has it act after a turn. */
  public boolean actsAfter(int turn) {
    return turns != null && turns.contains(turn);
  }

  /** The last turn that a fork copies. */
  public int lastCopied() {
    return turns == null || turns.isEmpty() ? Integer.MAX_VALUE : turns.get(0);
  }
}
