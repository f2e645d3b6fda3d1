package dev.assay.analysis.stage;

import static java.util.Objects.requireNonNull;

import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.MetricValues;
import dev.assay.run.Run;
import dev.assay.study.Prereg;
import dev.assay.study.Utility;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Averages the metrics that {@code utility} reads, for each cell that it compares: first over each
 * task's trials, and then over tasks.
 */
final class CellMeans {
  private final Prereg prereg;
  private final List<String> metrics;
  private final Map<Cell, Map<String, Trials>> cells = new HashMap<>();

  private final class Trials {
    private final double[] sums = new double[metrics.size()];
    private final int[] counted = new int[metrics.size()];
    private int planned;
    private int missing;
  }

  CellMeans(Run run, Utility utility, Layout layout) throws IOException {
    this.prereg = run.prereg();
    this.metrics = List.copyOf(utility.metrics().values());
    Scores.forEach(
        run.store(),
        layout,
        outcome -> {
          if (utility.includes(outcome.cell().arm())) {
            add(outcome);
          }
        });
  }

  private void add(Outcome outcome) {
    Trials trials =
        cells
            .computeIfAbsent(outcome.cell(), cell -> new HashMap<>())
            .computeIfAbsent(outcome.task(), task -> new Trials());
    boolean whole = true;
    for (int i = 0; i < metrics.size(); i++) {
      Double stored = outcome.values().get(metrics.get(i));
      whole &= stored != null && Double.isFinite(stored);
      double value = stored != null ? stored : failure(metrics.get(i));
      if (Double.isFinite(value)) {
        trials.sums[i] += value;
        trials.counted[i]++;
      }
    }
    trials.planned++;
    trials.missing += whole ? 0 : 1;
  }

  private double failure(String metric) {
    return MetricValues.failure(prereg.metric(metric), prereg.analysis().missing().rule());
  }

  /** Whether the cell has every metric on the task. */
  boolean has(Cell cell, String task) {
    Trials trials = of(cell).get(task);
    return trials != null && Arrays.stream(trials.counted).allMatch(count -> count > 0);
  }

  /** The share of the cell's trajectories that lack a metric. */
  double missingShare(Cell cell) {
    Collection<Trials> all = of(cell).values();
    return (double) all.stream().mapToLong(trials -> trials.missing).sum()
        / Math.max(1, all.stream().mapToLong(trials -> trials.planned).sum());
  }

  /** Over tasks that the cell {@link #has}, with equal weight. */
  double mean(Cell cell, String metric, List<String> tasks) {
    int position = metrics.indexOf(metric);
    double sum = 0;
    for (String task : tasks) {
      Trials trials = requireNonNull(of(cell).get(task));
      sum += trials.sums[position] / trials.counted[position];
    }
    return sum / tasks.size();
  }

  private Map<String, Trials> of(Cell cell) {
    return cells.getOrDefault(cell, Map.of());
  }
}
