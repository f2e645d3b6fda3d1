package dev.assay.lane;

import static java.util.Objects.requireNonNull;

import dev.assay.agent.AgentLoop;
import dev.assay.agent.Prompts;
import dev.assay.digest.Draws;
import dev.assay.outcome.Cell;
import dev.assay.provider.spi.Model;
import dev.assay.run.Run;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Identities;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Makes a run's trajectories: for a lane with a model, and for the audit with stored replies. */
final class Player {
  private final Run run;
  private final Identities identities;
  private final Map<String, Prompts> prompts = new HashMap<>();

  Player(Run run) {
    this.run = run;
    this.identities = new Identities(run.lock());
  }

  String identity(TaskFiles.Stored task, Cell cell, int trial) {
    return identities.of(task, cell, trial);
  }

  Trajectory play(Model model, TaskFiles.Stored stored, Deal.Seat seat) throws IOException {
    String task = stored.task().info().key();
    String arm = seat.cell().arm();
    // From the cell's name, not its settings: a setting that does nothing changes no draw.
    long seed =
        Draws.seed(
            run.spec().seed(),
            "trajectory",
            task,
            seat.cell().toString(),
            Integer.toString(seat.trial()));
    AgentLoop loop = new AgentLoop(prompts(arm), model, seed);
    loop.play(stored.task(), stored.task().fieldsOf(arm));
    return new Trajectory(
        identity(stored, seat.cell(), seat.trial()),
        task,
        seat.cell(),
        seat.trial(),
        seat.position(),
        loop.messages(),
        loop.calls(),
        loop.error());
  }

  private Prompts prompts(String arm) throws IOException {
    Prompts known = prompts.get(arm);
    if (known == null) {
      known = Prompts.read(requireNonNull(run.spec().arms().get(arm)), run.inputs());
      prompts.put(arm, known);
    }
    return known;
  }
}
