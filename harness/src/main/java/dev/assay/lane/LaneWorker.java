package dev.assay.lane;

import dev.assay.outcome.Layout;
import dev.assay.provider.Models;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Site;
import dev.assay.run.Run;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** Runs a lane's trajectories. One that is already stored is not run again. */
public final class LaneWorker {
  private final Run run;
  private final Player player;
  private final LaneProgress.Recorder progress;

  private LaneWorker(Run run, Lane lane, Clock clock) {
    this.run = run;
    this.player = new Player(run);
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
            .open(
                Models.spec(run.spec(), lane.model()).settings(),
                new Site(Path.of(""), name -> Optional.empty()))) {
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
    String identity = player.identity(stored, seat.cell(), seat.trial());
    if (run.store().exists(Trajectory.file(identity))) {
      progress.add(new LaneProgress(0, 1));
      return;
    }
    Trajectory trajectory = player.play(model, stored, seat);
    run.store().writeLines(Trajectory.file(identity), List.of(trajectory));
    progress.add(new LaneProgress(1, 0));
  }
}
