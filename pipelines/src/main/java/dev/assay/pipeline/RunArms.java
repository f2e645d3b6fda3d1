package dev.assay.pipeline;

import dev.assay.lane.Arms;
import dev.assay.lane.Wave;
import dev.assay.run.Run;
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

  private final Crews crews;

  private final Wave wave;

  private RunArms(Run run, Crews crews, Wave wave) {
    this.wave = wave;
    this.crews = crews;
    this.run = run;
  }

  static RunArms of(Run run, Crews crews) {
    return new RunArms(run, crews, Wave.FIRST);
  }

  /** The arms whose monitors need a {@link Cue}. */
  RunArms secondWave() {
    return new RunArms(run, crews, Wave.SECOND);
  }

  @Override
  public PCollection<Integer> expand(PCollection<Batches.Tasks> tasks) {
    PCollection<Integer> batches =
        tasks.apply(
            "Number", MapElements.into(TypeDescriptors.integers()).via(Batches.Tasks::batch));
    return crews
        .apply("Lanes", run, batches, (same, crew, numbers) -> Arms.run(same, wave, crew, numbers))
        .apply("Finish", Step.afterAll(run, this::finish));
  }

  private List<Integer> finish() throws IOException {

    Sheet sheet = Sheet.read(run);
    if (wave == Wave.SECOND || !Wave.hasSecond(run.spec())) {
      sheet.armsFinished();
    }
    return Step.upTo(sheet.census().layout().batches());
  }
}
