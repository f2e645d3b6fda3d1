package dev.assay.pipeline;

import dev.assay.grading.Grading;
import dev.assay.grading.Judging;
import dev.assay.recorded.Recorded;
import dev.assay.run.Run;
import dev.assay.stage.Resampling;
import dev.assay.stage.Scores;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  private final Crews crews;

  private ScoreTurns(Run run, @Nullable PCollection<Batches.Keys> keys, Crews crews) {
    this.crews = crews;
    this.run = run;
    this.keys = keys;
  }

  /** Scores recorded batches, which were graded elsewhere. */
  static ScoreTurns of(Run run, Crews crews) {
    return new ScoreTurns(run, null, crews);
  }

  ScoreTurns withKeys(PCollection<Batches.Keys> answers) {
    return new ScoreTurns(run, answers, crews);
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return keys == null ? Map.of() : Map.of(GenerateTasks.KEYS, keys);
  }

  @Override
  public PCollection<Integer> expand(PCollection<Integer> batches) {
    PCollection<Integer> scored;
    if (keys == null) {
      scored = batches.apply("Reduce", crews.forEach(run, batch -> Recorded.score(run, batch)));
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
                  crews.routed(
                      run,
                      number -> List.of((number < 0 ? ~number : number) % crews.count()),
                      this::grade));
    }
    return scored.apply("Gather", Step.afterAll(run, this::gather));
  }

  /**
   * Model judges mark first, in lanes as the arms ran, so that grading reads stored files alone.
   */
  private PCollection<Integer> judged(PCollection<Integer> batches) {
    return Judging.isNeeded(run.spec())
        ? crews.apply("Judges", run, batches, Judging::run)
        : batches;
  }

  private List<Integer> grade(int key, List<Integer> arrived) throws IOException {
    Set<Integer> all = Set.copyOf(arrived);
    List<Integer> ready =
        arrived.stream().filter(batch -> batch >= 0 && all.contains(~batch)).toList();
    Cores.forEach(ready, batch -> Grading.score(run, batch));
    return ready;
  }

  private List<Integer> gather() throws IOException {
    Scores.gather(run);
    return Step.upTo(Resampling.blocks(run));
  }
}
