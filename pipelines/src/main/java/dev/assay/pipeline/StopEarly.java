package dev.assay.pipeline;

import dev.assay.pipeline.Part.TaskBatch;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Makes a study's calls look by look, until its predictions are settled. All that it tells the
 * later transforms is how many tasks were run.
 */
final class StopEarly extends PTransform<PCollection<TaskBatch>, PCollection<TaskBatch>> {
  private static final long serialVersionUID = 1L;

  private final StepGraph steps;

  StopEarly(StepGraph steps) {
    this.steps = steps;
  }

  @Override
  public PCollection<TaskBatch> expand(PCollection<TaskBatch> input) {
    return steps.apply(input, TaskBatch.TYPE, null, TaskBatch.TYPE);
  }
}
