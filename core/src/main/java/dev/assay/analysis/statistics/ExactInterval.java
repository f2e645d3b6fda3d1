package dev.assay.analysis.statistics;

import dev.assay.study.estimate.Range;

/** Gaffke's interval for a bounded mean, which holds at any number of tasks. */
public final class ExactInterval extends InvertedInterval {
  private final double[] values;
  private final double[] mirroredValues;
  private final double[] weights;

  /** Takes a sample whose estimate is a {@linkplain Sample#boundedMean bounded mean}. */
  public ExactInterval(Sample sample) {
    this(UnitMeans.of(sample), sample.boundedMean().orElseThrow());
  }

  private ExactInterval(UnitMeans units, Range range) {
    super(units, range);
    values = units.scaled(range, false);
    mirroredValues = units.scaled(range, true);
    weights = units.weights();
  }

  @Override
  public Method method() {
    return Method.EXACT;
  }

  @Override
  double tail(boolean mirrored, double m) {
    return Gaffke.tail(mirrored ? mirroredValues : values, weights, m);
  }
}
