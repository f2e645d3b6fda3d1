package dev.assay.analysis.verdict;

import dev.assay.analysis.statistics.Estimation;
import dev.assay.study.Prediction;
import java.math.BigDecimal;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/** What a row says about its prediction. */
public enum Verdict {
  /** The interval lies wholly inside the predicted region. */
  SUPPORTED,
  /** The interval lies wholly outside it. */
  REFUTED,
  /** The interval touches or straddles a bound. */
  INCONCLUSIVE,
  /** The rules cannot decide, or governance found fault with the row. */
  UNADJUDICATED,
  /** Nothing was predicted. */
  REPORTED,
  /** The run has not reached its verdict stage. */
  PENDING;

  /** The verdict that anyone would read off the printed interval. */
  public static Verdict of(@Nullable Prediction prediction, BigDecimal low, BigDecimal high) {
    if (prediction == null) {
      return REPORTED;
    }
    return of(prediction, bound -> low.doubleValue() > bound, bound -> high.doubleValue() < bound);
  }

  /** The verdict that the printed interval at level 1 - alpha would give. */
  public static Verdict of(@Nullable Prediction prediction, Estimation estimation, double alpha) {
    if (estimation.whyNoInterval(alpha).isPresent()) {
      return UNADJUDICATED;
    }
    return prediction == null
        ? REPORTED
        : of(
            prediction,
            bound -> estimation.isAbove(bound, alpha),
            bound -> estimation.isBelow(bound, alpha));
  }

  private static Verdict of(Prediction prediction, DoublePredicate above, DoublePredicate below) {
    if (above.test(prediction.low()) && below.test(prediction.high())) {
      return SUPPORTED;
    }
    return below.test(prediction.low()) || above.test(prediction.high()) ? REFUTED : INCONCLUSIVE;
  }

  public boolean decides() {
    return this == SUPPORTED || this == REFUTED;
  }
}
