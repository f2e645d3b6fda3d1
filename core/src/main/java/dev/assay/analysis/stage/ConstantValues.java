package dev.assay.analysis.stage;

import static java.util.Objects.requireNonNull;

import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.run.RunStore;
import dev.assay.study.estimate.Estimate;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * Tells whether a metric had the same value on every trajectory of some cells and tasks. It streams
 * the outcomes once, and keeps one number for each task, cell and metric.
 */
public final class ConstantValues {
  private static final double VARIED = Double.POSITIVE_INFINITY;

  private final Map<String, Integer> positions = new HashMap<>();

  /** By cell and metric, each task's only value: NaN if it has none, VARIED if it has several. */
  private final Map<Cell, Map<String, double[]>> values = new HashMap<>();

  public ConstantValues(RunStore store, TaskIndex taskIndex) throws IOException {
    taskIndex.tasks().forEach(member -> positions.put(member.task().key(), positions.size()));
    Scores.forEach(store, taskIndex.layout(), this::add);
  }

  private void add(Outcome outcome) {
    int task = requireNonNull(positions.get(outcome.task()));
    Map<String, double[]> own = values.computeIfAbsent(outcome.cell(), cell -> new HashMap<>());
    outcome
        .values()
        .forEach(
            (metric, value) -> {
              double[] column = own.computeIfAbsent(metric, key -> emptyColumn());
              column[task] = merge(column[task], value);
            });
  }

  private double[] emptyColumn() {
    double[] column = new double[positions.size()];
    Arrays.fill(column, Double.NaN);
    return column;
  }

  private static double merge(double a, double b) {
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return Double.isNaN(a) ? b : a;
    }
    return Math.abs(a - b) <= Estimate.TOLERANCE ? a : VARIED;
  }

  /** The one value that the metric had, leaving out the trajectories that are missing. */
  public OptionalDouble of(String metric, List<Layout.Source> cells, List<TaskIndex.Member> tasks) {
    double only = Double.NaN;
    for (Layout.Source source : cells) {
      double[] column = values.getOrDefault(source.cell(), Map.of()).get(metric);
      for (int i = 0; column != null && i < tasks.size() && !Double.isInfinite(only); i++) {
        only = merge(only, column[requireNonNull(positions.get(tasks.get(i).task().key()))]);
      }
    }
    return Double.isFinite(only) ? OptionalDouble.of(only) : OptionalDouble.empty();
  }
}
