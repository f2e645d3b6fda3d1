package dev.assay.pipeline;

import dev.assay.lane.Arms;
import dev.assay.lane.Crew;
import dev.assay.run.Run;
import dev.assay.run.Stop;
import dev.assay.stage.Sheet;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * The second stage: every crew of lanes is offered every batch of tasks. It emits the finished
 * batches, or none if the run has stopped.
 */
final class RunArms extends PTransform<PCollection<Batches.Tasks>, PCollection<Integer>> {
  private static final long serialVersionUID = 1L;

  private final Run run;

  private final int crews;

  private RunArms(Run run, int crews) {
    this.crews = crews;
    this.run = run;
  }

  static RunArms of(Run run, int crews) {
    return new RunArms(run, crews);
  }

  @Override
  public PCollection<Integer> expand(PCollection<Batches.Tasks> tasks) {

    return tasks
        .apply("Number", MapElements.into(TypeDescriptors.integers()).via(Batches.Tasks::batch))
        .apply("Lanes", Step.routed(batch -> Step.upTo(crews), this::runCrew))
        .apply("Finish", Step.afterAll(this::finish));
  }

  private List<Integer> runCrew(int crew, List<Integer> batches) throws IOException {
    Arms.run(run, new Crew(crew, crews), batches);
    return List.of(crew);
  }

  private List<Integer> finish() throws IOException {
    if (Stop.read(run.store()).isPresent()) {
      return List.of();
    }
    Sheet sheet = Sheet.read(run);
    sheet.armsFinished();
    return Step.upTo(sheet.census().layout().batches());
  }
}
