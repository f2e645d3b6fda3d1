package dev.assay.analysis.stage;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.MethodInputs;
import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.row.RankingLine;
import dev.assay.analysis.statistics.Bootstrap;
import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.Sample;
import dev.assay.analysis.verdict.Adjudicator;
import dev.assay.analysis.verdict.Case;
import dev.assay.analysis.verdict.Figures;
import dev.assay.analysis.verdict.Ruling;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.run.Run;
import dev.assay.study.Analysis;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prediction;
import dev.assay.study.Ranking;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks a run's arms or models, and writes {@code ranking.csv}. Every pair is judged at an equal
 * share of alpha, so that all the intervals and ranks hold together.
 */
public final class RankingAnalysis {
  private final Run run;
  private final Ranking ranking;
  private final List<TaskIndex.Member> members;
  private final Hypothesis difference;

  /** The best first, and then by name. */
  private final List<Entry> entries = new ArrayList<>();

  private final Sample common;

  private record Entry(
      String name, List<Layout.Source> cells, Column column, @Nullable BigDecimal mean) {}

  private RankingAnalysis(Run run, Ranking ranking, TaskIndex index) throws IOException {
    this.run = run;
    this.ranking = ranking;
    this.members = index.tasks().stream().filter(member -> !member.task().isControl()).toList();
    this.difference =
        Hypothesis.of(
            "ranking",
            "%1$s(entry) - %1$s(versus)".formatted(ranking.metric()),
            new Prediction(0.0, null, null));
    List<TaskInfo> tasks = members.stream().map(TaskIndex.Member::task).toList();
    List<String> keys = tasks.stream().map(TaskInfo::key).toList();
    Tallies tallies = Tallies.of(run, index.layout());
    SortedMap<String, List<Layout.Source>> cells = MethodInputs.entries(ranking, index.layout());
    List<Column> columns =
        cells.values().stream()
            .map(
                own ->
                    tallies.column(
                        run.prereg().metric(ranking.metric()),
                        tallies.tallies(ranking.metric(), own, keys)))
            .toList();
    BitSet unusable = new BitSet();
    columns.forEach(
        column ->
            IntStream.range(0, keys.size())
                .filter(task -> Double.isNaN(column.values()[task]))
                .forEach(unusable::set));
    cells.forEach(
        (name, own) -> {
          Column column = columns.get(entries.size()).keeping(task -> !unusable.get(task));
          entries.add(new Entry(name, own, column, mean(column)));
        });
    entries.sort(Comparator.comparingDouble(this::merit).reversed());
    this.common =
        new Sample(
            difference.parsed(),
            keys,
            Tallies.clusters(tasks),
            List.of(entries.get(0).column, entries.get(1).column),
            Column.lacking(columns));
  }

  /**
   * Writes the ranking, if one is registered.
   *
   * @param faults says why governance denies a pair its figures, or gives null
   */
  public static void write(Run run, TaskIndex index, Function<PlannedRow, @Nullable String> faults)
      throws IOException {
    Ranking ranking = run.prereg().ranking();
    if (ranking != null) {
      RankingAnalysis analysis = new RankingAnalysis(run, ranking, index);
      List<RankingLine> pairs = analysis.pairs(faults);
      RankingLine.TABLE.write(
          run.store(),
          Stream.concat(
                  analysis.entries.stream().map(entry -> analysis.line(entry, pairs)),
                  pairs.stream())
              .toList());
    }
  }

  private static @Nullable BigDecimal mean(Column column) {
    double sum = 0;
    int count = 0;
    for (double value : column.values()) {
      if (!Double.isNaN(value)) {
        sum += value;
        count++;
      }
    }
    return Double.isFinite(sum / count) ? Figures.round(sum / count) : null;
  }

  private double merit(Entry entry) {
    return entry.mean == null ? 0 : ranking.direction() * entry.mean.doubleValue() + 0.0;
  }

  private List<RankingLine> pairs(Function<PlannedRow, @Nullable String> faults) {
    List<List<Entry>> pairs = new ArrayList<>();
    List<Case> cases = new ArrayList<>();
    // With no prediction the interval is the same, and no p-value is searched for.
    Hypothesis reported =
        Hypothesis.of(difference.id(), requireNonNull(difference.estimate()), null);
    for (int i = 0; i < entries.size(); i++) {
      for (Entry versus : entries.subList(i + 1, entries.size())) {
        Entry entry = entries.get(i);
        pairs.add(List.of(entry, versus));
        cases.add(
            new Case(
                reported,
                common.with(List.of(entry.column, versus.column)),
                faults.apply(
                    new PlannedRow(
                        difference,
                        "/prereg/ranking",
                        "",
                        List.of(entry.cells, versus.cells),
                        members))));
      }
    }
    Analysis all = run.prereg().analysis().atOneLook();
    Iterator<Ruling> rulings =
        Adjudicator.rule(
                all.alone(all.alpha() / pairs.size(), all.resamples()),
                List.of(reported),
                cases,
                samples -> new Bootstrap(samples, run.spec().seed(), 0, all.resamples()))
            .rows()
            .iterator();
    int tasks = common.usedTasks();
    List<RankingLine> lines = new ArrayList<>();
    for (List<Entry> pair : pairs) {
      Ruling ruling = rulings.next();
      Figures figures = ruling.figures();
      String entry = pair.get(0).name;
      String versus = pair.get(1).name;
      lines.add(
          figures == null
              ? new RankingLine(
                  entry,
                  versus,
                  null,
                  null,
                  null,
                  null,
                  "",
                  tasks,
                  null,
                  null,
                  null,
                  ruling.reason())
              : new RankingLine(
                  entry,
                  versus,
                  figures.value(),
                  figures.low(),
                  figures.high(),
                  figures.level(),
                  figures.method(),
                  tasks,
                  null,
                  null,
                  null,
                  ""));
    }
    return lines;
  }

  private RankingLine line(Entry entry, List<RankingLine> pairs) {
    int better = 0;
    int worse = 0;
    for (RankingLine pair : pairs) {
      int side = pair.entry().equals(entry.name) ? 1 : pair.versus().equals(entry.name) ? -1 : 0;
      int shown = side * ranking.direction() * sign(pair);
      better += shown < 0 ? 1 : 0;
      worse += shown > 0 ? 1 : 0;
    }
    int ahead = (int) entries.stream().filter(other -> merit(other) > merit(entry)).count();
    return new RankingLine(
        entry.name,
        "",
        entry.mean,
        null,
        null,
        null,
        "",
        common.usedTasks(),
        entry.mean == null ? null : 1 + ahead,
        1 + better,
        entries.size() - worse,
        run.lock().changedLate("ranking")
            ? "The ranking was added or changed after outcomes existed."
            : "");
  }

  /** 1 or -1 for an interval wholly above or below zero, and otherwise 0. */
  private static int sign(RankingLine pair) {
    BigDecimal low = pair.ciLow();
    BigDecimal high = pair.ciHigh();
    return low != null && high != null && low.signum() == high.signum() ? low.signum() : 0;
  }
}
