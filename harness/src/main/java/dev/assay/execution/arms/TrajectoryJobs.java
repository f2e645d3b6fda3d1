package dev.assay.execution.arms;

import static java.util.Objects.requireNonNull;

import dev.assay.agent.AgentLoop;
import dev.assay.agent.CellSetup;
import dev.assay.agent.Seeds;
import dev.assay.agent.Trigger;
import dev.assay.agent.Watcher;
import dev.assay.io.digest.Draws;
import dev.assay.outcome.Cell;
import dev.assay.run.Run;
import dev.assay.run.RunStore;
import dev.assay.task.Task;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Cue;
import dev.assay.trajectory.Identities;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the {@link Job} for each trajectory of a run. A worker runs the job against a model, and
 * the audit runs the same job against the stored replies.
 */
final class TrajectoryJobs {
  private final long seed;
  private final RunStore store;
  private final Identities identities;
  private final Map<Cell, CellSetup> setups = new HashMap<>();

  TrajectoryJobs(Run run) throws IOException {
    this.seed = run.spec().seed();
    this.store = run.store();
    this.identities = new Identities(run);
    for (Cell cell : Wave.BOTH.cells(run)) {
      setups.put(cell, CellSetup.of(run.spec(), cell, run.inputs()));
    }
  }

  Job job(TaskFiles.Versions versions, StartOrder.Slot slot, Cue cue) {
    return job(versions, slot, cue, seeds(versions, slot));
  }

  /** A fork after one turn of a reference, with draws that no scored trajectory has. */
  Job continuation(TaskFiles.Versions versions, StartOrder.Slot slot, String reference, int turn) {
    Seeds seeds = seeds(versions, slot);
    return job(
        versions,
        slot,
        new Cue(turn, List.of(turn), reference),
        new Seeds(Draws.seed(seeds.own(), "search", Integer.toString(turn)), seeds.shared()));
  }

  private Job job(TaskFiles.Versions versions, StartOrder.Slot slot, Cue cue, Seeds seeds) {
    Cell cell = slot.cell();
    Task task = versions.in(cell).task();
    String identity = identities.of(versions.in(cell), cell, slot.trial(), cue);
    String reference = cue.fork();
    return new Job(
        identity,
        Trajectory.file(identity),
        caller -> {
          Fork fork =
              reference == null
                  ? null
                  : new Fork(read(reference).transcript(), cue.lastCopied(), caller);
          Transcript transcript =
              AgentLoop.play(
                  setup(cell),
                  task,
                  task.fieldsOf(cell.arm()),
                  fork == null ? caller : fork,
                  seeds,
                  cue);
          return new Trajectory(
              identity,
              task.info().key(),
              cell,
              slot.trial(),
              slot.position(),
              transcript,
              null,
              fork == null ? null : fork.copied());
        });
  }

  /** What one of an arm's watchers makes of a stored trajectory. */
  Job watching(
      TaskFiles.Versions versions, Trajectory stored, Cue cue, String name, Trigger trigger) {
    Cell cell = stored.cell();
    Task task = versions.in(cell).task();
    Seeds seeds = Seeds.of(seed, stored.task(), cell, stored.trial());
    String identity = identities.ofWatcher(stored.identity(), cell, name);
    return new Job(
        identity,
        Watching.file(identity),
        caller -> {
          Watcher watcher = new Watcher(trigger, setup(cell), task, caller, seeds);
          AgentLoop.play(
              setup(cell),
              task,
              task.fieldsOf(cell.arm()),
              Playback.ofWhole(stored),
              seeds,
              cue,
              watcher);
          return new Trajectory(
              identity,
              stored.task(),
              cell,
              stored.trial(),
              stored.position(),
              watcher.transcript(),
              null,
              null);
        });
  }

  /** The trajectory of a task in a cell, which must have been stored. */
  Trajectory stored(TaskFiles.Versions versions, Cell cell, int trial, Cue cue) {
    return read(identities.of(versions.in(cell), cell, trial, cue));
  }

  private Trajectory read(String identity) {
    try {
      return store.read(Trajectory.file(identity), Trajectory.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private CellSetup setup(Cell cell) {
    return requireNonNull(setups.get(cell));
  }

  private Seeds seeds(TaskFiles.Versions versions, StartOrder.Slot slot) {
    return Seeds.of(seed, versions.info().key(), slot.cell(), slot.trial());
  }
}
