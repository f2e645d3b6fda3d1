package dev.assay.analysis.statistics;

import dev.assay.study.estimate.Range;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** Gives a row's point estimate and its two-sided interval at any level, by one method. */
public interface Estimation {
  /** How many decimals a figure is printed with, and so judged by. */
  int DECIMALS = 6;

  /** A finite number's exact value, half-even to six decimals and never a negative zero. */
  static BigDecimal round(double value) {
    return new BigDecimal(value).setScale(DECIMALS, RoundingMode.HALF_EVEN);
  }

  Method method();

  double value();

  /** The interval at level 1 - alpha. Ask only where there is no {@link #whyNoInterval}. */
  Range interval(double alpha);

  /** Why there is no interval at level 1 - alpha, in one sentence; empty when there is one. */
  default Optional<String> whyNoInterval(double alpha) {
    return Optional.empty();
  }

  /** Whether the rounded interval lies wholly above a bound, which may be infinite. */
  default boolean isAbove(double bound, double alpha) {
    return round(interval(alpha).low()).doubleValue() > bound;
  }

  /** Whether the rounded interval lies wholly below a bound, which may be infinite. */
  default boolean isBelow(double bound, double alpha) {
    return round(interval(alpha).high()).doubleValue() < bound;
  }

  /** The smallest alpha that the method can tell from zero. */
  default double resolution() {
    return 0;
  }

  /** Whether the interval comes from replicates so skewed that its level is in doubt. */
  default boolean skewed() {
    return false;
  }

  /** Whether the terms cancel, so that no data could move the estimate. */
  default boolean constant() {
    return false;
  }
}
