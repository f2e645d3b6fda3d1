package dev.assay.pipeline;

import static java.util.Objects.requireNonNull;

import dev.assay.pipeline.Part.KeyBatch;
import dev.assay.pipeline.Part.ReplicateBlock;
import dev.assay.pipeline.Part.ScoredBatch;
import dev.assay.pipeline.Part.TaskBatch;
import dev.assay.pipeline.Part.TrajectoryBatch;
import dev.assay.pipeline.Part.WholeRun;
import dev.assay.pipeline.spi.Venue;
import dev.assay.plan.Step;
import dev.assay.problem.Finding;
import dev.assay.problem.Refusal;
import dev.assay.run.Run;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TypeDescriptor;

/** Connects a study's stages into one Beam pipeline, and runs it. */
public final class StudyPipeline {
  private final Pipeline pipeline;
  private final Venue venue;
  private final Run run;

  /** The latest collection of each type, while the transforms are being applied. */
  private final Map<Part.Type<?>, PCollection<?>> latest = new HashMap<>();

  /** Builds the graph from the plan's steps. Nothing is read or written yet. */
  StudyPipeline(Run run, List<Step> plan, Venue venue) {
    SharedFolderCheck.name(venue.options());
    this.venue = venue;
    this.run = run;
    this.pipeline = Pipeline.create(venue.options());
    put(
        WholeRun.TYPE,
        pipeline
            .apply(Impulse.create())
            .apply(
                "Start",
                MapElements.into(TypeDescriptor.of(WholeRun.class)).via(unused -> new WholeRun(0)))
            .setCoder(WholeRun.TYPE.coder()));
    Workers workers = new Workers(List.copyOf(venue.keys()), venue.site());
    int from = 0;
    for (int to = 1; to <= plan.size(); to++) {
      if (to == plan.size() || plan.get(to).transform() != plan.get(from).transform()) {
        apply(
            plan.get(from).transform(),
            new StepGraph(run, workers, List.copyOf(plan.subList(from, to))));
        from = to;
      }
    }
  }

  private void apply(Step.Transform transform, StepGraph steps) {
    PCollection<KeyBatch> keys = latest.containsKey(KeyBatch.TYPE) ? get(KeyBatch.TYPE) : null;
    switch (transform) {
      case GENERATE_TASKS -> {
        PCollectionTuple generated = get(WholeRun.TYPE).apply(new GenerateTasks(steps));
        put(TaskBatch.TYPE, generated.get(GenerateTasks.TASKS));
        put(KeyBatch.TYPE, generated.get(GenerateTasks.KEYS));
      }
      case READ_RECORDED ->
          put(TrajectoryBatch.TYPE, get(WholeRun.TYPE).apply(new ReadRecorded(steps)));
      case STOP_EARLY -> put(TaskBatch.TYPE, get(TaskBatch.TYPE).apply(new StopEarly(steps)));
      case RUN_ARMS ->
          put(
              TrajectoryBatch.TYPE,
              get(TaskBatch.TYPE)
                  .apply(
                      latest.containsKey(TrajectoryBatch.TYPE) ? "RunCuedArms" : "RunArms",
                      new RunArms(steps)));
      case CUE -> put(TaskBatch.TYPE, get(TrajectoryBatch.TYPE).apply(new Cue(steps, keys)));
      case SCORE_TURNS ->
          put(ScoredBatch.TYPE, get(TrajectoryBatch.TYPE).apply(new ScoreTurns(steps, keys)));
      case BOOTSTRAP -> put(ReplicateBlock.TYPE, get(ScoredBatch.TYPE).apply(new Bootstrap(steps)));
      case VERDICT -> put(WholeRun.TYPE, get(ReplicateBlock.TYPE).apply(new Verdict(steps)));
    }
  }

  private <T extends Part> void put(Part.Type<T> type, PCollection<T> parts) {
    latest.put(type, parts);
  }

  @SuppressWarnings("unchecked") // put stores each collection under its own type.
  <T extends Part> PCollection<T> get(Part.Type<T> type) {
    return (PCollection<T>) requireNonNull(latest.get(type));
  }

  /** Each way in which the compiled graph lets answer keys reach an arm. */
  public List<Finding> keyRoutes() {
    return KeyLeakCheck.routes(run, pipeline);
  }

  /** Runs to the end. A stage's refusal or failure of I/O is thrown as itself. */
  public void execute() throws IOException {
    try {
      SharedFolderCheck.writeMarker(run.store(), venue.options());
      PipelineResult.State state = venue.run(pipeline);
      Refusal.ifAny(Refusals.read(run.store()));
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
