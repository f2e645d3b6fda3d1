package dev.assay.analysis.statistics;

import dev.assay.study.estimate.Linear;
import dev.assay.study.estimate.Range;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Holds a linear estimate's mean on each unit that has a usable task. The units are in the order in
 * which the sample first lists them.
 *
 * @param sizes each unit's number of usable tasks
 * @param largest the number of tasks of the largest unit, usable or not
 */
record UnitMeans(double[] means, double[] sizes, int largest) {
  static UnitMeans of(Sample sample) {
    return of(sample, sample.columns());
  }

  /** The means of other columns on the same tasks. A unit in which one lacks a value gets NaN. */
  static UnitMeans of(Sample sample, List<Column> columns) {
    Linear linear = sample.estimate().linear().orElseThrow();
    Map<String, Integer> numbers = new HashMap<>();
    int tasks = sample.tasks().size();
    double[] totals = new double[tasks];
    double[] sizes = new double[tasks];
    int[] planned = new int[tasks];
    for (int task = 0; task < tasks; task++) {
      int unit =
          sample.clusters().isEmpty()
              ? task
              : numbers.computeIfAbsent(sample.clusters().get(task), name -> numbers.size());
      planned[unit]++;
      if (sample.uses(task)) {
        double value = linear.constant();
        for (int term = 0; term < columns.size(); term++) {
          value += linear.weights().get(term) * columns.get(term).values()[task];
        }
        totals[unit] += value;
        sizes[unit]++;
      }
    }
    int[] used = IntStream.range(0, tasks).filter(unit -> sizes[unit] > 0).toArray();
    return new UnitMeans(
        IntStream.of(used).mapToDouble(unit -> totals[unit] / sizes[unit]).toArray(),
        Column.pick(sizes, used),
        IntStream.of(planned).max().orElse(1));
  }

  int count() {
    return means.length;
  }

  /** The mean over tasks. */
  double mean() {
    double total = 0;
    double tasks = 0;
    for (int i = 0; i < means.length; i++) {
      total += sizes[i] * means[i];
      tasks += sizes[i];
    }
    return total / tasks;
  }

  /** Each unit's size as a share of the largest. */
  double[] weights() {
    return DoubleStream.of(sizes).map(size -> size / largest).toArray();
  }

  /** The means moved from a range onto 0..1, which is turned round if they are to be mirrored. */
  double[] scaled(Range range, boolean mirrored) {
    return DoubleStream.of(means)
        .map(mean -> Range.UNIT.clip((mean - range.low()) / range.width()))
        .map(y -> mirrored ? 1 - y : y)
        .toArray();
  }

  /** The units at these positions. */
  UnitMeans only(int[] units) {
    return new UnitMeans(Column.pick(means, units), Column.pick(sizes, units), largest);
  }
}
