package dev.assay.analysis.statistics;

import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Linear;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Expresses a linear estimate as the mean of one value for each task, which {@link Intervals} uses
 * to choose a method. A pooled term gives a task its own ratio, and a task that counts in no term's
 * denominator is left out.
 */
final class TaskValues {
  /** With fewer units than this off the commonest value, the replicates say little of the tails. */
  private static final int ENOUGH_DIFFERING = 5;

  private final Units units;
  private final double constant;
  private final List<Double> weights = new ArrayList<>();
  private final int[] positions;
  private final double[] values;
  private boolean binary;
  private double magnitude;

  private TaskValues(Linear linear, Units units, int[] terms) {
    this.units = units;
    constant = linear.constant();
    List<double[]> denominators = IntStream.of(terms).mapToObj(units::weights).toList();
    positions =
        IntStream.range(0, units.tasks())
            .filter(i -> terms.length == 0 || denominators.stream().anyMatch(own -> own[i] > 0))
            .toArray();
    values = new double[positions.length];
    Arrays.fill(values, constant);
    binary = units.sample().clusters().isEmpty();
    for (int term : terms) {
      Column column = units.sample().columns().get(term);
      Pool pool = column.pool();
      add(
          linear.weights().get(term),
          pool == null ? units.values(term) : ratios(term, pool),
          column.unitRange());
    }
    Collections.sort(weights);
  }

  /** Empty when a term is a ranking or a quantile, to which no task has a value of its own. */
  static Optional<TaskValues> of(Linear linear, Units units) {
    int[] terms =
        IntStream.range(0, linear.weights().size())
            .filter(term -> linear.weights().get(term) != 0)
            .toArray();
    return IntStream.of(terms)
            .anyMatch(
                term ->
                    units.ranking(term).isPresent()
                        || units.sample().estimate().terms().get(term).quantile() != null)
        ? Optional.empty()
        : Optional.of(new TaskValues(linear, units, terms));
  }

  /** A task with no denominator takes the pooled value, which it leaves unmoved. */
  private double[] ratios(int term, Pool pool) {
    double[] ratios = Column.pick(units.values(term), positions);
    double[] denominators = Column.pick(units.weights(term), positions);
    double pooled = units.means()[term];
    binary &= pool.kind() == Pool.Kind.PROPORTION;
    for (int i = 0; i < ratios.length; i++) {
      ratios[i] = denominators[i] > 0 ? ratios[i] / denominators[i] : pooled;
      binary &= denominators[i] == 1;
    }
    return ratios;
  }

  /** The number of tasks that have a value. */
  int size() {
    return values.length;
  }

  private void add(double weight, double[] column, boolean unitRange) {
    weights.add(weight);
    binary &= unitRange;
    for (int i = 0; i < values.length; i++) {
      values[i] += weight * column[i];
      magnitude += Math.abs(weight * column[i]) / values.length;
      binary &= equal(column[i], 0) || equal(column[i], 1);
    }
  }

  /** The size of the numbers that were added up, on which rounding error depends. */
  double magnitude() {
    return magnitude;
  }

  /** Whether this is an unclustered share of 0/1 outcomes, or its complement. */
  boolean proportion() {
    return binary && (hasForm(0, 1) || hasForm(1, -1));
  }

  /** Whether this is an unclustered difference of two 0/1 outcomes. */
  boolean pairedProportions() {
    return binary && size() == units.tasks() && hasForm(0, -1, 1);
  }

  private boolean hasForm(double offset, double... ascending) {
    return equal(constant, offset)
        && weights.size() == ascending.length
        && IntStream.range(0, ascending.length).allMatch(i -> equal(weights.get(i), ascending[i]));
  }

  /** The number of tasks whose value is this whole number. */
  int count(int value) {
    return (int) Arrays.stream(values).filter(v -> Math.round(v) == value).count();
  }

  /**
   * The commonest value, when hardly any unit differs from it. On a tie both the lowest and the
   * highest are tried, so that negating an estimate mirrors its interval.
   */
  double[] dominant() {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    int longest = 0;
    double lowest = Double.NaN;
    double highest = Double.NaN;
    int start = 0;
    for (int i = 0; i < sorted.length; i++) {
      start = equal(sorted[i], sorted[start]) ? start : i;
      int length = i - start + 1;
      lowest = length > longest ? sorted[start] : lowest;
      highest = length >= longest ? sorted[start] : highest;
      longest = Math.max(longest, length);
    }
    return DoubleStream.of(lowest, highest).filter(c -> differing(c) < ENOUGH_DIFFERING).toArray();
  }

  private long differing(double c) {
    return IntStream.range(0, values.length)
        .filter(i -> !equal(values[i], c))
        .map(i -> units.unitOf(positions[i]))
        .distinct()
        .limit(ENOUGH_DIFFERING)
        .count();
  }

  private static boolean equal(double a, double b) {
    return Math.abs(a - b) <= Estimate.TOLERANCE * Math.max(1, Math.abs(a));
  }
}
