package dev.assay.analysis.statistics;

import dev.assay.study.estimate.Range;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoublePredicate;

/**
 * An interval for a bounded mean that holds every value which two one-sided tests do not reject.
 * The tests work on values scaled to 0..1, and the upper limit is the lower one of the mirrored
 * values.
 */
abstract class InvertedInterval implements Estimation {
  private static final int HALVINGS = 40;
  private static final double STEP = Math.scalb(1.0, -HALVINGS);

  final Range range;
  private final double value;
  private final Map<Claim, Double> known = new HashMap<>();

  /** That the rounded interval lies above a bound or, if mirrored, below it. */
  private record Claim(double bound, boolean mirrored) {}

  InvertedInterval(UnitMeans units, Range range) {
    this.range = range;
    this.value = units.mean();
  }

  /** The one-sided p-value for a scaled mean of at most m. It must not fall as m rises. */
  abstract double tail(boolean mirrored, double m);

  @Override
  public double value() {
    return value;
  }

  @Override
  public Range interval(double alpha) {
    return new Range(
        limit(false, halve(m -> tail(false, m) <= alpha / 2)),
        limit(true, halve(m -> tail(true, m) <= alpha / 2)));
  }

  @Override
  public boolean isAbove(double bound, double alpha) {
    return known.computeIfAbsent(new Claim(bound, false), this::chance) <= alpha / 2;
  }

  @Override
  public boolean isBelow(double bound, double alpha) {
    return known.computeIfAbsent(new Claim(bound, true), this::chance) <= alpha / 2;
  }

  /**
   * Tests the first limit that would be printed past the bound. That gives the interval's own
   * answer at every level, for one test in place of forty.
   */
  private double chance(Claim claim) {
    DoublePredicate fallsShort =
        m -> {
          double printed = Estimation.round(limit(claim.mirrored, m)).doubleValue();
          return claim.mirrored ? printed >= claim.bound : printed <= claim.bound;
        };
    if (!fallsShort.test(0)) {
      return 0;
    }
    double first = fallsShort.test(1) ? 1 : halve(fallsShort) + STEP;
    return first < 1 ? tail(claim.mirrored, first) : 1;
  }

  private double limit(boolean mirrored, double scaled) {
    return mirrored ? range.high() - range.width() * scaled : range.low() + range.width() * scaled;
  }

  /** The last point of 0..1 that is found to pass a test which holds up to some point. */
  private static double halve(DoublePredicate holds) {
    double low = 0;
    for (int i = 1; i <= HALVINGS; i++) {
      double middle = low + Math.scalb(1.0, -i);
      low = holds.test(middle) ? middle : low;
    }
    return low;
  }
}
