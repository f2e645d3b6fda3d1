package dev.assay.lane;

import static java.util.Objects.requireNonNull;

import dev.assay.agent.AgentLoop;
import dev.assay.agent.Prompts;
import dev.assay.call.Lines;
import dev.assay.digest.Draws;
import dev.assay.outcome.Cell;
import dev.assay.run.Run;
import dev.assay.task.Task;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Identities;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.Map;

/** Makes a run's trajectories: for a lane with a model, and for the audit with stored replies. */
final class Player {
  private final Run run;
  private final Identities identities;
  private final Map<String, Prompts> prompts;

  Player(Run run) throws IOException {
    this.run = run;
    this.identities = new Identities(run.lock());
    this.prompts = Prompts.read(run.spec(), run.inputs());
  }

  String identity(TaskFiles.Stored task, Cell cell, int trial) {
    return identities.of(task, cell, trial);
  }

  Job job(TaskFiles.Stored stored, Deal.Seat seat) {
    String identity = identity(stored, seat.cell(), seat.trial());
    return new Job(
        identity, Trajectory.file(identity), lines -> play(lines, identity, stored.task(), seat));
  }

  private Trajectory play(Lines lines, String identity, Task task, Deal.Seat seat) {
    String key = task.info().key();
    String arm = seat.cell().arm();
    // From the cell's name, not its settings: a setting that does nothing changes no draw.
    long seed =
        Draws.seed(
            run.spec().seed(),
            "trajectory",
            key,
            seat.cell().toString(),
            Integer.toString(seat.trial()));
    AgentLoop loop =
        new AgentLoop(requireNonNull(prompts.get(arm)), lines, seat.cell().model(), seed);
    loop.play(task, task.fieldsOf(arm));
    return new Trajectory(
        identity,
        key,
        seat.cell(),
        seat.trial(),
        seat.position(),
        loop.messages(),
        loop.calls(),
        loop.error(),
        null);
  }
}
