package dev.assay.pipeline;

import dev.assay.problem.Finding;
import dev.assay.problem.Refusal;
import dev.assay.run.Run;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TypeDescriptors;

/** A study compiled into one Beam pipeline. */
public final class StudyPipeline {
  private final Pipeline pipeline;

  private StudyPipeline(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /**
   * Wires the stages. Nothing is read or written yet.
   *
   * @throws Refusal when Beam does not accept the options
   */
  public static StudyPipeline compile(Run run, List<String> beamOptions) {
    PipelineOptions options = DirectSetup.options(beamOptions);
    Pipeline pipeline = Pipeline.create(options);
    PCollection<Integer> start =
        pipeline
            .apply(Impulse.create())
            .apply("Start", MapElements.into(TypeDescriptors.integers()).via(unused -> 0));
    // One process needs one crew, whose lanes then share a queue, a purse and a rate limit.
    int crews = 1;
    PCollection<Integer> scored;
    if (run.spec().isRecorded()) {
      scored = start.apply(ReadRecorded.of(run)).apply(ScoreTurns.of(run));
    } else {
      PCollectionTuple generated = start.apply(GenerateTasks.of(run));
      scored =
          generated
              .get(GenerateTasks.TASKS)
              .apply(RunArms.of(run, crews))
              .apply(ScoreTurns.of(run).withKeys(generated.get(GenerateTasks.KEYS), crews));
    }
    scored.apply(Bootstrap.of(run)).apply(Verdict.of(run));
    return new StudyPipeline(pipeline);
  }

  /** Any path by which the compiled graph lets answer keys reach an arm. */
  public List<Finding> leaks() {
    return KeyPaths.check(pipeline);
  }

  /** Runs to the end. A stage's refusal or failure of I/O is thrown as itself. */
  public void execute() throws IOException {
    try {
      PipelineResult.State state = pipeline.run().waitUntilFinish();
      if (state != PipelineResult.State.DONE) {
        throw new IOException("the runner ended the job as " + state);
      }
    } catch (RuntimeException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof Refusal refusal) {
          throw refusal;
        }
        if (cause instanceof IOException failure) {
          throw failure;
        }
      }
      throw e;
    }
  }
}
