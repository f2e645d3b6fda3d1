package dev.assay.cli.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Maps values to positions on a chart's axis, and chooses the axis's ticks.
 *
 * @param whole whether only whole numbers can be ticks
 */
public record Scale(double from, double to, boolean whole) {
  public Scale(double from, double to) {
    this(from, to, false);
  }

  /** With a margin, as a share of their range, on each side. */
  public static Scale over(DoubleStream values, double margin) {
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    if (range.getCount() == 0) {
      return new Scale(0, 1);
    }
    double span = range.getMax() - range.getMin();
    double pad = span > 0 ? span * margin : Math.max(0.1, Math.abs(range.getMax()) / 10);
    return new Scale(range.getMin() - pad, range.getMax() + pad);
  }

  /** Where a value lies, from 0 to 1. */
  public double share(double value) {
    return Math.max(0, Math.min(1, (value - from) / (to - from)));
  }

  /** At most seven round values. */
  public List<BigDecimal> ticks() {
    double least = Math.max(whole ? 1 : 0, (to - from) / 6);
    if (!Double.isFinite(least) || least <= 0) {
      return List.of();
    }
    BigDecimal rough = new BigDecimal(least);
    BigDecimal step =
        IntStream.of(1, 2, 5, 10)
            .mapToObj(
                digit ->
                    BigDecimal.valueOf(digit)
                        .scaleByPowerOfTen(rough.precision() - rough.scale() - 1))
            .filter(each -> each.compareTo(rough) >= 0)
            .findFirst()
            .orElseThrow();
    return Stream.iterate(
            new BigDecimal(from).divide(step, 0, RoundingMode.CEILING).multiply(step),
            tick -> tick.doubleValue() <= to,
            step::add)
        .limit(7)
        .map(BigDecimal::stripTrailingZeros)
        .toList();
  }
}
