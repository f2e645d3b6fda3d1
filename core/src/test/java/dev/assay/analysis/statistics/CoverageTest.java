package dev.assay.analysis.statistics;

import static dev.assay.analysis.statistics.Samples.clustered;
import static dev.assay.analysis.statistics.Samples.free;
import static dev.assay.analysis.statistics.Samples.replicates;
import static dev.assay.analysis.statistics.Samples.sample;
import static dev.assay.analysis.statistics.Samples.unit;
import static dev.assay.analysis.statistics.Samples.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.study.Analysis.Interval;
import dev.assay.study.estimate.Range;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Simulates studies whose truth is known. The printed lines are the table in the manual. */
@Tag("slow")
class CoverageTest {
  private static final int STUDIES = 1000;
  private static final int RESAMPLES = 1000;
  private static final String GAIN = "a(x) - a(y)";

  /** The shares of intervals that held the truth, and that lay wholly above it. */
  private record Rates(double covered, double above) {}

  private static Rates simulate(
      String name, Interval choice, double truth, Function<Random, Sample> study) {
    Random random = new Random(1);
    int covered = 0;
    int above = 0;
    Map<String, Integer> methods = new TreeMap<>();
    for (int seed = 0; seed < STUDIES; seed++) {
      Sample sample = study.apply(random);
      Replicates replicates = Bootstrap.replicates(List.of(sample), seed, 0, RESAMPLES).get(0);
      Inference inference = new Inference(sample, replicates, choice);
      Range interval = inference.interval(0.05);
      covered += interval.clip(truth) == truth ? 1 : 0;
      above += interval.low() > truth ? 1 : 0;
      methods.merge(inference.method().word(), 1, Integer::sum);
    }
    Rates rates = new Rates((double) covered / STUDIES, (double) above / STUDIES);
    System.out.println(name + " " + methods + " " + rates);
    return rates;
  }

  private static Sample binaryPairs(Random random) {
    double[] u = values(20, i -> random.nextDouble());
    // 12% of tasks gain and 2% lose.
    return sample(
        GAIN,
        unit(20, i -> u[i] < 0.62 ? 1 : 0),
        unit(20, i -> u[i] > 0.12 && u[i] < 0.64 ? 1 : 0));
  }

  private static Sample accuracies(Random random, int n, int clusterSize) {
    double[] shared = values(n / clusterSize, i -> random.nextDouble());
    return sample(
        GAIN,
        unit(n, i -> 0.2 + 0.6 * shared[i / clusterSize] + 0.2 * random.nextDouble()),
        unit(n, i -> 0.4 + 0.2 * random.nextDouble()));
  }

  @Test
  void wilsonCovers() {
    Function<Random, Sample> study =
        r -> sample("a(x)", unit(20, i -> r.nextDouble() < 0.8 ? 1 : 0));
    assertThat(simulate("pass rate", Interval.AUTO, 0.8, study).covered()).isBetween(0.93, 0.98);
  }

  @Test
  void bonettPriceCoversMoreThanPercentile() {
    double adjusted =
        simulate("0/1 pairs", Interval.AUTO, 0.1, CoverageTest::binaryPairs).covered();
    assertThat(adjusted).isGreaterThan(0.95);
    assertThat(simulate("0/1 pairs", Interval.PERCENTILE, 0.1, CoverageTest::binaryPairs).covered())
        .isGreaterThan(0.85)
        .isLessThan(adjusted);
  }

  @Test
  void expandedCoversMoreThanPercentile() {
    double expanded =
        simulate("accuracies", Interval.AUTO, 0.1, r -> accuracies(r, 20, 1)).covered();
    assertThat(expanded).isBetween(0.93, 0.97);
    assertThat(
            simulate("accuracies", Interval.PERCENTILE, 0.1, r -> accuracies(r, 20, 1)).covered())
        .isBetween(0.9, expanded);
  }

  @Test
  void clusteredTasksCoverOnlyWhenTheirClustersAreDeclared() {
    Function<Random, Sample> study = r -> accuracies(r, 60, 4);
    assertThat(
            simulate("clusters", Interval.AUTO, 0.1, study.andThen(s -> clustered(s, i -> i / 4)))
                .covered())
        .isBetween(0.93, 0.97);
    assertThat(simulate("clusters ignored", Interval.AUTO, 0.1, study).covered()).isLessThan(0.8);
  }

  @Test
  void aRatioOfSkewedCostsNearlyCovers() {
    Function<Random, Sample> study =
        r -> {
          double[] size = values(40, i -> StrictMath.exp(0.5 * r.nextGaussian()));
          return sample(
              "t(x) / t(y)",
              free(40, i -> 0.7 * size[i] * StrictMath.exp(0.3 * r.nextGaussian())),
              free(40, i -> size[i] * StrictMath.exp(0.3 * r.nextGaussian())));
        };
    assertThat(simulate("cost ratio", Interval.AUTO, 0.7, study).covered()).isBetween(0.92, 0.97);
  }

  @Test
  void noVariationCoversAFailureTooRareToBeSeen() {
    Function<Random, Sample> study =
        r -> sample("a(x)", unit(20, i -> r.nextDouble() < 0.03 ? 0 : 0.9));
    assertThat(simulate("rare failures", Interval.AUTO, 0.873, study).covered())
        .isGreaterThan(0.95);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 40, 100})
  void rareLargeLossesRaiseTheRateOfFalseSupport(int n) {
    Function<Random, Sample> study =
        r ->
            sample(
                GAIN,
                unit(n, i -> r.nextDouble() < 0.1 ? 0.05 : 0.45 + 0.2 * r.nextDouble()),
                unit(n, i -> 0.5));
    assertThat(simulate("rare losses " + n, Interval.AUTO, 0, study).above())
        .isBetween(0.025, 0.15);
  }

  /**
   * Each task has three trials. A share of the tasks can fail, each with its own chance of a hit.
   */
  @ParameterizedTest
  @CsvSource({"50, 0.9, 0.93", "100, 0.15, 0.9"})
  void aPooledRecallCovers(int n, double fallible, double least) {
    Function<Random, Sample> study =
        r -> {
          double[] failed = new double[n];
          double[] hits = new double[n];
          for (int task = 0; task < n; task++) {
            double fails = r.nextDouble() < fallible ? 0.6 : 0;
            double warns = 0.4 + 0.6 * r.nextDouble();
            for (int trial = 0; trial < 3; trial++) {
              if (r.nextDouble() < fails) {
                failed[task]++;
                hits[task] += r.nextDouble() < warns ? 1 : 0;
              }
            }
          }
          return sample(
              "recall(s on x)",
              Samples.pooled(Pool.Kind.PROPORTION, n, i -> hits[i], i -> failed[i]));
        };
    // By default a row with fewer gets no interval.
    Function<Random, Sample> judged =
        r ->
            Stream.generate(() -> study.apply(r))
                .filter(s -> s.effective() >= 10)
                .findFirst()
                .orElseThrow();
    assertThat(simulate("recall " + n, Interval.AUTO, 0.7, judged).covered())
        .isBetween(least, 0.98);
  }
}
