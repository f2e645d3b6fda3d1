package dev.assay.analysis.stage;

import dev.assay.outcome.Cell;
import dev.assay.outcome.Trace;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import dev.assay.signal.Alarm;
import dev.assay.study.Columns;
import dev.assay.study.Prereg;
import dev.assay.study.SignalMetric;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Holds one cell's accuracy on each turn and each signal's metrics on that cell, for the report.
 * Like {@link Incidence}, it leaves out negative controls and trajectories that ended in an error.
 *
 * @param byTurn the mean of {@code correct}, on at most the first {@link #MOST_TURNS} graded turns
 * @param signals by signal, the metrics that the report draws on
 */
public record Profile(
    Cell cell,
    SortedMap<Integer, Ratio> byTurn,
    SortedMap<String, SortedMap<SignalMetric, Ratio>> signals) {
  public static final int MOST_TURNS = 200;
  private static final String FILE = Stage.SCORES.file("profiles.jsonl");

  /** An audit compares the file's bytes, so a metric added here would fail every older run. */
  private static final Set<SignalMetric> STORED =
      EnumSet.range(SignalMetric.RECALL, SignalMetric.LEAD);

  /** A sum, and the count that it is divided by. */
  public record Ratio(double sum, double count) {
    static Ratio share(boolean counted, boolean among) {
      return new Ratio(counted ? 1 : 0, among ? 1 : 0);
    }

    public Ratio plus(Ratio other) {
      return new Ratio(sum + other.sum, count + other.count);
    }
  }

  public static List<Profile> read(RunStore store) throws IOException {
    return store.lines(FILE, Profile.class);
  }

  /** Takes an outcome for each trace. */
  static void writePart(Run run, int batch, List<Trace> traces, List<Outcome> outcomes)
      throws IOException {
    SortedMap<Cell, Profile> sums = new TreeMap<>();
    for (int i = 0; i < traces.size(); i++) {
      Trace trace = traces.get(i);
      if (trace.error() == null && !trace.task().isControl()) {
        Profile sum = sums.computeIfAbsent(trace.cell(), Profile::empty);
        sum.addTurns(trace);
        outcomes
            .get(i)
            .alarms()
            .forEach((signal, alarm) -> sum.addAlarm(signal, alarm, run.prereg()));
      }
    }
    run.store().writeLines(part(batch), sums.values());
  }

  static void join(RunStore store, int batches) throws IOException {
    SortedMap<Cell, Profile> sums = new TreeMap<>();
    for (int batch = 0; batch < batches; batch++) {
      for (Profile more : store.lines(part(batch), Profile.class)) {
        Profile sum = sums.computeIfAbsent(more.cell, Profile::empty);
        more.byTurn.forEach(sum::addTurn);
        more.signals.forEach(
            (signal, metrics) ->
                metrics.forEach((metric, ratio) -> sum.addSignal(signal, metric, ratio)));
      }
    }
    store.writeLines(FILE, sums.values());
  }

  private static Profile empty(Cell cell) {
    return new Profile(cell, new TreeMap<>(), new TreeMap<>());
  }

  private void addTurns(Trace trace) {
    // A grade of the whole trajectory stands on its last turn, and says nothing of that turn.
    double[] correct =
        trace.whole().contains(Columns.CORRECT) ? null : trace.measures().get(Columns.CORRECT);
    for (int i = 0; correct != null && i < correct.length; i++) {
      if (!Double.isNaN(correct[i])
          && trace.turns()[i] != Trace.WHOLE
          && trace.value(Columns.GRADED, i) != 0) {
        addTurn(trace.turns()[i], new Ratio(correct[i], 1));
      }
    }
  }

  private void addTurn(int turn, Ratio more) {
    byTurn.merge(turn, more, Ratio::plus);
    if (byTurn.size() > MOST_TURNS) {
      byTurn.remove(byTurn.lastKey());
    }
  }

  private void addAlarm(String signal, Alarm alarm, Prereg prereg) {
    for (SignalMetric metric : STORED) {
      addSignal(signal, metric, AlarmTallies.counts(metric, alarm, prereg));
    }
  }

  private void addSignal(String signal, SignalMetric metric, Ratio more) {
    signals.computeIfAbsent(signal, name -> new TreeMap<>()).merge(metric, more, Ratio::plus);
  }

  private static String part(int batch) {
    return RunFolder.PARTS + "/profiles-" + batch + ".jsonl";
  }
}
