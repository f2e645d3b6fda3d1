package dev.assay.pipeline;

import dev.assay.run.Run;
import dev.assay.stage.Resampling;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** The fourth stage, spread over blocks of replicates. */
final class Bootstrap extends PTransform<PCollection<Integer>, PCollection<Integer>> {
  private static final long serialVersionUID = 1L;

  private final Run run;

  private Bootstrap(Run run) {
    this.run = run;
  }

  static Bootstrap of(Run run) {
    return new Bootstrap(run);
  }

  @Override
  public PCollection<Integer> expand(PCollection<Integer> blocks) {
    return blocks
        .apply("Resample", Step.forEach(block -> Resampling.block(run, block)))
        .apply("Finish", Step.afterAll(this::finish));
  }

  private List<Integer> finish() throws IOException {
    Resampling.finish(run);
    return List.of(0);
  }
}
