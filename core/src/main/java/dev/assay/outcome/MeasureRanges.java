package dev.assay.outcome;

import static java.util.Objects.requireNonNullElse;

import dev.assay.study.Columns;
import dev.assay.study.Metric;
import dev.assay.study.estimate.Range;
import dev.assay.study.schema.Revisions;
import java.util.List;

/**
 * Says which of a study's measures have a known range.
 *
 * @param shares the measures that lie in 0..1
 * @param counts the measures that are never negative
 */
public record MeasureRanges(List<String> shares, List<String> counts) {
  /** What the columns of any table of turns mean. A recorded row may count several resets. */
  public static final MeasureRanges OF_ANY_TABLE =
      new MeasureRanges(
          List.of(Columns.CORRECT, Columns.GRADED),
          List.of(
              Columns.TURN,
              Columns.RESET,
              Columns.TOKENS,
              "prompt_tokens",
              "completion_tokens",
              "context_tokens",
              "truncated",
              "tool_calls"));

  /** The values that a metric can take on one trajectory. */
  public Range of(Metric metric) {
    Range declared = metric.range();
    if (declared != null) {
      return declared;
    }
    Range turn = of(metric.measure());
    Double only = metric.where().get(metric.measure());
    if (only != null) {
      turn = new Range(only, only);
    }
    Range reduced =
        switch (metric.reduction()) {
          case MEAN, MAX, LAST -> turn;
          case SUM ->
              new Range(
                  turn.low() < 0 ? Double.NEGATIVE_INFINITY : 0,
                  turn.high() > 0 ? Double.POSITIVE_INFINITY : 0);
          case SLOPE -> new Range(turn.low() - turn.high(), turn.high() - turn.low());
        };
    return new Range(
        MetricValues.threshold(metric, reduced.low()),
        MetricValues.threshold(metric, reduced.high()));
  }

  private Range of(String measure) {
    if (shares.contains(measure)) {
      return Range.UNIT;
    }
    return counts.contains(measure) ? new Range(0, Double.POSITIVE_INFINITY) : Range.ALL;
  }

  /** The range that an interval may rely on: the declared one, or else 0..1, or else none. */
  public Range forIntervals(Metric metric, Revisions revisions) {
    // Revision 1 of the metrics knew of no share but this.
    MeasureRanges known =
        revisions.of(Revisions.METRICS) == 1
            ? new MeasureRanges(List.of(Columns.CORRECT), counts)
            : this;
    return requireNonNullElse(metric.range(), known.isShare(metric) ? Range.UNIT : Range.ALL);
  }

  /** Whether a metric is sure to lie in 0..1. */
  public boolean isShare(Metric metric) {
    return metric.atLeast() != null
        || (shares.contains(metric.measure())
            && metric.reduction() != Metric.Reduction.SUM
            && metric.reduction() != Metric.Reduction.SLOPE);
  }
}
