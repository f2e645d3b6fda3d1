package dev.assay.analysis.statistics;

import static java.util.Objects.requireNonNull;

import dev.assay.study.estimate.Range;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;

/**
 * The exact interval for a lone quantile. The share of trajectories up to any value is a bounded
 * mean, so Gaffke's test says whether the quantile can lie there.
 */
public final class QuantileInterval implements Estimation {
  private final Quantiles quantiles;
  private final double share;
  private final Range range;
  private final double[] weights;

  /** Minus infinity, each value that was seen, and infinity. */
  private final double[] candidates;

  private final Map<Integer, Double> belowTails = new HashMap<>();
  private final Map<Integer, Double> aboveTails = new HashMap<>();

  public QuantileInterval(Sample sample) {
    quantiles = new Quantiles(new Units(sample), 0);
    share = requireNonNull(sample.estimate().terms().get(0).quantile());
    range = sample.columns().get(0).range();
    int largest = UnitMeans.of(sample).largest();
    weights = DoubleStream.of(quantiles.sizes()).map(size -> size / largest).toArray();
    candidates =
        DoubleStream.concat(
                DoubleStream.of(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY),
                DoubleStream.of(quantiles.distinct()))
            .sorted()
            .toArray();
  }

  @Override
  public Method method() {
    return Method.EXACT;
  }

  @Override
  public double value() {
    return quantiles.of(share, Units.ones(weights.length));
  }

  @Override
  public Range interval(double alpha) {
    return new Range(
        first(
            at ->
                aboveTails.computeIfAbsent(
                        at,
                        key ->
                            Gaffke.tail(
                                DoubleStream.of(quantiles.sharesUpTo(candidates[at]))
                                    .map(y -> 1 - y)
                                    .toArray(),
                                weights,
                                1 - share))
                    > alpha / 2),
        first(
            at ->
                belowTails.computeIfAbsent(
                        at,
                        key -> Gaffke.tail(quantiles.sharesUpTo(candidates[at]), weights, share))
                    <= alpha / 2));
  }

  /**
   * The first candidate that passes a test which holds from some point on, kept within the range.
   */
  private double first(IntPredicate holds) {
    int low = 0;
    int high = candidates.length - 1;
    while (low < high) {
      int middle = (low + high) / 2;
      if (holds.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return range.clip(candidates[low]);
  }

  @Override
  public Optional<String> whyNoInterval(double alpha) {
    return interval(alpha).bounded()
        ? Optional.empty()
        : Optional.of(
            "Too few tasks lie beyond the quantile to bound it on both sides, and its metric"
                + " declares no range.");
  }
}
