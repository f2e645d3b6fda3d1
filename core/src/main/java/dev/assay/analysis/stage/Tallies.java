package dev.assay.analysis.stage;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.MissingCounts;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.MetricValues;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.run.Run;
import dev.assay.study.Metric;
import dev.assay.study.Prereg;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Range;
import dev.assay.study.estimate.Term;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums each metric over the trials of each task and cell, and builds each row's sample from those
 * sums.
 */
final class Tallies {
  private final Prereg prereg;
  private final List<String> metrics;
  private final boolean[] keepsValues;
  private final AlarmTallies alarms;
  private final Function<Metric, Range> ranges;
  private final Map<Cell, Map<String, Tally[]>> cells = new HashMap<>();

  Tallies(Run run, Layout layout) {
    this.prereg = run.prereg();
    this.ranges = metric -> layout.knownRanges().forIntervals(metric, run.lock().revisions());
    this.alarms = new AlarmTallies(prereg);
    this.metrics = List.copyOf(prereg.usedMetrics().keySet());
    Set<String> inQuantiles =
        prereg.hypotheses().stream()
            .flatMap(hypothesis -> hypothesis.terms().stream())
            .filter(term -> term.quantile() != null)
            .map(Term::metric)
            .collect(Collectors.toSet());
    this.keepsValues = new boolean[metrics.size()];
    for (int i = 0; i < keepsValues.length; i++) {
      String name = metrics.get(i);
      keepsValues[i] =
          inQuantiles.contains(name)
              || (prereg.metrics().containsKey(name) && prereg.metric(name).range() != null);
    }
  }

  /** The tallies of all of a run's outcomes. */
  static Tallies of(Run run, Layout layout) throws IOException {
    Tallies tallies = new Tallies(run, layout);
    Scores.forEach(run.store(), layout, tallies::add);
    return tallies;
  }

  void add(Outcome outcome) {
    alarms.add(outcome);
    Tally[] tallies =
        cells
            .computeIfAbsent(outcome.cell(), cell -> new HashMap<>())
            .computeIfAbsent(
                outcome.task(),
                task -> Stream.generate(Tally::new).limit(metrics.size()).toArray(Tally[]::new));
    for (int i = 0; i < tallies.length; i++) {
      tallies[i].add(outcome.values().get(metrics.get(i)), keepsValues[i]);
    }
  }

  /**
   * A row's sample.
   *
   * @param labelled the tallies of the labelled trajectories, with their labels for outcomes
   */
  StoredSample sample(PlannedRow row, @Nullable Tallies labelled) {
    List<TaskInfo> tasks = row.tasks().stream().map(TaskIndex.Member::task).toList();
    List<String> keys = tasks.stream().map(TaskInfo::key).toList();
    List<Term> terms = row.hypothesis().terms();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      if (term.scoresSignal()) {
        columns.add(alarms.column(row, i, keys));
        continue;
      }
      Metric metric = prereg.metric(term.metric());
      List<List<Tally>> tallies = tallies(term.metric(), row.cells().get(i), keys);
      Column own = column(metric, tallies);
      Column byLabels =
          labelled == null || !prereg.isLabelled(term)
              ? null
              : labelled.byLabels(term.metric(), row.cells().get(i), keys);
      Column.Declared declared =
          Stream.of(own, byLabels)
              .filter(Objects::nonNull)
              .map(Column::declared)
              .filter(range -> range != null && range.outside() != null)
              .findFirst()
              .orElse(own.declared());
      columns.add(
          own.with(
              declared,
              term.quantile() == null
                  ? null
                  : tallies.stream()
                      .map(task -> values(metric, task).toArray())
                      .toArray(double[][]::new),
              byLabels));
    }
    return new StoredSample(
        row.hypothesis().id(),
        row.stratum(),
        keys,
        clusters(tasks),
        columns,
        Column.lacking(columns),
        null,
        null);
  }

  /** Each task's cluster, or none if no task has one. A task with no cluster is one of its own. */
  static List<String> clusters(List<TaskInfo> tasks) {
    return tasks.stream().anyMatch(task -> task.cluster() != null)
        ? tasks.stream().map(TaskInfo::unit).toList()
        : List.of();
  }

  /** A column that has no value, even at the extremes, for the tasks that were never tallied. */
  private Column byLabels(String name, List<Layout.Source> sources, List<String> tasks) {
    Column column = column(prereg.metric(name), tallies(name, sources, tasks));
    for (int t = 0; t < tasks.size(); t++) {
      String task = tasks.get(t);
      if (cells.values().stream().noneMatch(cell -> cell.containsKey(task))) {
        column.values()[t] = Double.NaN;
        column.worst()[t] = Double.NaN;
        column.best()[t] = Double.NaN;
      }
    }
    return column;
  }

  /** One metric's value on each task: the mean over its cells of its value over their trials. */
  Column column(Metric metric, List<List<Tally>> tasks) {
    Range range = ranges.apply(metric);
    double failure = MetricValues.failure(metric, prereg.analysis().missing().rule());
    double[] values = new double[tasks.size()];
    double[] worst = new double[values.length];
    double[] best = new double[values.length];
    MissingCounts gaps = MissingCounts.empty(values.length);
    for (int t = 0; t < values.length; t++) {
      List<Tally> tallies = tasks.get(t);
      for (Tally tally : tallies) {
        values[t] += tally.value(metric, failure);
        worst[t] += tally.valueIfMissingWere(metric, range.low());
        best[t] += tally.valueIfMissingWere(metric, range.high());
        gaps.count(t, tally.scored(), tally.missing());
      }
      values[t] /= tallies.size();
      worst[t] /= tallies.size();
      best[t] /= tallies.size();
      gaps.lacking()[t] |= Double.isNaN(values[t]);
    }
    Column column = Column.of(values, worst, best, range.equals(Range.UNIT), gaps, null);
    if (metric.range() == null) {
      return column;
    }
    double slack = Estimate.TOLERANCE * range.width();
    Double outside =
        tasks.stream()
            .flatMapToDouble(task -> values(metric, task))
            .filter(value -> Math.abs(range.clip(value) - value) > slack)
            .boxed()
            .findFirst()
            .orElse(null);
    return column.with(new Column.Declared(range, outside), null, null);
  }

  /** The value of each of a task's usable trajectories, with those that were filled in last. */
  private DoubleStream values(Metric metric, List<Tally> task) {
    double failure = MetricValues.failure(metric, prereg.analysis().missing().rule());
    return DoubleStream.concat(
        task.stream().flatMapToDouble(Tally::scoredValues),
        task.stream().flatMapToDouble(tally -> tally.filledValues(failure)));
  }

  /** For each task, a metric's tally in each of some cells. */
  List<List<Tally>> tallies(String metric, List<Layout.Source> sources, List<String> tasks) {
    int position = metrics.indexOf(metric);
    List<Map<String, Tally[]>> own =
        sources.stream().map(source -> cells.getOrDefault(source.cell(), Map.of())).toList();
    List<List<Tally>> all = new ArrayList<>();
    for (String task : tasks) {
      List<Tally> tallies = new ArrayList<>(own.size());
      for (Map<String, Tally[]> cell : own) {
        Tally[] found = cell.get(task);
        tallies.add(found == null ? Tally.absent() : found[position]);
      }
      all.add(tallies.isEmpty() ? List.of(Tally.absent()) : tallies);
    }
    return all;
  }
}
