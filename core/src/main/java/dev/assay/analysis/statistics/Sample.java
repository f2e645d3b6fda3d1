package dev.assay.analysis.statistics;

import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Range;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Holds the per-task values from which one row's estimate is computed.
 *
 * @param tasks the distinct ids of every task of the row, dropped ones included. If the run may
 *     stop early, they are those that were run, in the order of running.
 * @param clusters each task's cluster, or empty when there are none
 * @param columns one for each of the estimate's terms
 * @param missingTasks the tasks that lack an outcome in some arm, whether dropped or counted
 */
public record Sample(
    Estimate estimate,
    List<String> tasks,
    List<String> clusters,
    List<Column> columns,
    int missingTasks) {
  public Sample {
    tasks = List.copyOf(tasks);
    clusters = List.copyOf(clusters);
    columns = List.copyOf(columns);
    int n = tasks.size();
    if (columns.size() != estimate.terms().size()) {
      throw new IllegalArgumentException(columns.size() + " columns for " + estimate.terms());
    }
    if ((!clusters.isEmpty() && clusters.size() != n)
        || columns.stream().anyMatch(column -> column.values().length != n)) {
      throw new IllegalArgumentException("a column or the clusters do not cover " + n + " tasks");
    }
  }

  /** The number of tasks that have a value in every column. */
  public int usedTasks() {
    return (int) IntStream.range(0, tasks.size()).filter(this::uses).count();
  }

  /**
   * The number of independent units, tasks or clusters, that count in every term's denominator, and
   * have labels if the row needs them.
   */
  public int effective() {
    return isLabelled() ? new PredictionPowered(this).labelled() : new Units(this).effective();
  }

  /** Whether reference labels are the truth of some term. */
  public boolean isLabelled() {
    return columns.stream().anyMatch(column -> column.labelled() != null);
  }

  /** The estimate's range, if it is a mean of bounded values. */
  public Optional<Range> boundedMean() {
    return estimate.boundedMean(ranges());
  }

  List<Range> ranges() {
    return columns.stream().map(Column::range).toList();
  }

  /** Each task's unit: its cluster, or else itself. */
  public List<String> units() {
    return clusters.isEmpty() ? tasks : clusters;
  }

  /** Any quantile of a term that is itself one; NaN when no task is used. */
  public double quantile(int term, double share) {
    Units units = new Units(this);
    return new Quantiles(units, term).of(share, Units.ones(units.count()));
  }

  /** The same tasks with other values. */
  public Sample with(List<Column> others) {
    return new Sample(estimate, tasks, clusters, others, missingTasks);
  }

  /** The share of trajectories with an error, for a term that must be read against it. */
  public OptionalDouble baseRate(int term) {
    Pool pool = columns.get(term).pool();
    return pool == null
        ? OptionalDouble.empty()
        : pool.scores().stream()
            .filter(scored -> uses(scored.task()))
            .mapToInt(scored -> scored.positive() ? 1 : 0)
            .average();
  }

  /** The sample as if these tasks had never been in the row. Keys that it lacks are ignored. */
  public Sample without(Set<String> left) {
    int[] kept =
        IntStream.range(0, tasks.size()).filter(task -> !left.contains(tasks.get(task))).toArray();
    List<String> keys = IntStream.of(kept).mapToObj(tasks::get).toList();
    List<String> units =
        clusters.isEmpty() ? keys : IntStream.of(kept).mapToObj(clusters::get).toList();
    List<Column> fewer = columns.stream().map(column -> column.only(kept)).toList();
    // A task with no cluster stands for its own, so a row that keeps only such tasks has none.
    return new Sample(
        estimate, keys, units.equals(keys) ? List.of() : units, fewer, Column.lacking(fewer));
  }

  /**
   * A new sample of this one's tasks: each list of positions becomes a unit, and may come again.
   */
  public Sample redrawn(List<List<Integer>> units) {
    int[] positions = units.stream().flatMap(List::stream).mapToInt(Integer::intValue).toArray();
    List<String> grouped =
        clusters.isEmpty()
            ? clusters
            : IntStream.range(0, units.size())
                .boxed()
                .flatMap(
                    unit -> Collections.nCopies(units.get(unit).size(), drawnId(unit)).stream())
                .toList();
    List<Column> drawn = columns.stream().map(column -> column.only(positions)).toList();
    return new Sample(
        estimate,
        IntStream.range(0, positions.length).mapToObj(Sample::drawnId).toList(),
        grouped,
        drawn,
        Column.lacking(drawn));
  }

  /** Ids that are in order already, and so cost nothing to sort. */
  public static String drawnId(int number) {
    return Integer.toString(1_000_000_000 + number);
  }

  /** The estimate on the tasks used, unless it is undefined. */
  public OptionalDouble value() {
    double value =
        isLabelled()
            ? new PredictionPowered(this).value()
            : estimate.evaluate(new Units(this).means());
    return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
  }

  /** Whether the task at a position has a value in every column. */
  public boolean uses(int task) {
    for (Column column : columns) {
      if (Double.isNaN(column.values()[task])) {
        return false;
      }
    }
    return true;
  }
}
