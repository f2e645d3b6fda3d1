package dev.assay.study.estimate;

/** The closed interval of values that a quantity can take. Either end may be infinite. */
public record Range(double low, double high) {
  public static final Range UNIT = new Range(0, 1);
  public static final Range ALL = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  public boolean bounded() {
    return Double.isFinite(low) && Double.isFinite(high);
  }

  public double width() {
    return high - low;
  }

  /** The nearest value that lies in the range. */
  public double clip(double value) {
    return Math.max(low, Math.min(high, value));
  }

  static Range point(double value) {
    return finite(value, value);
  }

  Range plus(Range other) {
    return finite(low + other.low, high + other.high);
  }

  Range times(Range other) {
    double a = low * other.low;
    double b = low * other.high;
    double c = high * other.low;
    double d = high * other.high;
    return finite(
        Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
  }

  Range reciprocal() {
    return low > 0 || high < 0 ? finite(1 / high, 1 / low) : ALL;
  }

  private static Range finite(double low, double high) {
    // Adding zero turns a negative zero into zero.
    Range range = new Range(low + 0.0, high + 0.0);
    return range.bounded() ? range : ALL;
  }
}
