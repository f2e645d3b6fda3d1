package dev.assay.execution.arms;

import dev.assay.outcome.Cell;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import dev.assay.trajectory.Cue;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stores and looks up the {@link Cue} of each trajectory of the second wave. */
public final class Cues {
  /** What a calibrated monitor is given while it is being calibrated, so that it only watches. */
  static final double UNREACHABLE = Double.POSITIVE_INFINITY;

  /** Stands in a forecast for a cue that awaits a call. No stored trajectory was given it. */
  public static final double UNKNOWN = Double.NEGATIVE_INFINITY;

  public static final String THRESHOLDS = Stage.SCORES.file("thresholds.jsonl");

  private final Map<List<Object>, Cue> values = new HashMap<>();

  /** The cue of one trajectory. */
  public record Stored(
      String task,
      Cell cell,
      int trial,
      double value,
      @Nullable List<Integer> turns,
      @Nullable String fork) {
    public static Stored of(String task, Cell cell, int trial, Cue cue) {
      return new Stored(task, cell, trial, cue.value(), cue.turns(), cue.fork());
    }
  }

  /** A threshold, and the number of pilot tasks that gave a score for it. */
  public record Threshold(Cell cell, double value, int tasks) {}

  /** Reads the cues of a batch. The first wave has none. */
  public static Cues read(RunStore store, Wave wave, int batch) throws IOException {
    Cues cues = new Cues();
    if (wave != Wave.FIRST && store.exists(file(batch))) {
      store.forEach(
          file(batch),
          Stored.class,
          cue ->
              cues.values.put(
                  List.of(cue.task, cue.cell, cue.trial), new Cue(cue.value, cue.turns, cue.fork)));
      thresholds(store)
          .forEach(threshold -> cues.values.put(List.of(threshold.cell), Cue.of(threshold.value)));
    }
    return cues;
  }

  public static void write(RunStore store, int batch, List<Stored> cues) throws IOException {
    store.writeLines(file(batch), cues);
  }

  public static List<Threshold> thresholds(RunStore store) throws IOException {
    return store.exists(THRESHOLDS) ? store.lines(THRESHOLDS, Threshold.class) : List.of();
  }

  static void write(RunStore store, List<Threshold> thresholds) throws IOException {
    store.writeLines(THRESHOLDS, thresholds);
  }

  /** Returns a trajectory's cue. */
  public Cue of(String task, Cell cell, int trial) {
    return values.isEmpty()
        ? Cue.NONE
        : values.getOrDefault(
            List.of(task, cell, trial), values.getOrDefault(List.of(cell), Cue.NONE));
  }

  private static String file(int batch) {
    return Stage.SCORES.part("cues", batch);
  }
}
