package dev.assay.task;

import dev.assay.digest.Sha256;
import dev.assay.json.Json;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** The tasks of a run, stored in batches, in the order in which they were generated. */
public final class TaskFiles {
  public static final int BATCH_SIZE = 250;

  /** For each task in stored order, its rank by the hash of its id. */
  public static final String RANKS = Stage.TASKS.file("ranks.json");

  /** The pilot's tasks, without their keys, where a threshold is calibrated on them. */
  public static final String CALIBRATION = Stage.TASKS.file("calibration.jsonl");

  private TaskFiles() {}

  /**
   * A task as stored.
   *
   * @param ordinal its position among all the run's tasks
   * @param sha256 the digest of what every arm is given: its description, briefing and turns
   */
  public record Stored(Task task, int ordinal, String sha256) {}

  /** Acts on one task. */
  @FunctionalInterface
  public interface Action {
    void accept(Stored task) throws IOException;
  }

  public static String file(int batch) {
    return Stage.TASKS.part("tasks", batch);
  }

  /** Streams a batch, parsing only the tasks whose ordinals are wanted. */
  public static void forEach(RunStore store, int batch, IntPredicate wanted, Action action)
      throws IOException {
    read(store, file(batch), batch * BATCH_SIZE, wanted, action);
  }

  /** Likewise, the tasks on which thresholds are calibrated. */
  public static void forCalibration(RunStore store, IntPredicate wanted, Action action)
      throws IOException {
    read(store, CALIBRATION, 0, wanted, action);
  }

  private static void read(
      RunStore store, String file, int first, IntPredicate wanted, Action action)
      throws IOException {
    // Read whole, so that no file stays open while a slow model works through it.
    byte[] bytes = store.bytes(file);
    int ordinal = first;
    int start = 0;
    for (int end = 0; end < bytes.length; end++) {
      if (bytes[end] == '\n') {
        if (wanted.test(ordinal)) {
          byte[] line = Arrays.copyOfRange(bytes, start, end);
          Task task = Json.read(line, Task.class);
          byte[] shared =
              Json.bytes(List.of(task.info(), task.briefing(), task.turns(), task.notes()));
          action.accept(new Stored(task, ordinal, Sha256.of(shared)));
        }
        ordinal++;
        start = end + 1;
      }
    }
  }
}
