package dev.assay.plan;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.stage.Resampling;
import dev.assay.execution.arms.Worker;
import dev.assay.outcome.Layout;
import dev.assay.run.Parallel;
import dev.assay.run.Run;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a run. It takes its input from the run folder and leaves its output there, so a
 * runner may repeat it and the audit can run it again.
 *
 * @param transform the Beam transform that the step belongs to
 * @param unit how the work is divided
 * @param engine the id of the part of the engine whose revision decides the output, if any does
 * @param work what the step does. For a step that calls models, this replays the stored replies.
 * @param calls how the step calls models; absent if it calls none
 */
public record Step(
    String name,
    Transform transform,
    Unit unit,
    Access access,
    @Nullable String engine,
    Work work,
    @Nullable Calls calls)
    implements Serializable {

  /** The transforms of the pipeline. */
  public enum Transform {
    GENERATE_TASKS,
    READ_RECORDED,
    STOP_EARLY,
    RUN_ARMS,
    CUE,
    SCORE_TURNS,
    BOOTSTRAP,
    VERDICT
  }

  /** Whether a step runs once, for each batch of tasks, or for each block of resamples. */
  public enum Unit {
    ONCE,
    BATCH,
    BLOCK;

    /** The numbers of a run's parts. Its batches are known once its tasks are stored. */
    public List<Integer> parts(Run run) throws IOException {
      return switch (this) {
        case ONCE -> List.of(0);
        case BATCH -> upTo(Layout.read(run.store()).batches());
        case BLOCK -> blocks(run);
      };
    }

    /** The numbers of a run's blocks, which follow from its lock alone. */
    public static List<Integer> blocks(Run run) {
      return upTo(Resampling.blocks(run));
    }

    private static List<Integer> upTo(int count) {
      return IntStream.range(0, count).boxed().toList();
    }
  }

  /** Works on one numbered part, from stored files alone. */
  @FunctionalInterface
  public interface Work extends Serializable {
    void run(Run run, int part) throws IOException;
  }

  /** Makes one worker's share of the model calls for some batches. */
  @FunctionalInterface
  public interface Calls extends Serializable {
    void run(Run run, Worker worker, List<Integer> batches) throws IOException;
  }

  /** Does the work on some parts, side by side on this process's cores. */
  public void run(Run run, List<Integer> parts) throws IOException {
    Run allowed = allowed(run);
    if (parts.size() == 1) {
      work.run(allowed, parts.get(0));
    } else {
      Parallel.forEach(parts, part -> work.run(allowed, part));
    }
  }

  /** Makes one worker's share of the step's model calls. */
  public void call(Run run, Worker worker, List<Integer> batches) throws IOException {
    requireNonNull(calls).run(allowed(run), worker, batches);
  }

  /** Whether the step acts for arms, and so must never see an answer key. */
  public boolean actsForArms() {
    return transform == Transform.RUN_ARMS && calls != null;
  }

  private Run allowed(Run run) {
    if (engine != null) {
      run.lock().revisions().require(engine);
    }
    return run.through(new RestrictedStore(run.store(), this));
  }
}
