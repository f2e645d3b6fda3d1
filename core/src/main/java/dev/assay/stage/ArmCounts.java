package dev.assay.stage;

import dev.assay.outcome.Cell;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.IOException;
import java.util.List;

/**
 * How many trajectories a cell has, and what became of them.
 *
 * @param errored those that ended in an error, and so have no outcome
 */
public record ArmCounts(Cell cell, long trajectories, long errored) {
  static final String FILE = Stage.SCORES.file("arms.jsonl");

  public static List<ArmCounts> read(RunStore store) throws IOException {
    return store.lines(FILE, ArmCounts.class);
  }

  static ArmCounts of(Outcome outcome) {
    return new ArmCounts(outcome.cell(), 1, outcome.error() == null ? 0 : 1);
  }

  ArmCounts plus(ArmCounts other) {
    return new ArmCounts(cell, trajectories + other.trajectories, errored + other.errored);
  }
}
