package dev.assay.analysis.verdict;

import dev.assay.analysis.statistics.Estimation;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Holds a row's estimate, interval and p-value as they are printed, to six decimals.
 *
 * @param p the smallest alpha at which this row alone would decide; absent with no prediction
 * @param sign positive, negative or unclear: the interval against zero
 * @param robust yes or no: whether an exact interval decides alike; empty where there is none to
 *     ask
 */
public record Figures(
    BigDecimal value,
    BigDecimal low,
    BigDecimal high,
    BigDecimal level,
    @Nullable BigDecimal p,
    String method,
    String sign,
    String robust) {

  /** A finite number's exact value, half-even to six decimals and never a negative zero. */
  public static BigDecimal round(double value) {
    return Estimation.round(value);
  }
}
