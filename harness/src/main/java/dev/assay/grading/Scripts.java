package dev.assay.grading;

import dev.assay.family.spi.TaskSource;
import dev.assay.generation.TaskSets;
import dev.assay.key.AnswerKey;
import dev.assay.lane.Cues;
import dev.assay.lane.Wave;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskInfo;
import dev.assay.run.Run;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Identities;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** A run's stored trajectories, each with its task and key, as graders take them up. */
final class Scripts {
  private final Run run;
  private final Layout layout;
  private final Wave wave;
  private final List<Cell> cells;
  private final TaskSets sets;
  private final Identities identities;

  /** One trajectory that is to be marked. */
  final class Script {
    private final TaskFiles.Stored task;
    private final AnswerKey key;
    private final Cell cell;
    private final int trial;
    private final double cue;

    private Script(TaskFiles.Stored task, AnswerKey key, Cell cell, int trial, double cue) {
      this.cue = cue;
      this.task = task;
      this.key = key;
      this.cell = cell;
      this.trial = trial;
    }

    TaskInfo task() {
      return task.task().info();
    }

    Cell cell() {
      return cell;
    }

    AnswerKey key() {
      return key;
    }

    TaskSource source() {
      return sets.source(task().family());
    }

    Trajectory read() throws IOException {
      return run.store()
          .read(Trajectory.file(identities.of(task, cell, trial, cue)), Trajectory.class);
    }

    /** Empty when no judge marks the task, or the trajectory has nothing to mark. */
    Optional<Hearing> hearing(Trajectory trajectory) {
      return source()
          .referee()
          .filter(referee -> trajectory.transcript().error() == null)
          .map(referee -> new Hearing(referee, identities, task.task(), key, trajectory));
    }
  }

  Scripts(Run run, Wave wave) throws IOException {
    this.wave = wave;
    this.cells = wave.cells(run);
    this.run = run;
    this.layout = Layout.read(run.store());
    this.sets = new TaskSets(run.spec());
    this.identities = new Identities(run.lock());
  }

  Layout layout() {
    return layout;
  }

  List<Script> of(int batch, IntPredicate wanted) throws IOException {
    List<AnswerKey> keys = run.store().lines(AnswerKey.file(batch), AnswerKey.class);
    Cues cues = Cues.read(run.store(), wave, batch);
    List<Script> scripts = new ArrayList<>();
    TaskFiles.forEach(
        run.store(),
        batch,
        wanted,
        task -> {
          for (Cell cell : cells) {
            for (int trial = 1; trial <= run.spec().trials(); trial++) {
              scripts.add(
                  new Script(
                      task,
                      keys.get(task.ordinal() % TaskFiles.BATCH_SIZE),
                      cell,
                      trial,
                      cues.of(task.task().info().key(), cell, trial)));
            }
          }
        });
    return scripts;
  }
}
