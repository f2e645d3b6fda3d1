package dev.assay.execution.arms;

import dev.assay.io.json.Json;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the trajectories that a wave has finished. Each worker writes its counts to the run
 * folder, so that progress can be shown on any runner.
 *
 * @param failed those of the played that ended in an error
 * @param found trajectories that an earlier start had already finished
 */
public record Progress(long played, long failed, long found) {
  private static final String FOLDER = RunFolder.SCRATCH + "/progress/";

  /** The sum over all workers. */
  public static Progress read(RunStore store, String wave) throws IOException {
    Progress sum = new Progress(0, 0, 0);
    for (String file : store.list(FOLDER + wave)) {
      if (file.endsWith(".json")) {
        Progress more = store.read(file, Progress.class);
        sum =
            new Progress(
                sum.played + more.played, sum.failed + more.failed, sum.found + more.found);
      }
    }
    return sum;
  }

  /** Counts for one worker. */
  static final class Recorder {
    private final RunStore store;
    private final String file;
    private final AtomicLong played = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLong found = new AtomicLong();

    Recorder(RunStore store, String wave, String worker) {
      this.store = store;
      this.file = FOLDER + wave + "/" + worker + ".json";
    }

    void played(boolean errored) {
      played.incrementAndGet();
      failed.addAndGet(errored ? 1 : 0);
    }

    void found() {
      found.incrementAndGet();
    }

    void flush() throws IOException {
      store.write(file, Json.bytes(new Progress(played.get(), failed.get(), found.get())));
    }
  }
}
