package dev.assay.grading;

import dev.assay.generation.TaskSets;
import dev.assay.lane.Crew;
import dev.assay.lane.Job;
import dev.assay.lane.Wave;
import dev.assay.run.Run;
import dev.assay.study.Spec;
import java.io.IOException;
import java.util.List;

/**
 * Has judges mark the trajectories that need it. Their replies are stored, and asked for only once.
 */
public final class Judging {
  public static final String WAVE = "judges";

  private Judging() {}

  public static boolean isNeeded(Spec spec) {
    return !new TaskSets(spec).judges().isEmpty();
  }

  /** Does a crew's share of some batches. */
  public static void run(Run run, Wave wave, Crew crew, List<Integer> batches) throws IOException {
    Scripts scripts = new Scripts(run, wave);
    crew.work(
        run,
        WAVE,
        new TaskSets(run.spec()).judges(),
        batches,
        (judge, batch, wanted) ->
            scripts.of(batch, wanted).stream()
                .filter(
                    script ->
                        script
                            .source()
                            .referee()
                            .filter(referee -> referee.judge().equals(judge))
                            .isPresent())
                .<Job.Offer>map(script -> () -> script.hearing(script.read()).map(Hearing::job))
                .toList());
  }
}
