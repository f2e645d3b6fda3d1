package dev.assay.analysis.statistics;

import static dev.assay.analysis.statistics.Samples.clustered;
import static dev.assay.analysis.statistics.Samples.labelled;
import static dev.assay.analysis.statistics.Samples.sample;
import static dev.assay.analysis.statistics.Samples.single;
import static dev.assay.analysis.statistics.Samples.unit;
import static dev.assay.analysis.statistics.Samples.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.study.Analysis;
import dev.assay.study.Metric;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Simulates skewed studies under the methods that are not the default. The printed lines are in the
 * manual.
 */
@Tag("slow")
class MethodCoverageTest {
  private static final int STUDIES = 4000;
  private static final String GAIN = "a(x) - a(y)";

  /** The nominal 2.5% on one side, and three standard errors of the simulation. */
  private static final double MOST = 0.025 + 3 * Math.sqrt(0.025 * 0.975 / STUDIES);

  /** The shares of intervals that lay wholly above the truth, and wholly below it. */
  private record Misses(double above, double below) {
    void areRare() {
      assertThat(Math.max(above, below)).isLessThan(MOST);
    }
  }

  private static Misses simulate(String name, double truth, Function<Random, Estimation> study) {
    Random random = new Random(1);
    double above = 0;
    double below = 0;
    for (int i = 0; i < STUDIES; i++) {
      Estimation estimation = study.apply(random);
      above += estimation.isAbove(truth, 0.05) ? 1 : 0;
      below += estimation.isBelow(truth, 0.05) ? 1 : 0;
    }
    System.out.printf(
        "%s: covered %.1f%%, too high %.1f%%%n",
        name, 100 - 100 * (above + below) / STUDIES, 100 * above / STUDIES);
    return new Misses(above / STUDIES, below / STUDIES);
  }

  private static Estimation auto(Sample sample, Random random) {
    return new Inference(
        sample,
        Bootstrap.replicates(List.of(sample), random.nextLong(), 0, 1000).get(0),
        Analysis.Interval.AUTO);
  }

  /** Small gains, which a large loss on a share of the tasks offsets exactly. */
  private static double withLosses(Random random, double share) {
    return random.nextDouble() < share
        ? 0.05
        : 0.5 + 0.45 * share / (1 - share) * 2 * random.nextDouble();
  }

  private static Sample losses(Random random, int n, double share) {
    return sample(GAIN, unit(n, i -> withLosses(random, share)), unit(n, i -> 0.5));
  }

  @ParameterizedTest
  @CsvSource({"20, 0.1", "30, 0.02"})
  void rareLossesFoolTheDefaultAndNotTheExactInterval(int n, double share) {
    assertThat(simulate("auto, losses " + share, 0, r -> auto(losses(r, n, share), r)).above())
        .isGreaterThan(0.07);
    simulate("exact, losses " + share, 0, r -> new ExactInterval(losses(r, n, share))).areRare();
  }

  @Test
  void exactCoversUnequalClustersAndItsHardestCase() {
    int[] clusterOf =
        IntStream.range(0, 20).flatMap(c -> IntStream.range(0, 1 + c % 5).map(i -> c)).toArray();
    simulate(
            "exact, clusters",
            0,
            r -> {
              double[] own = values(20, c -> withLosses(r, 0.1));
              return new ExactInterval(
                  clustered(
                      sample(GAIN, unit(60, i -> own[clusterOf[i]]), unit(60, i -> 0.5)),
                      i -> clusterOf[i]));
            })
        .areRare();
    Misses hardest =
        simulate(
            "exact, pass rate 0.83",
            0.83,
            r -> new ExactInterval(sample("a(x)", unit(20, i -> r.nextDouble() < 0.83 ? 1 : 0))));
    hardest.areRare();
    assertThat(hardest.above()).isGreaterThan(0.015);
  }

  private static Sample pairs(Random random, int n) {
    double[] u = values(n, i -> random.nextDouble());
    return sample(
        GAIN, unit(n, i -> u[i] < 0.5 ? 1 : 0), unit(n, i -> u[i] > 0.1 && u[i] < 0.6 ? 1 : 0));
  }

  /**
   * The interval at the first look, one in every 20 tasks, that excludes zero; or else at the last.
   */
  private static Estimation peeking(IntFunction<Estimation> after) {
    return IntStream.rangeClosed(1, 20)
        .mapToObj(look -> after.apply(20 * look))
        .filter(look -> look.isAbove(0, 0.05) || look.isBelow(0, 0.05))
        .findFirst()
        .orElseGet(() -> after.apply(400));
  }

  private static Estimation anytime(Sample sample) {
    AnytimeInterval all = new AnytimeInterval(sample, new Schedule(400, 1, 0), 0.05);
    return peeking(tasks -> all.earlier(tasks, 400 - tasks));
  }

  @Test
  void anytimeCoversHoweverOftenItIsLookedAt() {
    simulate("anytime, 0/1", 0, r -> anytime(pairs(r, 400))).areRare();
    simulate("anytime, losses", 0, r -> anytime(losses(r, 400, 0.02))).areRare();
  }

  /** The judge passes a fifth of one arm's wrong replies, and the arms are equally good. */
  @ParameterizedTest
  @CsvSource({"20, 0.5", "100, 0.5", "30, 0.95"})
  void labelsCorrectALenientJudge(int labels, double rate) {
    simulate(
            "ppi, " + labels + " labels, rate " + rate,
            0,
            r -> {
              double[] x = values(600, i -> r.nextDouble() < rate ? 1 : 0);
              double[] y = values(600, i -> r.nextDouble() < rate ? 1 : 0);
              return new PredictionPowered(
                  sample(
                      GAIN,
                      labelled(unit(600, i -> r.nextDouble() < 0.2 ? 1 : x[i]), labels, i -> x[i]),
                      labelled(unit(600, i -> y[i]), labels, i -> y[i])));
            })
        .areRare();
  }

  @Test
  void quantilesOfLogNormalCostsCover() {
    Function<Random, Column> costs = r -> single(100, i -> StrictMath.exp(r.nextGaussian()));
    simulate("median", 1, r -> new QuantileInterval(sample("median(t(x))", costs.apply(r))))
        .areRare();
    simulate(
            "95th percentile",
            StrictMath.exp(1.644854),
            r -> new QuantileInterval(sample("quantile(0.95, t(x))", costs.apply(r))))
        .areRare();
    simulate(
            "difference of 95th percentiles",
            0,
            r ->
                auto(
                    sample(
                        "quantile(0.95, t(x)) - quantile(0.95, t(y))",
                        costs.apply(r),
                        costs.apply(r)),
                    r))
        .areRare();
  }

  /** Each task's chance of success is the cube of a uniform number, so most tasks are hard. */
  @Test
  void passAtThreeCoversOnHardTasks() {
    Metric.OverTrials any = new Metric.OverTrials("success", 3, false);
    Function<Random, Sample> study =
        r ->
            sample(
                "a(x)",
                unit(
                    50,
                    i -> {
                      double chance = Math.pow(r.nextDouble(), 3);
                      return any.chance(
                          5,
                          IntStream.range(0, 5).filter(trial -> r.nextDouble() < chance).count());
                    }));
    double truth = 3.0 / 4 - 3.0 / 7 + 1.0 / 10;
    simulate("pass@3, auto", truth, r -> auto(study.apply(r), r)).areRare();
    simulate("pass@3, exact", truth, r -> new ExactInterval(study.apply(r))).areRare();
  }

  @Test
  void fiveEqualEntriesAreRarelySeparated() {
    Random random = new Random(1);
    int separated = 0;
    for (int study = 0; study < STUDIES / 4; study++) {
      List<Column> entries =
          IntStream.range(0, 5)
              .mapToObj(entry -> unit(100, i -> random.nextDouble() < 0.85 ? 1 : 0))
              .toList();
      separated +=
          IntStream.range(0, 25)
                  .filter(pair -> pair / 5 < pair % 5)
                  .mapToObj(
                      pair ->
                          auto(sample(GAIN, entries.get(pair / 5), entries.get(pair % 5)), random))
                  .anyMatch(pair -> pair.isAbove(0, 0.005) || pair.isBelow(0, 0.005))
              ? 1
              : 0;
    }
    System.out.printf("ranking: any of five separated in %.1f%%%n", 400.0 * separated / STUDIES);
    assertThat(4.0 * separated / STUDIES).isBetween(0.005, 0.05);
  }
}
