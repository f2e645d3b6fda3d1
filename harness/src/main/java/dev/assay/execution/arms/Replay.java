package dev.assay.execution.arms;

import dev.assay.io.json.Json;
import dev.assay.outcome.Cell;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.provider.spi.ToolCall;
import dev.assay.run.Run;
import dev.assay.run.RunStore;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks stored trajectories by playing them again with their own replies. It calls no model and
 * starts no environment, so it vouches for everything in a trajectory but what those two said and
 * the tokens that were reported.
 */
public final class Replay {
  private Replay() {}

  /**
   * What is wrong with one wave's trajectories on one batch of tasks.
   *
   * @throws IOException when the first stage's files cannot be read
   */
  public static List<Problem> check(Run run, Wave wave, int batch) throws IOException {
    TrajectoryJobs trajectoryJobs = new TrajectoryJobs(run);
    Cues cues = Cues.read(run.store(), wave, batch);
    List<Cell> cells = wave.cells(run);
    List<Problem> problems = new ArrayList<>();
    for (TaskFiles.Versions task : TaskFiles.read(run, batch, ordinal -> true)) {
      for (Cell cell : cells) {
        for (int trial = 1; trial <= run.spec().trials(); trial++) {
          Job job =
              trajectoryJobs.job(
                  task,
                  new StartOrder.Slot(cell, trial, 1),
                  cues.of(task.info().key(), cell, trial));
          check(
              run.store(),
              job,
              "of task %s in %s, trial %s,"
                  .formatted(Problem.quote(task.info().shown()), cell, trial),
              problems);
        }
      }
    }
    return problems;
  }

  /** What is wrong with some conversations that a step makes besides the trajectories. */
  public static List<Problem> check(Run run, List<Job.Deferred> offers, String which)
      throws IOException {
    List<Problem> problems = new ArrayList<>();
    for (Job.Deferred offer : offers) {
      Optional<Job> job = offer.open();
      if (job.isPresent()) {
        check(run.store(), job.get(), which, problems);
      }
    }
    return problems;
  }

  /** What is wrong with the trajectories on which thresholds were calibrated. */
  public static List<Problem> checkCalibration(Run run) throws IOException {
    List<Problem> problems = new ArrayList<>();
    for (Map.Entry<Cell, List<Job>> cell : Calibration.jobs(run, task -> true).entrySet()) {
      for (Job job : cell.getValue()) {
        check(run.store(), job, "that calibrates " + cell.getKey(), problems);
      }
    }
    return problems;
  }

  private static void check(RunStore store, Job job, String which, List<Problem> problems)
      throws IOException {
    fault(store, job)
        .ifPresent(
            fault ->
                problems.add(
                    new Problem(
                        store.shown(job.file()),
                        1,
                        Code.TAMPERED,
                        "the trajectory " + which + " " + fault + ". Restore the file.")));
  }

  private static Optional<String> fault(RunStore store, Job job) throws IOException {
    if (!store.exists(job.file())) {
      return Optional.of("is missing");
    }
    try {
      return fault(store.read(job.file(), Trajectory.class), job);
    } catch (IOException e) {
      return Optional.of("cannot be read as a trajectory");
    }
  }

  /** How a stored conversation differs from what its job makes of the same replies. */
  public static Optional<String> fault(Trajectory stored, Job job) {
    Transcript transcript = stored.transcript();
    if (!isWhole(transcript)) {
      return Optional.of("lacks a message or a call");
    }
    Trajectory played = job.play().apply(new Playback(stored));
    // The position is not compared: a trajectory keeps it when an amendment adds an arm.
    if (!played.identity().equals(stored.identity())
        || !played.task().equals(stored.task())
        || !played.cell().equals(stored.cell())
        || played.trial() != stored.trial()
        || !Objects.equals(played.copied(), stored.copied())) {
      return Optional.of(
          "is not what this file holds: it names another identity, task, arm, trial or fork");
    }
    return difference(transcript, played.transcript());
  }

  /** An edited file may leave out what the types promise. */
  private static boolean isWhole(@Nullable Transcript stored) {
    return stored != null
        && stored.messages() != null
        && stored.calls() != null
        && stored.messages().stream()
            .allMatch(
                message ->
                    message != null
                        && message.content() != null
                        && (message.toolCalls() == null
                            || message.toolCalls().stream().allMatch(Replay::isWhole)))
        && stored.calls().stream()
            .allMatch(
                call ->
                    call != null && call.reply() >= 0 && call.reply() < stored.messages().size());
  }

  private static boolean isWhole(@Nullable ToolCall call) {
    return call != null && call.id() != null && call.name() != null && call.arguments() != null;
  }

  private static Optional<String> difference(Transcript stored, Transcript played) {
    if (!played.messages().equals(stored.messages())) {
      int first = Arrays.mismatch(played.messages().toArray(), stored.messages().toArray());
      return Optional.of("differs at message " + (first + 1) + " from what the frozen study sends");
    }
    if (!played.calls().equals(stored.calls())) {
      return Optional.of("lists other calls than the frozen study makes");
    }
    if (!Objects.equals(played.environment(), stored.environment())) {
      return Optional.of("lists other replies of its environment than the frozen study asks for");
    }
    if (!Objects.equals(played.error(), stored.error())) {
      return Optional.of("has an error, or lacks one, against what its messages show");
    }
    return played.answers().equals(stored.answers())
            && Json.tree(played.measures()).equals(Json.tree(stored.measures()))
        ? Optional.empty()
        : Optional.of("has other answers or measures than its messages give");
  }
}
