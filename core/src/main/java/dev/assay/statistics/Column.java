package dev.assay.statistics;

/**
 * One term of an estimate, with an entry for each task. The arrays are not copied: leave them be.
 *
 * @param values each task's value; NaN when the task is to be dropped
 * @param worst each task's value if its missing trajectories had the lowest possible outcome;
 *     infinite when the metric has no range
 * @param best the same, for the highest possible outcome
 * @param unitRange whether the metric is known to lie in 0..1
 * @param missingShare the share of the arm's trajectories that are missing
 */
public record Column(
    double[] values, double[] worst, double[] best, boolean unitRange, double missingShare) {
  public Column {
    if (worst.length != values.length || best.length != values.length) {
      throw new IllegalArgumentException("values, worst and best differ in length");
    }
  }

  /** A column in which nothing is missing. */
  public static Column complete(double[] values, boolean unitRange) {
    return new Column(values, values, values, unitRange, 0);
  }
}
