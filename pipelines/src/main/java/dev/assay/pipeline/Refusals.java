package dev.assay.pipeline;

import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import java.io.IOException;
import java.util.List;

/**
 * Carries a step's refusal to the user through the run folder. Thrown, it would be retried by a
 * cluster, and some runners never hand an exception back.
 */
final class Refusals {
  private static final String FILE = RunFolder.SCRATCH + "/refusal.jsonl";

  private Refusals() {}

  static void write(RunStore store, Refusal refusal) throws IOException {
    store.writeLines(FILE, refusal.problems());
  }

  static List<Problem> read(RunStore store) throws IOException {
    return store.exists(FILE) ? store.lines(FILE, Problem.class) : List.of();
  }
}
