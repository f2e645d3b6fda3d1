package dev.assay.lane;

import dev.assay.call.Answer;
import dev.assay.call.Failure;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Reply;
import dev.assay.run.Run;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Checks stored trajectories by playing them again with their own replies. It calls no model, so it
 * vouches for everything in a trajectory but what the model said and the tokens that it reported.
 */
public final class Replay {
  private final Run run;
  private final Player player;

  private Replay(Run run) throws IOException {
    this.run = run;
    this.player = new Player(run);
  }

  /**
   * What is wrong with the trajectories that are planned for one batch of tasks.
   *
   * @throws IOException when the first stage's files cannot be read
   */
  public static List<Problem> check(Run run, int batch) throws IOException {
    Replay replay = new Replay(run);
    List<Layout.Source> cells = Layout.read(run.store()).cells();
    List<Problem> problems = new ArrayList<>();
    TaskFiles.forEach(
        run.store(),
        batch,
        ordinal -> true,
        task -> {
          for (Layout.Source source : cells) {
            for (int trial = 1; trial <= run.spec().trials(); trial++) {
              replay.problem(task, source.cell(), trial).ifPresent(problems::add);
            }
          }
        });
    return problems;
  }

  private Optional<Problem> problem(TaskFiles.Stored task, Cell cell, int trial)
      throws IOException {
    String file = Trajectory.file(player.identity(task, cell, trial));
    return fault(file, task, cell, trial)
        .map(
            fault ->
                new Problem(
                    run.store().shown(file),
                    1,
                    Code.TAMPERED,
                    "the trajectory of task %s in %s, trial %s, %s. Restore the file."
                        .formatted(Problem.quote(task.task().info().shown()), cell, trial, fault)));
  }

  private Optional<String> fault(String file, TaskFiles.Stored task, Cell cell, int trial)
      throws IOException {
    if (!run.store().exists(file)) {
      return Optional.of("is missing");
    }
    Trajectory stored;
    try {
      stored = run.store().read(file, Trajectory.class);
    } catch (IOException e) {
      return Optional.of("cannot be read as a trajectory");
    }
    // The position is the stored one: a trajectory keeps it when an amendment adds an arm.
    return fault(stored, player.job(task, new Deal.Seat(cell, trial, stored.position())));
  }

  /** How a stored conversation differs from what its job makes of the same replies. */
  public static Optional<String> fault(Trajectory stored, Job job) {
    if (!isWhole(stored)) {
      return Optional.of("lacks a message or a call");
    }
    Iterator<Call> calls = stored.calls().iterator();
    return difference(
        stored,
        job.play()
            .apply(
                (model, purpose, request) -> {
                  if (!calls.hasNext()) {
                    throw new CallFailure(
                        CallFailure.Kind.TRANSIENT, lastFailure(stored), false, null);
                  }
                  Call call = calls.next();
                  return new Answer(
                      new Reply(
                          stored.messages().get(call.reply()).content(),
                          call.usage(),
                          call.receipt()),
                      call.cost());
                }));
  }

  /** Only a failed attempt that is on record can excuse a call that is not. */
  private static String lastFailure(Trajectory stored) {
    List<Failure> failures =
        stored.provenance() == null ? List.of() : stored.provenance().failures();
    if (failures == null || failures.isEmpty()) {
      return "no failure is on record";
    }
    return failures.get(failures.size() - 1).message();
  }

  /** An edited file may leave out what the types promise. */
  private static boolean isWhole(Trajectory stored) {
    return stored.messages() != null
        && stored.calls() != null
        && stored.messages().stream()
            .allMatch(message -> message != null && message.content() != null)
        && stored.calls().stream()
            .allMatch(
                call ->
                    call != null && call.reply() >= 0 && call.reply() < stored.messages().size());
  }

  private static Optional<String> difference(Trajectory stored, Trajectory played) {
    if (!played.identity().equals(stored.identity())
        || !played.task().equals(stored.task())
        || !played.cell().equals(stored.cell())
        || played.trial() != stored.trial()) {
      return Optional.of(
          "is not what this file holds: it names another identity, task, arm or trial");
    }
    if (!played.messages().equals(stored.messages())) {
      int first = Arrays.mismatch(played.messages().toArray(), stored.messages().toArray());
      return Optional.of("differs at message " + (first + 1) + " from what the frozen study sends");
    }
    if (!played.calls().equals(stored.calls())) {
      return Optional.of("lists other calls than the frozen study makes");
    }
    return Objects.equals(played.error(), stored.error())
        ? Optional.empty()
        : Optional.of("has an error, or lacks one, against what its messages show");
  }
}
