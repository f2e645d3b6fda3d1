package dev.assay.analysis.statistics;

import dev.assay.study.Analysis;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Range;
import java.util.Optional;
import java.util.function.DoubleFunction;

/** Chooses the method for one estimate that is defined, and gives its interval at any level. */
final class Intervals {
  /** A tail with fewer replicates than this is mostly chance. */
  private static final int ENOUGH_IN_TAIL = 10;

  private final double value;
  private final ReplicateDistribution spread;
  private final Range range;
  private final int n;

  /** The units that could have shown another value: those with a denominator. */
  private final int informative;

  private final double tolerance;
  private final Method method;
  private final DoubleFunction<Range> unclipped;

  Intervals(
      Estimate estimate, Units units, ReplicateDistribution spread, Analysis.Interval choice) {
    this.spread = spread;
    value = estimate.evaluate(units.means());
    n = units.count();
    informative = units.effective();
    range = estimate.range(units.sample().ranges());
    Optional<TaskValues> tasks = estimate.linear().flatMap(linear -> TaskValues.of(linear, units));
    double magnitude = Math.max(Math.abs(value), tasks.map(TaskValues::magnitude).orElse(1.0));
    tolerance = Estimate.TOLERANCE * Math.max(1, magnitude);
    method = choose(choice, tasks);
    unclipped =
        switch (method) {
          case WILSON -> {
            int successes = tasks.orElseThrow().count(1);
            int trials = tasks.orElseThrow().size();
            yield alpha -> Formulas.wilson(successes, trials, alpha);
          }
          case BONETT_PRICE -> {
            int gains = tasks.orElseThrow().count(1);
            int losses = tasks.orElseThrow().count(-1);
            yield alpha -> Formulas.bonettPrice(gains, losses, n, alpha);
          }
          case NO_VARIATION -> alpha -> Formulas.noVariation(value, range, informative, alpha);
          case EXPANDED -> {
            double[] dominant =
                tasks.filter(t -> range.bounded()).map(TaskValues::dominant).orElse(new double[0]);
            yield alpha -> expanded(dominant, alpha);
          }
          default -> this::percentile;
        };
  }

  private Method choose(Analysis.Interval choice, Optional<TaskValues> tasks) {
    if (choice == Analysis.Interval.AUTO && tasks.isPresent()) {
      if (tasks.get().proportion()) {
        return Method.WILSON;
      }
      if (tasks.get().pairedProportions()) {
        return Method.BONETT_PRICE;
      }
    }
    if (n < 2 || isPoint(cover(spread.between(0), new Range(value, value)))) {
      return Method.NO_VARIATION;
    }
    return choice == Analysis.Interval.PERCENTILE ? Method.PERCENTILE : Method.EXPANDED;
  }

  double value() {
    return value;
  }

  Method method() {
    return method;
  }

  ReplicateDistribution spread() {
    return spread;
  }

  /** Whether nothing varied and nothing bounds what might have, so that there is no interval. */
  boolean hasNoInterval() {
    return method == Method.NO_VARIATION && !range.bounded();
  }

  /** Whether the estimate could have had only one value, whatever the data. */
  boolean constant() {
    return range.low() == range.high();
  }

  Range at(double alpha) {
    Range interval = unclipped.apply(alpha);
    return new Range(range.clip(interval.low()), range.clip(interval.high()));
  }

  private Range expanded(double[] dominant, double alpha) {
    double tail = Formulas.expandedTail(n, alpha);
    Range interval = spread.between(tail);
    if (tail * spread.size() < ENOUGH_IN_TAIL || isPoint(interval)) {
      interval = cover(interval, student(alpha));
    }
    for (double c : dominant) {
      interval = cover(interval, Formulas.noVariation(c, range, informative, alpha));
    }
    return interval;
  }

  private Range percentile(double alpha) {
    Range interval = spread.between(alpha / 2);
    // Both quantiles can fall on one heavy value, and a point would prove any equivalence.
    return isPoint(interval) ? cover(interval, student(alpha)) : interval;
  }

  private Range student(double alpha) {
    return Formulas.student(value, spread.deviation(), n, alpha);
  }

  private boolean isPoint(Range interval) {
    return interval.high() - interval.low() <= tolerance;
  }

  private static Range cover(Range a, Range b) {
    return new Range(Math.min(a.low(), b.low()), Math.max(a.high(), b.high()));
  }
}
