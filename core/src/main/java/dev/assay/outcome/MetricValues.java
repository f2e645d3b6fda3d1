package dev.assay.outcome;

import static dev.assay.study.estimate.Estimate.TOLERANCE;

import dev.assay.study.Analysis;
import dev.assay.study.Columns;
import dev.assay.study.Metric;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * Computes a {@link Metric} for one trajectory, by reducing the turns of its {@link Trace} to a
 * single number.
 */
public final class MetricValues {

  private MetricValues() {}

  /**
   * The metric's value.
   *
   * @return empty when the trajectory failed or lacks a cell that the metric reads; NaN when it is
   *     whole but the metric is undefined on it, as a mean of no turns is
   */
  public static OptionalDouble value(Metric metric, Trace trace) {
    if (trace.error() != null) {
      return OptionalDouble.empty();
    }
    double[] x = new double[trace.turns().length];
    double[] y = new double[x.length];
    int n = 0;
    int last = x.length - 1;
    for (int i = trace.whole().contains(metric.measure()) ? last : 0; i < x.length; i++) {
      if (metric.measure().equals(Columns.CORRECT) && trace.value(Columns.GRADED, i) == 0) {
        continue;
      }
      boolean counts = true;
      for (Map.Entry<String, Double> condition : metric.where().entrySet()) {
        double value =
            trace.value(condition.getKey(), trace.whole().contains(condition.getKey()) ? last : i);
        if (Double.isNaN(value)) {
          return OptionalDouble.empty();
        }
        counts &= Math.abs(value - condition.getValue()) <= TOLERANCE;
      }
      if (counts) {
        x[n] = trace.turns()[i];
        y[n] = trace.value(metric.measure(), i);
        if (Double.isNaN(y[n++])) {
          return OptionalDouble.empty();
        }
      }
    }
    return OptionalDouble.of(
        threshold(metric, reduce(metric.reduction(), Arrays.copyOf(x, n), Arrays.copyOf(y, n))));
  }

  /** What a missing trajectory is worth under a rule; NaN where it is not filled in. */
  public static double failure(Metric metric, Analysis.Rule rule) {
    boolean filled =
        rule == Analysis.Rule.COUNT_AS_FAILURE
            && metric.measure().equals(Columns.CORRECT)
            && metric.reduction() != Metric.Reduction.SLOPE;
    return filled ? threshold(metric, 0) : Double.NaN;
  }

  /** The metric's value on a trajectory whose turns reduce to this. */
  public static double threshold(Metric metric, double value) {
    Double atLeast = metric.atLeast();
    if (atLeast == null || Double.isNaN(value)) {
      return value;
    }
    return value >= atLeast - TOLERANCE ? 1 : 0;
  }

  private static double reduce(Metric.Reduction reduction, double[] x, double[] y) {
    return switch (reduction) {
      case SUM -> sum(y);
      case MEAN -> sum(y) / y.length;
      case MAX -> Arrays.stream(y).max().orElse(Double.NaN);
      case LAST -> y.length == 0 ? Double.NaN : y[y.length - 1];
      case SLOPE -> slope(x, y);
    };
  }

  private static double slope(double[] x, double[] y) {
    double meanX = sum(x) / x.length;
    double meanY = sum(y) / y.length;
    double sxy = 0;
    double sxx = 0;
    for (int i = 0; i < x.length; i++) {
      sxy += (x[i] - meanX) * (y[i] - meanY);
      sxx += (x[i] - meanX) * (x[i] - meanX);
    }
    return sxy / sxx;
  }

  /** Sums in a plain loop, because the JDK's compensated sum has changed between releases. */
  private static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }
}
