package dev.assay.pipeline;

import dev.assay.lane.Lane;
import dev.assay.lane.LaneWorker;
import dev.assay.run.Run;
import dev.assay.stage.Sheet;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** The second stage: every lane is offered every batch of tasks. It emits the finished batches. */
final class RunArms extends PTransform<PCollection<Batches.Tasks>, PCollection<Integer>> {
  private static final long serialVersionUID = 1L;

  private final Run run;

  private RunArms(Run run) {
    this.run = run;
  }

  static RunArms of(Run run) {
    return new RunArms(run);
  }

  @Override
  public PCollection<Integer> expand(PCollection<Batches.Tasks> tasks) {
    int lanes = Lane.all(run.spec()).size();
    return tasks
        .apply("Number", MapElements.into(TypeDescriptors.integers()).via(Batches.Tasks::batch))
        .apply("Lanes", Step.routed(batch -> Step.upTo(lanes), this::runLane))
        .apply("Finish", Step.afterAll(this::finish));
  }

  private List<Integer> runLane(int lane, List<Integer> batches) throws IOException {
    LaneWorker.run(run, Lane.all(run.spec()).get(lane), batches, Clock.systemUTC());
    return List.of(lane);
  }

  private List<Integer> finish() throws IOException {
    Sheet sheet = Sheet.read(run);
    sheet.armsFinished();
    return Step.upTo(sheet.census().layout().batches());
  }
}
