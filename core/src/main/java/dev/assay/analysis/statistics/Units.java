package dev.assay.analysis.statistics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Groups a sample's used tasks into the units that the bootstrap draws, which are tasks or
 * clusters, sorted by id. A term's value is a ratio of two sums over units, so that tasks weigh
 * equally whatever their cluster's size.
 */
final class Units {
  private final Sample sample;
  private final int[] tasks;
  private final int[] unitOf;
  private final int count;

  Units(Sample sample) {
    this.sample = sample;
    List<String> ids = sample.units();
    Comparator<Integer> byUnit = Comparator.comparing(ids::get);
    tasks =
        IntStream.range(0, ids.size())
            .filter(sample::uses)
            .boxed()
            .sorted(byUnit.thenComparing(sample.tasks()::get))
            .mapToInt(Integer::intValue)
            .toArray();
    unitOf = new int[tasks.length];
    for (int i = 1; i < tasks.length; i++) {
      if (sample.tasks().get(tasks[i]).equals(sample.tasks().get(tasks[i - 1]))) {
        throw new IllegalArgumentException("task listed twice: " + sample.tasks().get(tasks[i]));
      }
      unitOf[i] = unitOf[i - 1] + (ids.get(tasks[i]).equals(ids.get(tasks[i - 1])) ? 0 : 1);
    }
    count = tasks.length == 0 ? 0 : unitOf[tasks.length - 1] + 1;
  }

  Sample sample() {
    return sample;
  }

  int count() {
    return count;
  }

  /** The number of tasks used. */
  int tasks() {
    return tasks.length;
  }

  /** The unit of the used task at this position. */
  int unitOf(int position) {
    return unitOf[position];
  }

  /** The position in the sample of the used task at this position. */
  int task(int position) {
    return tasks[position];
  }

  /** A term as a function of how often each unit is drawn, if it is a quantile. */
  Optional<ToDoubleFunction<double[]>> quantile(int term) {
    return Optional.ofNullable(sample.estimate().terms().get(term).quantile())
        .map(
            share -> {
              Quantiles sorted = new Quantiles(this, term);
              return counts -> sorted.of(share, counts);
            });
  }

  /** A term's value, or its numerator, for each used task, in sorted order. */
  double[] values(int term) {
    return Column.pick(sample.columns().get(term).values(), tasks);
  }

  /** A term's denominator for each used task, which is 1 in a mean over tasks. */
  double[] weights(int term) {
    Pool pool = sample.columns().get(term).pool();
    return pool == null ? ones(tasks.length) : Column.pick(pool.denominators(), tasks);
  }

  /** The fewest units, over the terms, that have a denominator. */
  int effective() {
    return IntStream.range(0, sample.columns().size())
        .map(term -> (int) Arrays.stream(denominators(term)).filter(total -> total > 0).count())
        .min()
        .orElse(count);
  }

  /** The order of a term's trajectories, where its numerator follows from that and is no sum. */
  Optional<Ranking> ranking(int term) {
    Pool pool = sample.columns().get(term).pool();
    if (pool == null || pool.kind() != Pool.Kind.RANKING) {
      return Optional.empty();
    }
    int[] unitOfTask = new int[sample.tasks().size()];
    Arrays.fill(unitOfTask, -1);
    for (int i = 0; i < tasks.length; i++) {
      unitOfTask[tasks[i]] = unitOf[i];
    }
    return Optional.of(new Ranking(pool.scores(), unitOfTask));
  }

  /** A term's numerator within each unit. */
  double[] totals(int term) {
    return byUnit(values(term));
  }

  /** A term's denominator within each unit. */
  double[] denominators(int term) {
    return byUnit(weights(term));
  }

  /** Each term's value on the used tasks; NaN where its denominator is zero. */
  double[] means() {
    double[] means = new double[sample.columns().size()];
    for (int term = 0; term < means.length; term++) {
      Optional<Ranking> ranking = ranking(term);
      Optional<ToDoubleFunction<double[]>> quantile = quantile(term);
      means[term] =
          quantile.isPresent()
              ? quantile.get().applyAsDouble(ones(count))
              : (ranking.isPresent() ? ranking.get().precisions(ones(count)) : sum(totals(term)))
                  / sum(weights(term));
    }
    return means;
  }

  private double[] byUnit(double[] values) {
    double[] totals = new double[count];
    for (int i = 0; i < values.length; i++) {
      totals[unitOf[i]] += values[i];
    }
    return totals;
  }

  private static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }

  static double[] ones(int length) {
    double[] ones = new double[length];
    Arrays.fill(ones, 1);
    return ones;
  }
}
