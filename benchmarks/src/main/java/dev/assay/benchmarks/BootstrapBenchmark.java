package dev.assay.benchmarks;

import dev.assay.analysis.statistics.Bootstrap;
import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.Inference;
import dev.assay.analysis.statistics.Replicates;
import dev.assay.analysis.statistics.Sample;
import dev.assay.analysis.verdict.Adjudicator;
import dev.assay.analysis.verdict.Case;
import dev.assay.analysis.verdict.Rulings;
import dev.assay.study.Analysis;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prediction;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.EstimateException;
import dev.assay.study.estimate.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** From per-task values to 95% intervals, on one thread. {@code scipy_baseline.py} is its twin. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(1)
@Warmup(iterations = 2)
@Measurement(iterations = 5)
public class BootstrapBenchmark {
  private static final int TASKS = 10_000;
  private static final int RESAMPLES = 10_000;

  private final Random random = new Random(1);
  private final List<String> tasks =
      IntStream.range(0, TASKS).mapToObj(i -> "task-" + i).sorted().toList();
  private final List<Sample> mean = new ArrayList<>();
  private final List<Sample> differences = new ArrayList<>();

  @Setup
  public void generate() throws EstimateException {
    mean.add(sample("accuracy(a)"));
    for (int i = 0; i < 20; i++) {
      differences.add(sample("accuracy(a) - accuracy(b)"));
    }
  }

  @Benchmark
  public List<Range> oneMean() {
    return intervals(mean);
  }

  /** No two hypotheses share an arm, which is the slowest case. */
  @Benchmark
  public List<Range> twentyDifferences() {
    return intervals(differences);
  }

  /** As a run does it: with the launcher's compiler, and in four blocks over the cores. */
  @Benchmark
  @Fork(value = 1, jvmArgs = "-XX:TieredStopAtLevel=1")
  public List<Range> twentyDifferencesAsInARun() {
    int size = RESAMPLES / 4;
    List<List<Replicates>> blocks =
        IntStream.range(0, 4)
            .parallel()
            .mapToObj(
                block -> Bootstrap.replicates(differences, 0, block * size, (block + 1) * size))
            .toList();
    return intervals(
        differences,
        IntStream.range(0, differences.size())
            .mapToObj(row -> Replicates.join(blocks.stream().map(block -> block.get(row)).toList()))
            .toList());
  }

  /** What {@code interval: exact} adds to a run: the limits, p-values and Holm's rounds. */
  @Benchmark
  @Fork(value = 1, jvmArgs = "-XX:TieredStopAtLevel=1")
  public Rulings twentyExactVerdicts() {
    Analysis exact =
        new Analysis(
            0.05,
            Analysis.Multiplicity.HOLM,
            Analysis.Interval.EXACT,
            RESAMPLES,
            10,
            new Analysis.Missing(Analysis.Rule.DROP_TASK, 0),
            List.of(),
            null,
            null);
    // The bounds are spread out, so that the correction takes several rounds.
    List<Case> cases =
        IntStream.range(0, differences.size())
            .mapToObj(
                i ->
                    new Case(
                        Hypothesis.of("H" + i, "", new Prediction(-0.001 * i, null, null)),
                        differences.get(i),
                        null))
            .toList();
    return Adjudicator.rule(
        exact,
        cases.stream().map(Case::hypothesis).toList(),
        cases,
        samples -> new Bootstrap(samples, 0, 0, RESAMPLES));
  }

  private static List<Range> intervals(List<Sample> samples) {
    return intervals(samples, Bootstrap.replicates(samples, 0, 0, RESAMPLES));
  }

  private static List<Range> intervals(List<Sample> samples, List<Replicates> replicates) {
    return IntStream.range(0, samples.size())
        .mapToObj(i -> new Inference(samples.get(i), replicates.get(i), Analysis.Interval.AUTO))
        .map(inference -> inference.interval(0.05))
        .toList();
  }

  private Sample sample(String text) throws EstimateException {
    Estimate estimate = Estimate.parse(text);
    List<Column> columns =
        estimate.terms().stream()
            .map(term -> Column.complete(random.doubles(TASKS).toArray(), true))
            .toList();
    return new Sample(estimate, tasks, List.of(), columns, 0);
  }
}
