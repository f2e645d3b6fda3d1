package dev.assay.execution.arms;

import dev.assay.agent.Trigger;
import dev.assay.outcome.Cell;
import dev.assay.problem.Problem;
import dev.assay.run.Run;
import dev.assay.run.Stage;
import dev.assay.study.Choice;
import dev.assay.study.Spec;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Cue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Has each arm's watchers score its stored trajectories. What a watcher makes of one is stored on
 * its own, so a watcher that is added later calls no agent again.
 */
public final class Watching {
  public static final String WAVE = "watchers";
  public static final String FOLDER = Stage.ARMS.file("watched/");

  private Watching() {}

  public static boolean isNeeded(Spec spec) {
    return spec.allSettings().anyMatch(arm -> !arm.watchers().isEmpty());
  }

  public static String file(String identity) {
    return FOLDER + identity.substring(0, 2) + "/" + identity + ".json";
  }

  /** Does a worker's share of some batches. */
  public static void run(Run run, Worker worker, List<Integer> batches) throws IOException {
    TrajectoryJobs jobs = new TrajectoryJobs(run);
    List<String> models =
        Wave.BOTH.cells(run).stream()
            .flatMap(
                cell ->
                    cell.settings(run.spec()).watchers().values().stream()
                        .map(watcher -> model(watcher, cell)))
            .distinct()
            .toList();
    worker.work(
        run,
        WAVE,
        models,
        batches,
        (model, batch, wanted) -> offers(run, jobs, model::equals, batch, wanted));
  }

  /** What is wrong with the stored readings of a batch. */
  public static List<Problem> check(Run run, int batch) throws IOException {
    return Replay.check(
        run,
        offers(run, new TrajectoryJobs(run), model -> true, batch, task -> true),
        "of a watcher");
  }

  /** A watcher takes its place in the queue of the model that it may call. */
  private static String model(Choice watcher, Cell cell) {
    return watcher.settings().tree().path("judge").asText(cell.model());
  }

  private static List<Job.Deferred> offers(
      Run run, TrajectoryJobs jobs, Predicate<String> models, int batch, IntPredicate wanted)
      throws IOException {
    Cues cues = Cues.read(run.store(), Wave.BOTH, batch);
    List<TaskFiles.Versions> tasks = TaskFiles.read(run, batch, wanted);
    List<Job.Deferred> offers = new ArrayList<>();
    for (Cell cell : Wave.BOTH.cells(run)) {
      cell.settings(run.spec())
          .watchers()
          .forEach(
              (name, watcher) -> {
                Trigger trigger = Trigger.of(watcher);
                for (TaskFiles.Versions task :
                    models.test(model(watcher, cell)) ? tasks : List.<TaskFiles.Versions>of()) {
                  IntStream.rangeClosed(1, run.spec().trials())
                      .forEach(
                          trial -> {
                            Cue cue = cues.of(task.info().key(), cell, trial);
                            offers.add(
                                () ->
                                    Optional.of(jobs.stored(task, cell, trial, cue))
                                        .filter(stored -> stored.transcript().error() == null)
                                        .map(
                                            stored ->
                                                jobs.watching(task, stored, cue, name, trigger)));
                          });
                }
              });
    }
    return offers;
  }
}
