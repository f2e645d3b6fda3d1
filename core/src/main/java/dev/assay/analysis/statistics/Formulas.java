package dev.assay.analysis.statistics;

import dev.assay.study.estimate.Range;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.apache.commons.statistics.interval.BinomialConfidenceInterval;
import org.apache.commons.statistics.interval.Interval;

/**
 * Computes two-sided intervals from closed formulas. {@link Intervals} clips them to the estimate's
 * range afterwards.
 */
final class Formulas {
  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

  /** Math intrinsics differ between machines in the last digits, which this precision hides. */
  private static final MathContext PORTABLE = new MathContext(10, RoundingMode.HALF_EVEN);

  private Formulas() {}

  static Range wilson(int successes, int n, double alpha) {
    Interval interval = BinomialConfidenceInterval.WILSON_SCORE.fromErrorRate(n, successes, alpha);
    return new Range(portable(interval.getLowerBound()), portable(interval.getUpperBound()));
  }

  /** Wald's interval for paired proportions, after adding one gain and one loss. */
  static Range bonettPrice(int gains, int losses, int n, double alpha) {
    double p = (gains + 1.0) / (n + 2);
    double q = (losses + 1.0) / (n + 2);
    double z = portable(NORMAL.inverseSurvivalProbability(alpha / 2));
    return around(p - q, z * Math.sqrt((p + q - (p - q) * (p - q)) / (n + 2)));
  }

  /** After n values equal to c, a share q of unseen ones could still lie at an end of the range. */
  static Range noVariation(double c, Range range, int n, double alpha) {
    double q = 1 - StrictMath.pow(alpha / 2, 1.0 / n);
    return new Range(c - q * (c - range.low()), c + q * (range.high() - c));
  }

  /** The tail share at which a percentile interval is as wide as Student's on normal data. */
  static double expandedTail(int n, double alpha) {
    return normalTail(expansion(n, alpha));
  }

  /** Student's interval, from the standard deviation of the replicates. */
  static Range student(double value, double deviation, int n, double alpha) {
    return around(value, expansion(n, alpha) * deviation);
  }

  private static double expansion(int n, double alpha) {
    return Math.sqrt(n / (n - 1.0)) * t(n - 1, alpha);
  }

  /** The upper alpha / 2 quantile of Student's t. */
  static double t(int freedom, double alpha) {
    return portable(TDistribution.of(freedom).inverseSurvivalProbability(alpha / 2));
  }

  /** The chance that a standard normal variable exceeds z. */
  static double normalTail(double z) {
    return portable(NORMAL.survivalProbability(z));
  }

  private static Range around(double centre, double margin) {
    return new Range(centre - margin, centre + margin);
  }

  private static double portable(double value) {
    return Double.isFinite(value) ? new BigDecimal(value, PORTABLE).doubleValue() : value;
  }
}
