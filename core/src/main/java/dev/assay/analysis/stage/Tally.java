package dev.assay.analysis.stage;

import dev.assay.study.Metric;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Holds one metric's values on one task's trials in one cell. */
final class Tally {
  private static final double[] NONE = {};

  private double sum;
  private int scored;
  private int failed;
  private int undefined;

  /** The scored values, which are kept only where a quantile or a declared range needs them. */
  private double[] kept = NONE;

  /** A task that a cell does not have counts as one failed trajectory. */
  static Tally absent() {
    Tally tally = new Tally();
    tally.failed = 1;
    return tally;
  }

  /** Adds a trajectory's value, which is null if it failed and NaN if the metric is undefined. */
  void add(@Nullable Double value, boolean keep) {
    if (value == null) {
      failed++;
    } else if (!Double.isFinite(value)) {
      undefined++;
    } else {
      if (keep) {
        kept = scored < kept.length ? kept : Arrays.copyOf(kept, 2 * scored + 1);
        kept[scored] = value;
      }
      scored++;
      sum += value;
    }
  }

  int scored() {
    return scored;
  }

  int missing() {
    return failed + undefined;
  }

  /** The metric over the trials, where a failed one is worth {@code failure} unless that is NaN. */
  double value(Metric metric, double failure) {
    return Double.isNaN(failure)
        ? over(metric, scored, sum)
        : over(metric, scored + failed, sum + failed * failure);
  }

  /** The same if every missing trial had this value, which is also taken if there are too few. */
  double valueIfMissingWere(Metric metric, double value) {
    double filled =
        over(metric, scored + missing(), missing() == 0 ? sum : sum + missing() * value);
    return Double.isNaN(filled) ? value : filled;
  }

  private static double over(Metric metric, int trials, double total) {
    Metric.OverTrials overTrials = metric.overTrials();
    return overTrials == null ? total / trials : overTrials.chance(trials, total);
  }

  DoubleStream scoredValues() {
    return Arrays.stream(kept, 0, scored);
  }

  /** A value for each failed trial, if failures are filled in. */
  DoubleStream filledValues(double failure) {
    return DoubleStream.generate(() -> failure).limit(Double.isNaN(failure) ? 0 : failed);
  }
}
