package dev.assay.task;

import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.outcome.Cell;
import dev.assay.outcome.TaskInfo;
import dev.assay.outcome.Window;
import dev.assay.run.Run;
import dev.assay.run.Stage;
import dev.assay.study.Spec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/**
 * Names and reads the files that hold a run's tasks. The tasks are stored in batches, in the order
 * in which they were generated.
 */
public final class TaskFiles {
  private static final int MOST_TASKS = 250;
  private static final int TRAJECTORIES = 1000;

  /** For each task in stored order, its rank by the hash of its id. */
  public static final String RANKS = Stage.TASKS.file("ranks.json");

  private TaskFiles() {}

  /**
   * One variant of a task.
   *
   * @param sha256 the digest of what every arm is given: its description, briefing and turns
   */
  public record Stored(Task task, String sha256) {}

  /** A task in each of its variants, which are parsed when they are first asked for. */
  public static final class Versions {
    private final Spec spec;
    private final int ordinal;
    private final List<byte[]> lines;
    private final Map<Integer, Stored> parsed = new ConcurrentHashMap<>();

    private Versions(Spec spec, int ordinal, List<byte[]> lines) {
      this.spec = spec;
      this.ordinal = ordinal;
      this.lines = lines;
    }

    /** Its position among all the run's tasks. */
    public int ordinal() {
      return ordinal;
    }

    /** Its id and labels, which no sweep changes. */
    public TaskInfo info() {
      return variant(0).task().info();
    }

    public Stored in(Cell cell) {
      return variant(spec.treatment(cell.arm(), cell.coordinates()).variant());
    }

    private Stored variant(int variant) {
      return parsed.computeIfAbsent(
          variant,
          key -> {
            try {
              Task task = Json.read(lines.get(variant), Task.class);
              return new Stored(
                  task,
                  Sha256.of(
                      Json.bytes(
                          List.of(task.info(), task.briefing(), task.turns(), task.notes()))));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    }
  }

  /** Fewer tasks where each has many trajectories, so that a batch stays small enough to hold. */
  public static int batchSize(Spec spec) {
    long each =
        spec.treatments().stream()
                .mapToLong(treatment -> spec.modelsOf(treatment.arm()).size())
                .sum()
            * spec.trials();
    return (int) Math.max(1, Math.min(MOST_TASKS, TRAJECTORIES / each));
  }

  public static String file(int variant, int batch) {
    return Stage.TASKS.part(named("tasks", variant), batch);
  }

  /** The pilot's tasks, without their keys, where a threshold is calibrated on them. */
  public static String calibration(int variant) {
    return Stage.TASKS.part(named("calibration", variant), 0);
  }

  /** The name of a series of files, for a variant. */
  public static String named(String series, int variant) {
    return variant == 0 ? series : series + "-variant-" + variant;
  }

  /**
   * Reads those tasks of a batch whose ordinals are wanted, and that an early stop does not leave
   * out.
   */
  public static List<Versions> read(Run run, int batch, IntPredicate wanted) throws IOException {
    return read(
        run,
        variant -> file(variant, batch),
        batch * batchSize(run.spec()),
        wanted.and(counted(run)));
  }

  private static IntPredicate counted(Run run) throws IOException {
    Optional<Window> window = Window.read(run);
    if (window.isEmpty()) {
      return ordinal -> true;
    }
    int[] places = run.store().read(Window.PLACES, int[].class);
    return ordinal -> window.get().holds(places[ordinal]);
  }

  /** Likewise, the tasks on which thresholds are calibrated. */
  public static List<Versions> forCalibration(Run run, IntPredicate wanted) throws IOException {
    return read(run, TaskFiles::calibration, 0, wanted);
  }

  private static List<Versions> read(
      Run run, IntFunction<String> files, int first, IntPredicate wanted) throws IOException {
    SortedMap<Integer, List<byte[]>> tasks = new TreeMap<>();
    for (int variant = 0; variant < run.spec().variants().size(); variant++) {
      // Read whole, so that no file stays open while a slow model works through it.
      byte[] bytes = run.store().bytes(files.apply(variant));
      int ordinal = first;
      int start = 0;
      for (int end = 0; end < bytes.length; end++) {
        if (bytes[end] == '\n') {
          if (wanted.test(ordinal)) {
            tasks
                .computeIfAbsent(ordinal, key -> new ArrayList<>())
                .add(Arrays.copyOfRange(bytes, start, end));
          }
          ordinal++;
          start = end + 1;
        }
      }
    }
    return tasks.entrySet().stream()
        .map(task -> new Versions(run.spec(), task.getKey(), task.getValue()))
        .toList();
  }
}
