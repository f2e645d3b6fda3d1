package dev.assay.analysis.statistics;

import dev.assay.study.estimate.Range;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the per-task values of one term of an estimate. The arrays are not copied, so callers must
 * not change them.
 *
 * @param values each task's value; NaN when the task is to be dropped
 * @param worst each task's value if its missing trajectories had the lowest possible outcome;
 *     infinite when the metric has no range
 * @param best the same, for the highest possible outcome
 * @param unitRange whether the metric is known to lie in 0..1
 * @param missingShare the share of the arm's trajectories that are missing
 * @param gaps where those are; absent when there are none, or when each task is one trajectory
 * @param pool absent when the term is the mean of the values
 * @param declared absent when the metric declares no range
 * @param trajectories for a quantile, each task's usable values, with any that were filled in last
 * @param labelled the same term by the reference labels, with NaN for the tasks that were not drawn
 */
public record Column(
    double[] values,
    double[] worst,
    double[] best,
    boolean unitRange,
    double missingShare,
    @Nullable MissingCounts gaps,
    @Nullable Pool pool,
    @Nullable Declared declared,
    double @Nullable [][] trajectories,
    @Nullable Column labelled) {
  /**
   * A range that the author declared.
   *
   * @param outside a value of some trajectory that lies outside it, if any does
   */
  public record Declared(Range range, @Nullable Double outside) {}

  public Column {
    if (worst.length != values.length || best.length != values.length) {
      throw new IllegalArgumentException("values, worst and best differ in length");
    }
  }

  /** A mean over tasks that are one trajectory each. */
  public Column(
      double[] values, double[] worst, double[] best, boolean unitRange, double missingShare) {
    this(values, worst, best, unitRange, missingShare, null, null, null, null, null);
  }

  /** A column in which nothing is missing. */
  public static Column complete(double[] values, boolean unitRange) {
    return new Column(values, values, values, unitRange, 0);
  }

  /**
   * Creates a column whose trajectories are counted in {@code gaps}. With a pool it is a ratio, and
   * otherwise a mean over tasks.
   */
  public static Column of(
      double[] values,
      double[] worst,
      double[] best,
      boolean unitRange,
      MissingCounts gaps,
      @Nullable Pool pool) {
    double share = gaps.share();
    return new Column(
        values, worst, best, unitRange, share, share == 0 ? null : gaps, pool, null, null, null);
  }

  /** The same values, with what only some methods need to know of them. */
  public Column with(
      @Nullable Declared range, double @Nullable [][] each, @Nullable Column byLabels) {
    return new Column(
        values, worst, best, unitRange, missingShare, gaps, pool, range, each, byLabels);
  }

  /** The same column, in which the tasks that are not usable have no value. */
  public Column keeping(IntPredicate usable) {
    double[] kept = new double[values.length];
    Arrays.setAll(kept, task -> usable.test(task) ? values[task] : Double.NaN);
    return new Column(
        kept, worst, best, unitRange, missingShare, gaps, pool, declared, trajectories, labelled);
  }

  /** The values that the term is known to lie within. */
  public Range range() {
    return declared != null ? declared.range() : unitRange ? Range.UNIT : Range.ALL;
  }

  /** A ratio of pooled counts, given the numerators of the trajectories that are not missing. */
  public static Column pooled(double[] numerators, Pool pool, MissingCounts gaps) {
    boolean unitRange = pool.kind() != Pool.Kind.MEAN;
    double[] values = numerators.clone();
    double[] worst = numerators.clone();
    double[] best = numerators.clone();
    for (int task = 0; task < values.length; task++) {
      if (gaps.missing()[task] > 0) {
        values[task] = gaps.lacking()[task] ? Double.NaN : values[task];
        worst[task] = unitRange ? worst[task] : Double.NEGATIVE_INFINITY;
        best[task] += gaps.missing()[task] * pool.kind().most();
      }
    }
    return of(values, worst, best, unitRange, gaps, pool);
  }

  /** The number of tasks for which some cell of one of a row's columns has no outcome at all. */
  public static int lacking(List<Column> columns) {
    return (int)
        IntStream.range(0, columns.get(0).values.length)
            .filter(task -> columns.stream().anyMatch(column -> column.lacks(task)))
            .count();
  }

  private boolean lacks(int task) {
    return gaps != null
        ? gaps.lacking()[task]
        : Double.isNaN(values[task]) || worst[task] != best[task];
  }

  /** The same column, with one array in place of three if nothing is missing. */
  public Column compact() {
    return isComplete()
        ? new Column(
            values,
            values,
            values,
            unitRange,
            missingShare,
            gaps,
            pool,
            declared,
            trajectories,
            labelled)
        : this;
  }

  boolean isComplete() {
    return Arrays.equals(values, worst) && Arrays.equals(values, best);
  }

  /** The column with its missing outcomes at one extreme. */
  Column filled(boolean highest) {
    double[] filled = highest ? best : worst;
    return new Column(
        filled,
        filled,
        filled,
        unitRange,
        0,
        null,
        pool == null ? null : pool.filled(counted().missing(), highest),
        declared,
        trajectories == null
            ? null
            : filled(trajectories, highest ? range().high() : range().low()),
        labelled == null ? null : labelled.filled(highest));
  }

  private double[][] filled(double[][] usable, double extreme) {
    if (gaps == null) {
      return usable;
    }
    double[][] all = new double[usable.length][];
    for (int task = 0; task < all.length; task++) {
      int planned = gaps.planned()[task];
      all[task] = Arrays.copyOf(usable[task], planned);
      Arrays.fill(all[task], planned - gaps.missing()[task], planned, extreme);
    }
    return all;
  }

  /** Only the tasks at these positions, in this order. */
  Column only(int[] tasks) {
    double[][] each = trajectories;
    return of(
            pick(values, tasks),
            pick(worst, tasks),
            pick(best, tasks),
            unitRange,
            counted().only(tasks),
            pool == null ? null : pool.only(tasks))
        .with(
            declared,
            each == null
                ? null
                : IntStream.of(tasks).mapToObj(task -> each[task]).toArray(double[][]::new),
            labelled == null ? null : labelled.only(tasks));
  }

  static double[] pick(double[] values, int[] positions) {
    return IntStream.of(positions).mapToDouble(position -> values[position]).toArray();
  }

  private MissingCounts counted() {
    if (gaps != null) {
      return gaps;
    }
    MissingCounts single = MissingCounts.empty(values.length);
    for (int task = 0; task < values.length; task++) {
      single.count(task, lacks(task) ? 0 : 1, lacks(task) ? 1 : 0);
    }
    return single;
  }
}
