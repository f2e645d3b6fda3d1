package dev.assay.execution.generation;

import dev.assay.outcome.Cell;
import java.util.HashMap;
import java.util.Map;

/** Counts the stored conversations that a run would use again, which a forecast leaves out. */
public final class Reused {
  private final Map<Work, Integer> trials = new HashMap<>();
  private long trajectories;
  private long judgements;

  /** What a conversation is for. */
  public enum Kind {
    TRAJECTORY,
    CALIBRATION,
    JUDGEMENT,
    WATCHER
  }

  /**
   * A conversation that is held once for each trial.
   *
   * @param measure what a judgement gives, or a watcher's name; empty for the other kinds
   */
  public record Work(Kind kind, String task, Cell cell, String measure) {}

  /** Notes that one trial of some work is stored. */
  public void add(Work work) {
    skip(work);
    if (work.kind == Kind.JUDGEMENT) {
      judgements++;
    } else {
      trajectories++;
    }
  }

  /** Notes that one trial of some work needs no call, although nothing is stored for it. */
  public void skip(Work work) {
    trials.merge(work, 1, Integer::sum);
  }

  /** How many trials of some work are still to be run. Calibration has only one. */
  int remaining(Work work, int planned) {
    return (work.kind == Kind.CALIBRATION ? 1 : planned) - trials.getOrDefault(work, 0);
  }

  public long trajectories() {
    return trajectories;
  }

  public long judgements() {
    return judgements;
  }
}
