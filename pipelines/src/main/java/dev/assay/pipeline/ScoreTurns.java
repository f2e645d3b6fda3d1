package dev.assay.pipeline;

import dev.assay.grading.Grading;
import dev.assay.grading.Judging;
import dev.assay.lane.Crew;
import dev.assay.outcome.Layout;
import dev.assay.recorded.Recorded;
import dev.assay.run.Run;
import dev.assay.run.Stop;
import dev.assay.stage.Resampling;
import dev.assay.stage.Scores;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/**
 * The third stage. A generated batch is graded once both its trajectories and its keys have come.
 */
final class ScoreTurns extends PTransform<PCollection<Integer>, PCollection<Integer>> {
  private static final long serialVersionUID = 1L;

  private final Run run;
  private final transient @Nullable PCollection<Batches.Keys> keys;

  private final int crews;

  private ScoreTurns(Run run, @Nullable PCollection<Batches.Keys> keys, int crews) {
    this.crews = crews;
    this.run = run;
    this.keys = keys;
  }

  /** Scores recorded batches, which were graded elsewhere. */
  static ScoreTurns of(Run run) {
    return new ScoreTurns(run, null, 0);
  }

  ScoreTurns withKeys(PCollection<Batches.Keys> answers, int judgingCrews) {
    return new ScoreTurns(run, answers, judgingCrews);
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return keys == null ? Map.of() : Map.of(GenerateTasks.KEYS, keys);
  }

  @Override
  public PCollection<Integer> expand(PCollection<Integer> batches) {
    PCollection<Integer> scored;
    if (keys == null) {
      scored = batches.apply("Reduce", Step.forEach(batch -> Recorded.score(run, batch)));
    } else {
      // Keys travel as the complement of their batch's number, so that a group can tell the two.
      PCollection<Integer> marked =
          keys.apply("Mark", MapElements.into(TypeDescriptors.integers()).via(key -> ~key.batch()));
      scored =
          PCollectionList.of(judged(batches))
              .and(marked)
              .apply("Join", Flatten.pCollections())
              .apply(
                  "Grade",
                  Step.routed(number -> List.of(number < 0 ? ~number : number), this::grade));
    }
    return scored.apply("Gather", Step.afterAll(this::gather));
  }

  /**
   * Model judges mark first, in lanes as the arms ran, so that grading reads stored files alone.
   */
  private PCollection<Integer> judged(PCollection<Integer> batches) {
    return Judging.isNeeded(run.spec())
        ? batches
            .apply("Judge", Step.routed(batch -> Step.upTo(crews), this::judge))
            .apply(
                "Judged",
                Step.afterAll(
                    () ->
                        Stop.read(run.store()).isPresent()
                            ? List.of()
                            : Step.upTo(Layout.read(run.store()).batches())))
        : batches;
  }

  private List<Integer> judge(int crew, List<Integer> batches) throws IOException {
    Judging.run(run, new Crew(crew, crews), batches);
    return List.of(crew);
  }

  private List<Integer> grade(int batch, List<Integer> arrived) throws IOException {
    if (!arrived.equals(List.of(~batch, batch))) {
      return List.of();
    }
    Grading.score(run, batch);
    return List.of(batch);
  }

  private List<Integer> gather() throws IOException {
    Scores.gather(run);
    return Step.upTo(Resampling.blocks(run));
  }
}
