package dev.assay.lane;

import dev.assay.run.Run;
import dev.assay.task.TaskFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The second stage's work. A trajectory that is already stored is not run again. */
public final class Arms {
  public static final String WAVE = "arms";

  private Arms() {}

  /** Runs a crew's share of the trajectories of some batches. */
  public static void run(Run run, Crew crew, List<Integer> batches) throws IOException {
    Deal deal = new Deal(run);
    Player player = new Player(run);
    crew.work(
        run,
        WAVE,
        run.spec().subjects(),
        batches,
        (model, batch, wanted) -> {
          List<Job.Offer> offers = new ArrayList<>();
          TaskFiles.forEach(
              run.store(),
              batch,
              wanted,
              task ->
                  deal.seats(model, task.ordinal())
                      .forEach(seat -> offers.add(() -> Optional.of(player.job(task, seat)))));
          return offers;
        });
  }
}
