package dev.assay.analysis.statistics;

import static java.util.Objects.requireNonNull;

import dev.assay.study.estimate.Estimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Sorts a term's trajectories once, so that a quantile of any resample takes a single pass. Tasks
 * weigh equally, and a task's trajectories share its weight.
 */
final class Quantiles {
  private final double[] values;
  private final double[] weights;
  private final int[] unitOf;
  private final double[] sizes;

  private record Point(double value, double weight, int unit) {}

  Quantiles(Units units, int term) {
    double[][] trajectories = requireNonNull(units.sample().columns().get(term).trajectories());
    sizes = units.denominators(term);
    List<Point> points = new ArrayList<>();
    for (int position = 0; position < units.tasks(); position++) {
      double[] own = trajectories[units.task(position)];
      for (double value : own) {
        points.add(new Point(value + 0.0, 1.0 / own.length, units.unitOf(position)));
      }
    }
    points.sort(Comparator.comparingDouble(Point::value));
    values = points.stream().mapToDouble(Point::value).toArray();
    weights = points.stream().mapToDouble(Point::weight).toArray();
    unitOf = points.stream().mapToInt(Point::unit).toArray();
  }

  /**
   * The smallest value whose cumulative share reaches this one, or the midpoint to the next if it
   * equals it.
   *
   * @param counts how often each unit is drawn
   */
  double of(double share, double[] counts) {
    double total = 0;
    for (int unit = 0; unit < sizes.length; unit++) {
      total += counts[unit] * sizes[unit];
    }
    // Thirds do not add up exactly, and their rounding error grows with their number.
    double slack = total * Math.max(Estimate.TOLERANCE, values.length * Math.ulp(1.0));
    double reached = 0;
    double tied = Double.NaN;
    for (int i = 0; i < values.length; i++) {
      if (counts[unitOf[i]] > 0) {
        if (!Double.isNaN(tied)) {
          return (tied + values[i]) / 2;
        }
        reached += counts[unitOf[i]] * weights[i];
        if (reached > share * total + slack) {
          return values[i];
        }
        tied = reached >= share * total - slack ? values[i] : tied;
      }
    }
    return tied;
  }

  /** The distinct values, rising. */
  double[] distinct() {
    return DoubleStream.of(values).distinct().toArray();
  }

  /** The share of each unit that lies at or below a value. */
  double[] sharesUpTo(double value) {
    double[] shares = new double[sizes.length];
    for (int i = 0; i < values.length && values[i] <= value; i++) {
      shares[unitOf[i]] += weights[i];
    }
    Arrays.setAll(shares, unit -> Math.min(1, shares[unit] / sizes[unit]));
    return shares;
  }

  /** Each unit's number of usable tasks. */
  double[] sizes() {
    return sizes;
  }
}
