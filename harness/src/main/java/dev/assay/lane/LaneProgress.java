package dev.assay.lane;

import dev.assay.json.Json;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import java.io.IOException;
import java.time.Clock;

/**
 * How far lanes have come. Each leaves its count in the run folder, so that progress can be shown
 * on any runner.
 *
 * @param found trajectories that an earlier start had already finished
 */
public record LaneProgress(long played, long found) {
  private static final String FOLDER = RunFolder.SCRATCH + "/progress";
  private static final LaneProgress NONE = new LaneProgress(0, 0);

  /** The sum over all lanes. */
  public static LaneProgress read(RunStore store) throws IOException {
    LaneProgress sum = NONE;
    for (String file : store.list(FOLDER)) {
      if (file.endsWith(".json")) {
        sum = sum.plus(store.read(file, LaneProgress.class));
      }
    }
    return sum;
  }

  private LaneProgress plus(LaneProgress other) {
    return new LaneProgress(played + other.played, found + other.found);
  }

  /** Counts for one lane, and stores the count now and then. */
  static final class Recorder {
    private static final long INTERVAL_MILLIS = 1000;

    private final RunStore store;
    private final String file;
    private final Clock clock;
    private LaneProgress count = NONE;
    private long stored;

    Recorder(RunStore store, Lane lane, Clock clock) {
      this.store = store;
      this.file = FOLDER + "/" + lane.model() + "-" + lane.index() + ".json";
      this.clock = clock;
      this.stored = clock.millis();
    }

    void add(LaneProgress more) throws IOException {
      count = count.plus(more);
      if (clock.millis() - stored >= INTERVAL_MILLIS) {
        flush();
      }
    }

    void flush() throws IOException {
      store.write(file, Json.bytes(count));
      stored = clock.millis();
    }
  }
}
