package dev.assay.analysis.power;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.verdict.Figures;
import dev.assay.analysis.verdict.Verdict;
import dev.assay.study.Analysis;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prediction;
import dev.assay.study.estimate.Estimate;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the chance of each verdict for one row at several sample sizes, and the size that is
 * needed.
 */
public final class Power {
  /** Each simulated study has this many resamples, or the registered number if that is fewer. */
  private static final int RESAMPLES = 2000;

  public static final int MOST_UNITS = 20_000;
  private static final double AIM = 0.8;
  private static final List<Integer> SIZES = List.of(10, 25, 50, 100, 200, 400, 800, 1600);

  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

  private final Analysis analysis;
  private final Simulation simulation;
  private final Prediction predict;
  private final Population population;
  private final double effect;
  private final int studies;

  /**
   * What came of the studies of one size.
   *
   * @param falseSupport the share that would be SUPPORTED if the truth lay on a predicted bound
   * @param halfWidth the mean half-width of their intervals
   * @param expectedUnits how many units they ran on average; absent when they never stop early
   */
  public record Size(
      int units,
      double supported,
      double refuted,
      double inconclusive,
      double unadjudicated,
      double falseSupport,
      double halfWidth,
      @Nullable Double expectedUnits) {}

  /**
   * The chances at each size.
   *
   * @param right the verdict that the effect calls for; absent when it lies on a bound
   * @param needed the size at which that verdict has a chance of 80%; absent if none is known
   * @param extrapolated whether that lies beyond the sizes that were simulated
   */
  public record Curve(
      double effect,
      double alpha,
      String unit,
      List<Size> sizes,
      @Nullable Verdict right,
      @Nullable Long needed,
      boolean extrapolated) {}

  /**
   * Prepares to simulate a hypothesis that predicts something.
   *
   * @param alpha the row's own, after any correction
   * @param effect the true value to assume; the population is taken as shifted to it
   */
  public Power(
      Analysis registered,
      double alpha,
      Hypothesis hypothesis,
      Population population,
      double effect,
      int studies) {
    this.analysis = registered.alone(alpha, RESAMPLES);
    this.simulation =
        new Simulation(analysis, registered.mostAlpha(alpha), hypothesis, population, studies);
    this.predict = requireNonNull(hypothesis.predict());
    this.population = population;
    this.effect = effect;
    this.studies = studies;
  }

  /** Simulates the sizes that are asked for, and larger ones until the aim is reached. */
  public Curve curve(Collection<Integer> asked) throws IOException {
    Verdict right = Verdict.of(predict, Figures.round(effect), Figures.round(effect));
    ToDoubleFunction<Size> chance = right == Verdict.SUPPORTED ? Size::supported : Size::refuted;
    NavigableMap<Integer, Size> sizes = new TreeMap<>();
    for (int units : asked) {
      sizes.put(units, simulate(units));
    }
    Size below = null;
    for (int units : SIZES) {
      Size size = sizes.containsKey(units) ? requireNonNull(sizes.get(units)) : simulate(units);
      sizes.put(units, size);
      if (right != Verdict.INCONCLUSIVE && chance.applyAsDouble(size) >= AIM) {
        int needed = below == null ? units : (int) between(below, size, chance);
        if (analysis.stopping() != null && !sizes.containsKey(needed)) {
          sizes.put(needed, simulate(needed));
        }
        return new Curve(
            effect,
            analysis.alpha(),
            population.unit(),
            List.copyOf(sizes.values()),
            right,
            (long) needed,
            false);
      }
      below = size;
    }
    return new Curve(
        effect,
        analysis.alpha(),
        population.unit(),
        List.copyOf(sizes.values()),
        right == Verdict.INCONCLUSIVE ? null : right,
        right == Verdict.INCONCLUSIVE ? null : beyond(requireNonNull(below)),
        true);
  }

  /**
   * Interpolates the size needed. A chance's z-score is nearly linear in the size's square root.
   */
  private long between(Size below, Size above, ToDoubleFunction<Size> chance) {
    double low = score(chance.applyAsDouble(below));
    double share = (score(AIM) - low) / (score(chance.applyAsDouble(above)) - low);
    double root =
        Math.sqrt(below.units) + share * (Math.sqrt(above.units) - Math.sqrt(below.units));
    return Math.max(analysis.minTasks(), (long) Math.ceil(root * root - Estimate.TOLERANCE));
  }

  private double score(double chance) {
    return NORMAL.inverseCumulativeProbability(
        Math.min(1 - 0.5 / studies, Math.max(0.5 / studies, chance)));
  }

  /**
   * Extrapolates the size needed from the interval width at the largest size, by the normal
   * approximation. Returns null if too many studies were UNADJUDICATED, or if the labels limit the
   * width, which more tasks would not fix.
   */
  private @Nullable Long beyond(Size largest) {
    if (largest.unadjudicated > 1 - AIM || population.labelled()) {
      return null;
    }
    double z = NORMAL.inverseSurvivalProbability(analysis.alpha() / 2);
    double near = Math.min(Math.abs(effect - predict.low()), Math.abs(effect - predict.high()));
    double far = Math.max(Math.abs(effect - predict.low()), Math.abs(effect - predict.high()));
    boolean inside = effect > predict.low() && effect < predict.high();
    for (double units = largest.units; units < 1e9; units *= 1.01) {
      double error = largest.halfWidth / z * Math.sqrt(largest.units / units);
      if (NORMAL.cumulativeProbability(near / error - z)
              - (inside ? NORMAL.survivalProbability(far / error - z) : 0)
          >= AIM) {
        return Math.round(units);
      }
    }
    return null;
  }

  /** What comes of studies of one size. */
  public Size simulate(int units) throws IOException {
    return simulation.of(units, effect);
  }
}
