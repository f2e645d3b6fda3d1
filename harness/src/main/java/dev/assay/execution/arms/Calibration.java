package dev.assay.execution.arms;

import dev.assay.agent.Calibrated;
import dev.assay.agent.Trigger;
import dev.assay.outcome.Cell;
import dev.assay.run.Run;
import dev.assay.study.Spec;
import dev.assay.study.estimate.Estimate;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Cue;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * Sets the calibrated thresholds of monitors, verifiers and retrieval from their scores on the
 * pilot's tasks. On those tasks a monitor only watches and never fires, and no answer key is used.
 */
public final class Calibration {
  static final String WAVE = "calibration";

  private Calibration() {}

  public static boolean isNeeded(Spec spec) {
    return spec.allSettings().anyMatch(arm -> Trigger.isCalibrated(arm));
  }

  /** Returns the calibration jobs of each cell. */
  static Map<Cell, List<Job>> jobs(Run run, IntPredicate wanted) throws IOException {
    Map<Cell, List<Job>> jobs = new TreeMap<>();
    if (isNeeded(run.spec())) {
      TrajectoryJobs trajectoryJobs = new TrajectoryJobs(run);
      List<Cell> cells =
          Wave.SECOND.cells(run).stream()
              .filter(cell -> Trigger.isCalibrated(cell.settings(run.spec())))
              .toList();
      TaskFiles.forCalibration(run, wanted)
          .forEach(
              task ->
                  cells.forEach(
                      cell ->
                          jobs.computeIfAbsent(cell, key -> new ArrayList<>())
                              .add(
                                  trajectoryJobs.job(
                                      task,
                                      new StartOrder.Slot(cell, 1, 1),
                                      Cue.of(Cues.UNREACHABLE)))));
    }
    return jobs;
  }

  /** Gives each stored conversation in turn. */
  public static void forEach(Run run, Consumer<Trajectory> action) throws IOException {
    for (List<Job> jobs : jobs(run, task -> true).values()) {
      for (Job job : jobs) {
        action.accept(run.store().read(job.file(), Trajectory.class));
      }
    }
  }

  /** Stores, for each cell, the lowest peak score among the top share of its tasks. */
  public static void write(Run run) throws IOException {
    List<Cues.Threshold> thresholds = new ArrayList<>();
    for (Map.Entry<Cell, List<Job>> cell : jobs(run, task -> true).entrySet()) {
      thresholds.add(threshold(run, cell.getKey(), cell.getValue()));
    }
    Cues.write(run.store(), thresholds);
  }

  /**
   * The same for a calibration that has not ended. A threshold that it cannot give yet is unknown.
   *
   * @param found takes each conversation that is stored
   */
  public static void writeSoFar(Run run, Consumer<Trajectory> found) throws IOException {
    List<Cues.Threshold> thresholds = new ArrayList<>();
    for (Map.Entry<Cell, List<Job>> cell : jobs(run, task -> true).entrySet()) {
      boolean complete = true;
      for (Job job : cell.getValue()) {
        if (run.store().exists(job.file())) {
          found.accept(run.store().read(job.file(), Trajectory.class));
        } else {
          complete = false;
        }
      }
      thresholds.add(
          complete
              ? threshold(run, cell.getKey(), cell.getValue())
              : new Cues.Threshold(cell.getKey(), Cues.UNKNOWN, 0));
    }
    Cues.write(run.store(), thresholds);
  }

  private static Cues.Threshold threshold(Run run, Cell cell, List<Job> jobs) throws IOException {
    Calibrated wanted = Calibrated.of(cell.settings(run.spec())).get(0);
    int tasks = 0;
    List<Double> peaks = new ArrayList<>();
    for (Job job : jobs) {
      Transcript transcript = run.store().read(job.file(), Trajectory.class).transcript();
      if (transcript.error() == null) {
        tasks += peaks.addAll(wanted.scores(transcript).boxed().toList()) ? 1 : 0;
      }
    }
    peaks.sort(Comparator.reverseOrder());
    int flagged = Math.max(1, (int) (wanted.top() * peaks.size() + Estimate.TOLERANCE));
    return new Cues.Threshold(cell, peaks.isEmpty() ? Double.NaN : peaks.get(flagged - 1), tasks);
  }
}
