package dev.assay.lane;

import static java.util.Objects.requireNonNull;

import dev.assay.agent.AgentLoop;
import dev.assay.digest.Draws;
import dev.assay.outcome.Layout;
import dev.assay.provider.Models;
import dev.assay.provider.spi.Model;
import dev.assay.run.Run;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Identities;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.time.Clock;
import java.util.List;

/** Runs a lane's trajectories. One that is already stored is not run again. */
public final class LaneWorker {
  private final Run run;
  private final Identities identities;
  private final LaneProgress.Recorder progress;

  private LaneWorker(Run run, Lane lane, Clock clock) {
    this.run = run;
    this.identities = new Identities(run.lock());
    this.progress = new LaneProgress.Recorder(run.store(), lane, clock);
  }

  public static void run(Run run, Lane lane, List<Integer> batches, Clock clock)
      throws IOException {
    Deal deal = new Deal(run, Layout.read(run.store()), lane);
    List<Integer> dealt = batches.stream().filter(deal::hasSeats).sorted().toList();
    if (dealt.isEmpty()) {
      return;
    }
    LaneWorker worker = new LaneWorker(run, lane, clock);
    try (Model model =
        Models.provider(run.spec(), lane.model())
            .open(Models.spec(run.spec(), lane.model()).settings())) {
      for (int batch : dealt) {
        TaskFiles.forEach(
            run.store(),
            batch,
            task -> !deal.seats(task).isEmpty(),
            task -> {
              for (Deal.Seat seat : deal.seats(task.ordinal())) {
                worker.play(model, task, seat);
              }
            });
      }
    }
    worker.progress.flush();
  }

  private void play(Model model, TaskFiles.Stored stored, Deal.Seat seat) throws IOException {
    String identity = identities.of(stored, seat.cell(), seat.trial());
    if (run.store().exists(Trajectory.file(identity))) {
      progress.add(new LaneProgress(0, 1));
      return;
    }
    String task = stored.task().info().key();
    // From the cell's name, not its settings: a setting that does nothing changes no draw.
    long seed =
        Draws.seed(
            run.spec().seed(),
            "trajectory",
            task,
            seat.cell().toString(),
            Integer.toString(seat.trial()));
    AgentLoop loop =
        new AgentLoop(requireNonNull(run.spec().arms().get(seat.cell().arm())), model, seed);
    loop.play(stored.task());
    Trajectory trajectory =
        new Trajectory(
            identity,
            task,
            seat.cell(),
            seat.trial(),
            seat.position(),
            loop.messages(),
            loop.calls());
    run.store().writeLines(Trajectory.file(identity), List.of(trajectory));
    progress.add(new LaneProgress(1, 0));
  }
}
