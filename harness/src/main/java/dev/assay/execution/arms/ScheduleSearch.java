package dev.assay.execution.arms;

import dev.assay.agent.Trigger;
import dev.assay.monitor.Scheduled;
import dev.assay.outcome.Cell;
import dev.assay.problem.Problem;
import dev.assay.run.Run;
import dev.assay.study.Arm;
import dev.assay.study.Spec;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Cue;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * Plays the continuations among which a {@code schedule} monitor chooses. Each forks from the
 * reference arm after one turn, resets, and plays to the end. None reads a key.
 */
public final class ScheduleSearch {
  public static final String WAVE = "search";

  private final Run run;
  private final TrajectoryJobs jobs;
  private final List<Cell> references;

  /** Each searching cell, with its monitor. */
  private final SortedMap<Cell, Scheduled.Searched> cells = new TreeMap<>();

  public ScheduleSearch(Run run) throws IOException {
    this.run = run;
    this.jobs = new TrajectoryJobs(run);
    this.references = Wave.FIRST.cells(run);
    Wave.SECOND
        .cells(run)
        .forEach(
            cell -> of(cell.settings(run.spec())).ifPresent(search -> cells.put(cell, search)));
  }

  public static Optional<Scheduled.Searched> of(Arm arm) {
    return Trigger.of(arm)
        .map(Trigger::monitor)
        .filter(Scheduled.Searched.class::isInstance)
        .map(Scheduled.Searched.class::cast);
  }

  public static boolean isNeeded(Spec spec) {
    return spec.allSettings()
        .anyMatch(arm -> arm.monitor() != null && arm.monitor().kind().equals("schedule"));
  }

  /** Does a worker's share of some batches. */
  public void run(Worker worker, List<Integer> batches) throws IOException {
    worker.work(
        run,
        WAVE,
        cells.keySet().stream().map(Cell::model).distinct().toList(),
        batches,
        (model, batch, wanted) -> offers(model::equals, batch, wanted));
  }

  /** What is wrong with the stored continuations of a batch. */
  public List<Problem> check(int batch) throws IOException {
    return Replay.check(run, offers(model -> true, batch, task -> true), "of a schedule's search");
  }

  private List<Job.Deferred> offers(Predicate<String> models, int batch, IntPredicate wanted)
      throws IOException {
    List<Job.Deferred> offers = new ArrayList<>();
    for (TaskFiles.Versions task : TaskFiles.read(run, batch, wanted)) {
      for (Cell cell : cells.keySet()) {
        for (int trial = 1; trial <= run.spec().trials() && models.test(cell.model()); trial++) {
          continuations(task, cell, trial)
              .values()
              .forEach(job -> offers.add(() -> Optional.of(job)));
        }
      }
    }
    return offers;
  }

  /**
   * By the turn after which each resets. There are none if the cell does not search, or its
   * reference has no outcome.
   */
  public SortedMap<Integer, Job> continuations(TaskFiles.Versions task, Cell cell, int trial) {
    SortedMap<Integer, Job> continuations = new TreeMap<>();
    Scheduled.Searched search = cells.get(cell);
    if (search != null) {
      Trajectory reference =
          jobs.stored(
              task, cell.counterpart(search.arm(), references).orElseThrow(), trial, Cue.NONE);
      if (reference.transcript().error() == null) {
        search
            .tried(reference.transcript().answers().size())
            .forEach(
                turn ->
                    continuations.put(
                        turn,
                        jobs.continuation(
                            task,
                            new StartOrder.Slot(cell, trial, 1),
                            reference.identity(),
                            turn)));
      }
    }
    return continuations;
  }
}
