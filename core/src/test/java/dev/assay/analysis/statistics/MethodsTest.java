package dev.assay.analysis.statistics;

import static dev.assay.analysis.statistics.Samples.clustered;
import static dev.assay.analysis.statistics.Samples.labelled;
import static dev.assay.analysis.statistics.Samples.ones;
import static dev.assay.analysis.statistics.Samples.sample;
import static dev.assay.analysis.statistics.Samples.single;
import static dev.assay.analysis.statistics.Samples.unit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.study.Metric;
import dev.assay.study.estimate.Range;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;

/** Compares the exact, anytime, prediction-powered and quantile intervals with other programs. */
class MethodsTest {
  private static double skewed(int i) {
    return StrictMath.pow(i * 37 % 101 / 100.0, 2);
  }

  private static void assertInterval(Range interval, double low, double high, double tolerance) {
    assertThat(interval.low()).isCloseTo(low, within(tolerance));
    assertThat(interval.high()).isCloseTo(high, within(tolerance));
  }

  // SciPy 1.17.1: binomtest(k, n).proportion_ci(level)
  @Test
  void exactIsClopperPearsonOnZerosAndOnes() {
    assertInterval(
        new ExactInterval(sample("a(x)", ones(7, 25))).interval(0.01),
        0.0888898434,
        0.5553155226,
        1e-9);
    assertInterval(
        new ExactInterval(sample("a(x)", ones(900, 3000))).interval(0.05),
        0.2836366460,
        0.3167542502,
        1e-6);
  }

  // NumPy: quantiles of four million Dirichlet averages of the values with a 0, and with a 1,
  // added.
  @Test
  void exactIsGaffkesBoundOnOtherValues() {
    assertInterval(
        new ExactInterval(sample("a(x)", unit(20, MethodsTest::skewed))).interval(0.05),
        0.19379,
        0.50479,
        2e-4);
  }

  @Test
  void theSaddlepointTakesOverWithoutAJump() {
    Range below = new ExactInterval(sample("a(x)", unit(2000, MethodsTest::skewed))).interval(0.05);
    Range above =
        new ExactInterval(sample("a(x)", unit(2001, i -> i < 2000 ? skewed(i) : 0.335)))
            .interval(0.05);
    assertInterval(above, below.low(), below.high(), 2e-5);
  }

  // confseq: betting_mart with lambda_predmix_eb(alpha=0.025, fixed_n=200) on both sides, and
  // trunc_scale=0.9.
  @Test
  void anytimeMatchesItsAuthorsProgram() {
    Sample sample = sample("a(x)", unit(120, MethodsTest::skewed));
    assertInterval(
        new AnytimeInterval(sample, new Schedule(200, 1, 80), 0.05).interval(0.05),
        0.2585848742,
        0.4116012067,
        1e-9);
  }

  // ppi-python 0.2.3: ppi_mean_ci gives 0.595, from 0.565577 to 0.624423. It has no padding.
  @Test
  void predictionPoweredIsALittleWiderThanPpiPython() {
    IntToDoubleFunction truth = i -> i * 37 % 101 < 60 ? 1 : 0;
    Estimation ppi =
        new PredictionPowered(
            sample(
                "a(x)",
                labelled(unit(2000, i -> i % 7 == 0 ? 1 : truth.applyAsDouble(i)), 400, truth)));
    assertThat(ppi.value()).isCloseTo(0.595, within(1e-9));
    double unpadded =
        Math.sqrt(
            Math.pow(ppi.interval(0.05).width() / 2, 2)
                - Math.pow(Formulas.t(398, 0.05), 2) * 3 / 400 / 399);
    assertThat(unpadded).isBetween(0.029423, 0.0296);
  }

  // SciPy 1.17.1: quantile_test(x, p=0.75).confidence_interval(0.95)
  @Test
  void aLoneQuantileHasTheBinomialOrderStatistics() {
    Sample sample = sample("quantile(0.75, t(x))", single(80, i -> Math.pow(i * 37 % 101, 2)));
    assertThat(new QuantileInterval(sample).interval(0.05)).isEqualTo(new Range(4225, 7225));
  }

  @Test
  void aNinetyFifthPercentileNeedsSeventyTwoTasksOrARange() {
    Function<Column, Estimation> slowest =
        column -> new QuantileInterval(sample("quantile(0.95, t(x))", column));
    assertThat(slowest.apply(single(72, i -> i)).whyNoInterval(0.05)).isEmpty();
    Column fewer = single(71, i -> i);
    assertThat(slowest.apply(fewer).whyNoInterval(0.05)).isPresent();
    assertThat(
            slowest
                .apply(
                    fewer.with(
                        new Column.Declared(new Range(0, 90), null), fewer.trajectories(), null))
                .interval(0.05)
                .high())
        .isEqualTo(90);
  }

  @Test
  void aTasksTrajectoriesShareItsWeightInAQuantile() {
    Column column = Samples.trajectories(new double[] {1, 2, 3}, new double[] {10});
    assertThat(sample("median(t(x))", column).value()).hasValue(6.5);
    assertThat(sample("quantile(0.3, t(x))", column).value()).hasValue(2);
    assertThat(sample("quantile(0.51, t(x))", column).value()).hasValue(10);
  }

  @Property(seed = "1", tries = 60)
  void aVerdictsShortcutAgreesWithThePrintedInterval(@ForAll long seed) {
    Random random = new Random(seed);
    int n = 2 + random.nextInt(40);
    double gain = random.nextDouble();
    Sample sample =
        clustered(
            sample(
                "a(x) - a(y)",
                unit(n, i -> random.nextDouble() < gain ? 1 : 0),
                unit(n, i -> random.nextDouble())),
            i -> random.nextInt(n));
    double alpha = 0.001 + 0.3 * random.nextDouble();
    for (Estimation method :
        List.of(
            new ExactInterval(sample),
            new AnytimeInterval(sample, new Schedule(2 * n, n, n), alpha))) {
      Range interval = method.interval(alpha);
      assertThat(method.value()).isBetween(interval.low(), interval.high());
      double low = Estimation.round(interval.low()).doubleValue();
      double high = Estimation.round(interval.high()).doubleValue();
      assertThat(
              List.of(
                  method.isAbove(low - 5e-7, alpha),
                  method.isAbove(low, alpha),
                  method.isBelow(high + 5e-7, alpha),
                  method.isBelow(high, alpha)))
          .containsExactly(true, false, true, false);
      assertThat(method.isAbove(Double.POSITIVE_INFINITY, alpha)).isFalse();
      assertThat(method.isBelow(Double.POSITIVE_INFINITY, alpha)).isTrue();
    }
  }

  @Property(seed = "2", tries = 40)
  void swappingTheArmsMirrorsAnExactInterval(@ForAll long seed) {
    Random random = new Random(seed);
    Column first = unit(25, i -> random.nextDouble());
    Column second = unit(25, i -> random.nextInt(2));
    Range forward = new ExactInterval(sample("a(x) - a(y)", first, second)).interval(0.05);
    assertInterval(
        new ExactInterval(sample("a(x) - a(y)", second, first)).interval(0.05),
        -forward.high(),
        -forward.low(),
        1e-9);
  }

  @Test
  void aLongProductNeitherOverflowsNorForgetsItsPeak() {
    LogProduct product = new LogProduct();
    IntStream.range(0, 3000).forEach(i -> product.times(i < 1000 ? 10 : 0.1));
    assertThat(product.highestLog()).isCloseTo(1000 * Math.log(10), within(1e-8));
    assertThat(product.log()).isCloseTo(-1000 * Math.log(10), within(1e-8));
  }

  @Property(seed = "3", tries = 50)
  void chancesOverTrialsAreUnbiased(
      @ForAll @IntRange(min = 1, max = 12) int trials, @ForAll long seed) {
    Random random = new Random(seed);
    int k = 1 + random.nextInt(trials);
    double rate = random.nextDouble();
    BinomialDistribution successes = BinomialDistribution.of(trials, rate);
    for (boolean all : List.of(true, false)) {
      Metric.OverTrials metric = new Metric.OverTrials("success", k, all);
      assertThat(
              IntStream.rangeClosed(0, trials)
                  .mapToDouble(c -> successes.probability(c) * metric.chance(trials, c))
                  .sum())
          .isCloseTo(all ? Math.pow(rate, k) : 1 - Math.pow(1 - rate, k), within(1e-12));
    }
  }
}
