package dev.assay.cli.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.stage.ArmCounts;
import dev.assay.analysis.stage.CallCounts;
import dev.assay.analysis.stage.HypothesisTable;
import dev.assay.analysis.stage.ReadAnswer;
import dev.assay.analysis.stage.TurnsCsv;
import dev.assay.analysis.statistics.Sample;
import dev.assay.cli.report.Html;
import dev.assay.cli.workflow.StoredRun;
import dev.assay.execution.grading.GradedExamples;
import dev.assay.governance.RunIntegrity;
import dev.assay.outcome.Layout;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.recorded.Recorded;
import dev.assay.run.Manifest;
import dev.assay.run.Parallel;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import dev.assay.study.Columns;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run that the viewer shows, with what has been read of it so far. */
final class OpenRun {
  private static final int MOST_SEARCHES = 4;

  final String name;
  final Path folder;
  final Manifest manifest;
  final Run run;
  final RunStore store;

  private final ExecutorService background;
  private final Map<String, Scan> faults = new LinkedHashMap<>();
  private final Map<String, Scan> searches = new LinkedHashMap<>();
  private final Map<String, String> errors = new HashMap<>();
  private @Nullable List<RowTasks> rows;
  private @Nullable List<Problem> tampering;

  OpenRun(String name, Path folder, StoredRun stored, ExecutorService background)
      throws IOException {
    this.name = name;
    this.folder = folder;
    this.manifest = stored.manifest();
    this.run = stored.run();
    this.store = stored.store();
    this.background = background;
  }

  Url url() {
    return Url.of("runs", name);
  }

  List<Html> trail() {
    return List.of(Frame.link(url(), name));
  }

  boolean isFinished() {
    return manifest.finished() != null;
  }

  /** Every page that shows an outcome passes through this. */
  void requireOpen() throws IOException {
    if (!isFinished() && !manifest.pilot()) {
      throw new Response.Refused(
          403,
          "This run has not finished, so its outcomes stay hidden. Seeing them now could sway what"
              + " you do next.");
    }
    if (!store.exists(Stage.TASKS.hypotheses())) {
      throw new Response.Refused(404, "This pilot has no tasks yet. Try again in a moment.");
    }
  }

  List<Line> lines() throws IOException {
    requireOpen();
    return HypothesesCsv.read(store, RunFolder.HYPOTHESES);
  }

  /** The rows that have an estimate. */
  synchronized List<RowTasks> rows() throws IOException {
    requireOpen();
    if (rows == null) {
      HypothesisTable table = HypothesisTable.read(run);
      List<PlannedRow> planned = table.estimated();
      List<Sample> samples = isFinished() ? table.samples() : List.of();
      rows =
          IntStream.range(0, planned.size())
              .mapToObj(
                  i -> new RowTasks(planned.get(i), samples.isEmpty() ? null : samples.get(i)))
              .toList();
    }
    return rows;
  }

  RowTasks row(Url url) throws IOException {
    return rows().stream()
        .filter(
            row ->
                url.get("row").isEmpty()
                    || (row.planned().hypothesis().id().equals(url.get("row"))
                        && row.planned().stratum().equals(url.get("stratum"))))
        .findFirst()
        .orElseThrow(() -> Response.notFound("row " + Problem.quote(url.get("row"))));
  }

  /**
   * The scans for errors, truncated replies and unreadable answers, by those words. The run's own
   * counts spare most of them.
   */
  synchronized Map<String, Scan> faults() throws IOException {
    if (faults.isEmpty() && isFinished()) {
      Layout layout = Layout.read(store);
      faults.put(
          "error",
          new Scan(
              background,
              scan -> {
                if (ArmCounts.read(store).stream().anyMatch(arm -> arm.errored() > 0)) {
                  TurnsCsv.forEachWith(
                      store, layout, Columns.ERROR, (task, cell) -> scan.note(task, cell, true));
                }
              }));
      faults.put(
          "truncated",
          new Scan(
              background,
              scan -> {
                if (CallCounts.read(store).stream().anyMatch(calls -> calls.truncated() > 0)) {
                  TurnsCsv.forEachWith(
                      store,
                      layout,
                      Measures.TRUNCATED,
                      (task, cell) -> scan.note(task, cell, true));
                }
              }));
      faults.put(
          "unreadable",
          new Scan(
              background,
              scan -> {
                if (ReadAnswer.anyUnreadable(store)) {
                  ReadAnswer.forEach(
                      store,
                      layout.batches(),
                      answer -> scan.note(answer.task(), answer.cell(), answer.answer() == null));
                }
              }));
    }
    return faults;
  }

  /** The scan for a text in any message, whatever its case. */
  synchronized Scan search(String text) {
    String wanted = text.toLowerCase(Locale.ROOT);
    Scan known = searches.get(wanted);
    if (known != null) {
      return known;
    }
    Predicate<String> holds = said -> said.toLowerCase(Locale.ROOT).contains(wanted);
    Scan search =
        new Scan(
            background,
            scan -> {
              if (run.spec().isRecorded()) {
                Recorded.forEachRecord(
                    run,
                    shown ->
                        scan.note(
                            shown.task(),
                            shown.cell(),
                            LogRecords.texts(shown.record()).anyMatch(holds)));
                return;
              }
              GradedExamples stored = new GradedExamples(run);
              Parallel.forEach(
                  IntStream.range(0, Layout.read(store).batches()).boxed().toList(),
                  batch ->
                      stored.forEach(
                          batch,
                          each ->
                              scan.note(
                                  each.task(),
                                  each.cell(),
                                  Conversation.texts(each.transcript()).anyMatch(holds))));
            });
    searches.put(wanted, search);
    if (searches.size() > MOST_SEARCHES) {
      requireNonNull(searches.remove(searches.keySet().iterator().next())).cancel();
    }
    return search;
  }

  /**
   * How often each error has ended a conversation so far. Each call reads a bounded number of new
   * files.
   */
  synchronized Map<String, Long> errors(int mostFiles) throws IOException {
    for (String file :
        store.list(Trajectory.FOLDER).stream()
            .filter(path -> path.endsWith(".json") && !errors.containsKey(path))
            .limit(mostFiles)
            .toList()) {
      errors.put(
          file, requireNonNullElse(store.read(file, Trajectory.class).transcript().error(), ""));
    }
    return errors.values().stream()
        .filter(error -> !error.isEmpty())
        .collect(Collectors.groupingBy(error -> error, TreeMap::new, Collectors.counting()));
  }

  /** How a finished run's files differ from their digests. */
  List<Problem> tampering() throws IOException {
    if (tampering == null) {
      try {
        RunIntegrity.check(store, RunFolder.ledger(store));
        tampering = List.of();
      } catch (Refusal refusal) {
        tampering = refusal.problems();
      }
    }
    return tampering;
  }

  synchronized void cancel() {
    Stream.concat(faults.values().stream(), searches.values().stream()).forEach(Scan::cancel);
  }
}
