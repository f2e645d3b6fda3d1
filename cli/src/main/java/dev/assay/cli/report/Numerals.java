package dev.assay.cli.report;

import dev.assay.study.Prediction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Formats numbers for the report. It rounds exact decimals, so that every JDK gives the same bytes.
 */
public final class Numerals {
  private Numerals() {}

  /** A dash where there is no figure. */
  public static String fixed(double value, int decimals) {
    return Double.isFinite(value)
        ? new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString()
        : "–";
  }

  public static String brief(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value)
            .round(new MathContext(4, RoundingMode.HALF_EVEN))
            .stripTrailingZeros()
            .toPlainString()
        : "–";
  }

  static String percent(long part, long whole) {
    return whole == 0 ? "–" : fixed(100.0 * part / whole, 0) + "%";
  }

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /**
   * Three decimals, or two digits of a tiny figure such as a cost, unless that would move it onto
   * or across zero or a predicted bound.
   */
  public static String beside(String figure, @Nullable Prediction predict) {
    BigDecimal exact = new BigDecimal(figure);
    double size = Math.abs(exact.doubleValue());
    BigDecimal rounded =
        size > 0 && size < 0.005
            ? exact.round(new MathContext(2, RoundingMode.HALF_EVEN)).stripTrailingZeros()
            : exact.setScale(size >= 1000 ? 0 : 3, RoundingMode.HALF_EVEN);
    boolean faithful =
        (predict == null ? DoubleStream.of(0) : DoubleStream.of(0, predict.low(), predict.high()))
            .allMatch(
                bound ->
                    Math.signum(exact.doubleValue() - bound)
                        == Math.signum(rounded.doubleValue() - bound));
    return (faithful ? rounded : exact.stripTrailingZeros()).toPlainString();
  }

  /** The same for a figure with no prediction; empty when there is none. */
  public static String beside(@Nullable BigDecimal figure) {
    return figure == null ? "" : beside(figure.toPlainString(), null);
  }

  /** As in "1 task" and "2 tasks". */
  public static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
