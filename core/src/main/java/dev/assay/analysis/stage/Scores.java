package dev.assay.analysis.stage;

import dev.assay.analysis.statistics.Sample;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.Trace;
import dev.assay.run.Run;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import dev.assay.signal.Signals;
import dev.assay.signal.spi.Signal;
import dev.assay.study.Metric;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Runs the part of the third stage that all kinds of study share. It computes metrics from traces,
 * and gathers them into each row's sample of per-task values.
 */
public final class Scores {
  private Scores() {}

  /** Stores one batch's turns, and computes each trajectory's metrics. */
  public static void write(Run run, int batch, List<Trace> traces) throws IOException {
    List<Trace> sorted = traces.stream().sorted(Trace.ORDER).toList();
    TurnsCsv.writePart(run.store(), Layout.read(run.store()), batch, sorted);
    Incidence.writePart(run.store(), batch, sorted);
    Map<String, Metric> metrics = run.prereg().usedMetrics();
    Map<String, Signal> signals = Signals.used(run.spec(), run.prereg());
    List<Outcome> outcomes =
        sorted.stream().map(trace -> Outcome.of(trace, metrics, signals)).toList();
    run.store().writeLines(outcomes(batch), outcomes);
    Profile.writePart(run, batch, sorted, outcomes);
  }

  /** Joins the tables that each batch wrote a part of, once every batch is scored. */
  public static void joinTables(Run run) throws IOException {
    Layout layout = Layout.read(run.store());
    TurnsCsv.join(run.store(), layout);
    Incidence.join(run.store(), layout.batches());
    Profile.join(run.store(), layout.batches());
    if (!run.spec().isRecorded()) {
      CallCounts.join(run.store(), layout.batches());
      ReadAnswer.writeCounts(run.store(), layout.batches());
    }
  }

  /**
   * Stores each row's sample of per-task values, once every batch is scored. If reference labels
   * are needed and not complete, it stops the run instead.
   */
  public static void gather(Run run) throws IOException {
    HypothesisTable table = HypothesisTable.read(run);
    Layout layout = table.taskIndex().layout();
    Tallies tallies = new Tallies(run, layout);
    SortedMap<Cell, ArmCounts> counts = new TreeMap<>();
    forEach(
        run.store(),
        layout,
        outcome -> {
          tallies.add(outcome);
          counts.merge(outcome.cell(), ArmCounts.of(outcome), ArmCounts::plus);
        });
    run.store().writeLines(ArmCounts.FILE, counts.values());
    Optional<ReferenceLabels> labels = ReferenceLabels.of(run, table.taskIndex());
    if (labels.isPresent() && labels.get().ask()) {
      table.publishPending("The reference labels are not complete.");
      return;
    }
    Tallies labelled = labels.map(ReferenceLabels::tallies).orElse(null);
    List<Sample> samples =
        StoredSample.write(run, table.estimated(), row -> tallies.sample(row, labelled));
    table.write(Stage.SCORES, table.counted(samples, "The tasks have not been resampled."));
  }

  static void forEach(RunStore store, Layout layout, Consumer<Outcome> action) throws IOException {
    for (int batch = 0; batch < layout.batches(); batch++) {
      store.forEach(outcomes(batch), Outcome.class, action);
    }
  }

  static String outcomes(int batch) {
    return Stage.SCORES.part("outcomes", batch);
  }
}
