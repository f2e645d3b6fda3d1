package dev.assay.statistics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the bootstrap draws: a sample's used tasks, or their clusters, sorted by id. A term's value
 * is a ratio of two sums over units, so that tasks weigh equally whatever their cluster's size.
 */
final class Units {
  private final Sample sample;
  private final int[] tasks;
  private final int[] unitOf;
  private final int count;

  Units(Sample sample) {
    this.sample = sample;
    List<String> ids = sample.clusters().isEmpty() ? sample.tasks() : sample.clusters();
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

  /** A term's value for each used task, in sorted order. */
  double[] values(int term) {
    double[] values = sample.columns().get(term).values();
    return Arrays.stream(tasks).mapToDouble(task -> values[task]).toArray();
  }

  /** A term's sum within each unit. */
  double[] totals(int term) {
    double[] values = values(term);
    double[] totals = new double[count];
    for (int i = 0; i < values.length; i++) {
      totals[unitOf[i]] += values[i];
    }
    return totals;
  }

  /** The number of tasks within each unit. */
  double[] sizes() {
    double[] sizes = new double[count];
    for (int unit : unitOf) {
      sizes[unit]++;
    }
    return sizes;
  }

  /** Each term's mean over the used tasks; NaN when there are none. */
  double[] means() {
    double[] means = new double[sample.columns().size()];
    for (int term = 0; term < means.length; term++) {
      for (double total : totals(term)) {
        means[term] += total;
      }
      means[term] /= tasks.length;
    }
    return means;
  }
}
