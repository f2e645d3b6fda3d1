package dev.assay.outcome;

import dev.assay.io.digest.Draws;
import dev.assay.io.json.Json;
import dev.assay.run.Run;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * Says which tasks count in a run that may stop early: those whose unit has a place from {@code
 * from} up to, and not including, {@code to} in the running order.
 *
 * @param planned the number of units, which are tasks or clusters, if the run does not stop
 */
public record Window(int from, int to, int planned) {
  /**
   * Once the run has stopped, this holds every unit that it ran. Without the file, all tasks count.
   */
  public static final String FILE = Stage.SCORES.file("stopping.json");

  /** For each task in stored order, its unit's place in the running order. */
  public static final String PLACES = Stage.TASKS.file("order.json");

  public static Optional<Window> read(Run run) throws IOException {
    return run.prereg().analysis().stopping() != null && run.store().exists(FILE)
        ? Optional.of(run.store().read(FILE, Window.class))
        : Optional.empty();
  }

  /** Each unit's place in the running order. */
  public static Map<String, Integer> places(Run run, TaskIndex index) {
    return Draws.order(run.spec().seed(), "stopping", index.units());
  }

  public boolean holds(int place) {
    return place >= from && place < to;
  }

  /** Whether any unit comes after it. */
  public boolean endsEarly() {
    return to < planned;
  }

  public void write(RunStore store) throws IOException {
    store.write(FILE, Json.pretty(this));
  }
}
