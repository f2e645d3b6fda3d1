package dev.assay.analysis.statistics;

import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.EstimateException;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Builds samples for tests. */
public final class Samples {
  private Samples() {}

  public static double[] values(int n, IntToDoubleFunction value) {
    return IntStream.range(0, n).mapToDouble(value).toArray();
  }

  /** A 0..1 metric with nothing missing. */
  public static Column unit(int n, IntToDoubleFunction value) {
    return Column.complete(values(n, value), true);
  }

  /** A metric with no range and nothing missing. */
  public static Column free(int n, IntToDoubleFunction value) {
    return Column.complete(values(n, value), false);
  }

  /** Ones for the first k of n tasks, and then zeros. */
  public static Column ones(int k, int n) {
    return unit(n, i -> i < k ? 1 : 0);
  }

  /** The column with its last tasks missing and dropped. */
  public static Column dropping(int missing, Column column) {
    int n = column.values().length;
    DoubleFunction<double[]> fill =
        with -> values(n, i -> i < n - missing ? column.values()[i] : with);
    return new Column(
        fill.apply(Double.NaN),
        fill.apply(column.unitRange() ? 0 : Double.NEGATIVE_INFINITY),
        fill.apply(column.unitRange() ? 1 : Double.POSITIVE_INFINITY),
        column.unitRange(),
        (double) missing / n);
  }

  public static Sample sample(String estimate, Column... columns) {
    int n = columns[0].values().length;
    List<String> tasks = IntStream.range(0, n).mapToObj(i -> "t" + (100_000 + i)).toList();
    int missing =
        (int)
            IntStream.range(0, n)
                .filter(i -> Arrays.stream(columns).anyMatch(c -> c.worst()[i] != c.best()[i]))
                .count();
    try {
      return new Sample(Estimate.parse(estimate), tasks, List.of(), List.of(columns), missing);
    } catch (EstimateException e) {
      throw new AssertionError(e);
    }
  }

  public static Sample clustered(Sample sample, IntFunction<Integer> cluster) {
    List<String> clusters =
        IntStream.range(0, sample.tasks().size()).mapToObj(i -> "c" + cluster.apply(i)).toList();
    return new Sample(
        sample.estimate(), sample.tasks(), clusters, sample.columns(), sample.missingTasks());
  }

  public static Replicates replicates(Sample sample, int count) {
    return Bootstrap.replicates(List.of(sample), 0, 0, count).get(0);
  }

  /** A ratio of pooled counts with nothing missing. */
  public static Column pooled(
      Pool.Kind kind, int n, IntToDoubleFunction numerator, IntToDoubleFunction denominator) {
    return Column.pooled(
        values(n, numerator),
        new Pool(kind, values(n, denominator), List.of()),
        MissingCounts.empty(n));
  }

  /** A term of a quantile, given each task's trajectories. */
  public static Column trajectories(double[]... tasks) {
    return free(tasks.length, task -> tasks[task][0]).with(null, tasks, null);
  }

  /** A term of a quantile, with one trajectory for each task. */
  public static Column single(int n, IntToDoubleFunction value) {
    return trajectories(
        Arrays.stream(values(n, value))
            .mapToObj(one -> new double[] {one})
            .toArray(double[][]::new));
  }

  /** The judge's column, with labels on the first tasks. */
  public static Column labelled(Column judged, int count, IntToDoubleFunction label) {
    return judged.with(
        null,
        null,
        unit(judged.values().length, i -> i < count ? label.applyAsDouble(i) : Double.NaN));
  }
}
