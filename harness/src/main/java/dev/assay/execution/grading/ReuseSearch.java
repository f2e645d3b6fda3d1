package dev.assay.execution.grading;

import dev.assay.execution.arms.Calibration;
import dev.assay.execution.arms.Watching;
import dev.assay.execution.arms.Wave;
import dev.assay.execution.generation.Reused;
import dev.assay.execution.generation.Reused.Kind;
import dev.assay.execution.generation.Reused.Work;
import dev.assay.execution.generation.TaskGeneration;
import dev.assay.run.Run;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.Map;

/**
 * Finds the stored trajectories and judgements that a run would use again. It names their files as
 * the run does, from the tasks and the cues, and calls no model.
 */
public final class ReuseSearch {
  private ReuseSearch() {}

  /** Writes the run's tasks and cues as it goes, so the store should be a temporary overlay. */
  public static Reused in(Run run) throws IOException {
    TaskGeneration.write(run);
    Reused reused = new Reused();
    Calibration.writeSoFar(
        run, found -> reused.add(new Work(Kind.CALIBRATION, found.task(), found.cell(), "")));
    GradingInputs inputs = new GradingInputs(run, Wave.BOTH);
    for (int batch = 0; batch < inputs.layout().batches(); batch++) {
      if (Wave.hasSecond(run.spec())) {
        Cueing.writeSoFar(run, batch);
      }
      for (GradingInputs.Input input : inputs.of(batch, task -> true)) {
        if (input.isStored()) {
          count(input, reused);
          countWatched(run, input, reused);
        }
      }
    }
    return reused;
  }

  private static void countWatched(Run run, GradingInputs.Input input, Reused reused)
      throws IOException {
    if (Watching.isNeeded(run.spec())) {
      for (Map.Entry<String, String> watcher : input.watched(input.read()).entrySet()) {
        if (run.store().exists(watcher.getValue())) {
          reused.skip(new Work(Kind.WATCHER, input.task().key(), input.cell(), watcher.getKey()));
        }
      }
    }
  }

  private static void count(GradingInputs.Input input, Reused reused) throws IOException {
    reused.add(new Work(Kind.TRAJECTORY, input.task().key(), input.cell(), ""));
    if (input.graders().referees().isEmpty()) {
      return;
    }
    Trajectory trajectory = input.read();
    for (String measure : input.graders().referees().keySet()) {
      Work judgement = new Work(Kind.JUDGEMENT, input.task().key(), input.cell(), measure);
      if (trajectory.transcript().error() != null) {
        reused.skip(judgement);
      } else if (!input.awaitsJudgement(measure, trajectory)) {
        reused.add(judgement);
      }
    }
  }
}
