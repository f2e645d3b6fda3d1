package dev.assay.analysis.stage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.stage.Profile.Ratio;
import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.MissingCounts;
import dev.assay.analysis.statistics.Pool;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.signal.Alarm;
import dev.assay.study.Prereg;
import dev.assay.study.SignalMetric;
import dev.assay.study.estimate.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Collects each signal's alarms on each trajectory, and builds from them the per-task values of
 * terms that score a signal, such as its recall.
 */
final class AlarmTallies {
  private final Prereg prereg;

  /** By cell and task: each trial's alarms, by signal. */
  private final Map<Cell, Map<String, List<Map<String, Alarm>>>> cells = new HashMap<>();

  private final Set<String> arms = new HashSet<>();

  AlarmTallies(Prereg prereg) {
    this.prereg = prereg;
    prereg.hypotheses().stream()
        .flatMap(hypothesis -> hypothesis.terms().stream())
        .filter(Term::scoresSignal)
        .forEach(term -> arms.add(term.arm()));
  }

  void add(Outcome outcome) {
    if (arms.contains(outcome.cell().arm())) {
      cells
          .computeIfAbsent(outcome.cell(), cell -> new HashMap<>())
          .computeIfAbsent(outcome.task(), task -> new ArrayList<>(1))
          .add(outcome.alarms());
    }
  }

  /** The row's term at a position, pooled over trials and cells. */
  Column column(PlannedRow row, int position, List<String> tasks) {
    Term term = row.hypothesis().terms().get(position);
    SignalMetric metric = SignalMetric.of(term.metric());
    double[] numerators = new double[tasks.size()];
    double[] denominators = new double[tasks.size()];
    List<Pool.Scored> scores = new ArrayList<>();
    MissingCounts gaps = MissingCounts.empty(tasks.size());
    for (Layout.Source source : row.cells().get(position)) {
      Set<String> together = signalsOn(row, source);
      for (int task = 0; task < tasks.size(); task++) {
        // A task that a cell does not have counts as one missing trajectory.
        List<Map<String, Alarm>> trials =
            cells
                .getOrDefault(source.cell(), Map.of())
                .getOrDefault(tasks.get(task), List.of(Map.of()));
        List<Alarm> alarms =
            trials.stream()
                .filter(trial -> trial.keySet().containsAll(together))
                .map(trial -> requireNonNull(trial.get(term.signal())))
                .toList();
        gaps.count(task, alarms.size(), trials.size() - alarms.size());
        for (Alarm alarm : alarms) {
          Ratio counts = counts(metric, alarm, prereg);
          numerators[task] += counts.sum();
          denominators[task] += counts.count();
          if (metric == SignalMetric.AUPRC || metric == SignalMetric.ACCURACY) {
            scores.add(new Pool.Scored(task, alarm.peak(), alarm.firstError() != null));
          }
        }
      }
    }
    if (row.cells().get(position).isEmpty()) {
      IntStream.range(0, tasks.size()).forEach(task -> gaps.count(task, 0, 1));
    }
    return Column.pooled(numerators, new Pool(kind(metric), denominators, scores), gaps);
  }

  /** A trajectory that one of these lacks is missing for all, or they would not be matched. */
  private static Set<String> signalsOn(PlannedRow row, Layout.Source source) {
    List<Term> terms = row.hypothesis().terms();
    return IntStream.range(0, terms.size())
        .filter(i -> row.cells().get(i).contains(source))
        .mapToObj(i -> terms.get(i).signal())
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  /** What one trajectory adds to a ratio. */
  static Ratio counts(SignalMetric metric, Alarm alarm, Prereg prereg) {
    int window = requireNonNullElse(prereg.analysis().window(), Integer.MAX_VALUE);
    boolean fired = alarm.firstFiring() != null;
    boolean failed = alarm.firstError() != null;
    OptionalInt lead = alarm.lead();
    boolean hit = lead.isPresent() && lead.getAsInt() <= window;
    boolean falseAlarm = fired && !failed;
    return switch (metric) {
      case RECALL -> Ratio.share(hit, failed);
      case PRECISION -> Ratio.share(hit, hit || falseAlarm);
      case ALARM_PRECISION -> Ratio.share(hit, fired);
      // The harmonic mean of two ratios with one numerator is twice that, over both denominators.
      case F1 -> hit ? new Ratio(2, 2) : Ratio.share(false, failed || falseAlarm);
      case FALSE_POSITIVE_RATE -> Ratio.share(falseAlarm, !failed);
      case FIRE_RATE -> Ratio.share(fired, true);
      case LEAD -> new Ratio(lead.orElse(0), lead.isPresent() ? 1 : 0);
      case AUPRC -> Ratio.share(false, failed);
      case ACCURACY -> Ratio.share(hit || (!fired && !failed), true);
    };
  }

  private static Pool.Kind kind(SignalMetric metric) {
    return switch (metric) {
      case RECALL, PRECISION, ALARM_PRECISION, FALSE_POSITIVE_RATE, FIRE_RATE, ACCURACY ->
          Pool.Kind.PROPORTION;
      case F1 -> Pool.Kind.F1;
      case LEAD -> Pool.Kind.MEAN;
      case AUPRC -> Pool.Kind.RANKING;
    };
  }
}
