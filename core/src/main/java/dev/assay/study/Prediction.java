package dev.assay.study;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The open region in which an estimate is predicted to lie. Exactly one field is set. */
public record Prediction(
    @Nullable Double above, @Nullable Double below, @Nullable List<Double> between) {

  /** The region's lower bound, which may be infinite. */
  public double low() {
    return between != null ? between.get(0) : requireNonNullElse(above, Double.NEGATIVE_INFINITY);
  }

  /** The region's upper bound, which may be infinite. */
  public double high() {
    return between != null ? between.get(1) : requireNonNullElse(below, Double.POSITIVE_INFINITY);
  }

  /** The prediction in words, such as "above 0.15". */
  public String words() {
    if (between != null) {
      return "between " + plain(low()) + " and " + plain(high());
    }
    return above != null ? "above " + plain(low()) : "below " + plain(high());
  }

  private static String plain(double bound) {
    return BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
  }

  /** The same region, moved by so much. */
  public Prediction moved(BigDecimal by) {
    UnaryOperator<Double> move = bound -> BigDecimal.valueOf(bound).add(by).doubleValue();
    return new Prediction(
        above == null ? null : move.apply(above),
        below == null ? null : move.apply(below),
        between == null ? null : between.stream().map(move).toList());
  }
}
