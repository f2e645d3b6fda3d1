package dev.assay.governance;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.stage.ArmCounts;
import dev.assay.analysis.stage.ConstantValues;
import dev.assay.analysis.stage.HypothesisTable;
import dev.assay.analysis.stage.RankingAnalysis;
import dev.assay.analysis.stage.UtilityAnalysis;
import dev.assay.analysis.stage.Verdicts;
import dev.assay.io.yaml.Document;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.run.Run;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the last stage. It checks each row for leaked answer keys and unmatched comparisons, and
 * then writes the verdicts. A row that fails a check gets no verdict, and {@link RowValidity} may
 * deny one too.
 */
public final class Adjudication {
  private static final String FILE = Stage.VERDICT.file("findings.jsonl");

  private final Run run;
  private final HypothesisTable table;
  private final Matching matching;
  private final ServedModelCheck servedModels;
  private final Map<Cell, Finding> leaks;
  private final RowValidity validity;
  private final @Nullable ConstantValues values;
  private final Set<Finding> findings;

  private Adjudication(Run run) throws IOException {
    this.run = run;
    table = HypothesisTable.read(run);
    matching =
        new Matching(run.lockAsRun().spec(), run.prereg(), table.taskIndex().layout().cells());
    servedModels = new ServedModelCheck(run);
    leaks = leaks(run);
    findings = new LinkedHashSet<>(leaks.values());
    validity = new RowValidity(run.prereg(), table.taskIndex());
    values = run.attempt().isStrict() ? new ConstantValues(run.store(), table.taskIndex()) : null;
  }

  /** One row of a run, with what the checks need to know about the run. */
  record Row(
      PlannedRow row, Matching matching, ServedModelCheck servedModels, Map<Cell, Finding> leaks) {
    List<Finding> unmatched() {
      return Stream.concat(matching.check(row).stream(), servedModels.check(row).stream()).toList();
    }

    List<Finding> leaking() {
      return row.sources().stream()
          .map(source -> leaks.get(source.cell()))
          .filter(Objects::nonNull)
          .toList();
    }
  }

  public static void write(Run run) throws IOException {
    Adjudication all = new Adjudication(run);
    List<@Nullable String> faults = all.checkRows();
    run.store().writeLines(FILE, all.findings);
    UtilityAnalysis.write(run, all.table.tasksRun(), all::faultOfCells);
    RankingAnalysis.write(run, all.table.taskIndex(), all::faultOfPair);
    Verdicts.write(run, all.table, faults);
  }

  /** For each row that has an estimate, why it can have no verdict, or null. Nothing is written. */
  public static List<@Nullable String> faults(Run run) throws IOException {
    return new Adjudication(run).checkRows();
  }

  private List<@Nullable String> checkRows() throws IOException {
    List<@Nullable String> faults = new ArrayList<>();
    UnreadableReplies unreadable = new UnreadableReplies(run.store(), table.taskIndex().layout());
    for (PlannedRow row : table.estimated()) {
      List<Finding> against =
          Checks.findings(Checks.OF_A_ROW, new Row(row, matching, servedModels, leaks));
      String fault = fault(against);
      List<String> caveats = new ArrayList<>();
      for (RowValidity.Doubt doubt : doubts(row)) {
        if (fault == null && doubt.abstains()) {
          fault = doubt.sentence();
        } else {
          caveats.add(doubt.sentence());
        }
      }
      unreadable.gap(row, run.prereg()).ifPresent(caveats::add);
      faults.add(fault);
      table.addCaveats(row, caveats);
      // A dropped hypothesis cannot be fixed, so it loses its verdict but does not fail the run.
      if (!run.prereg().dropped().containsKey(row.hypothesis().id())) {
        findings.addAll(against);
      }
    }
    return faults;
  }

  private List<RowValidity.Doubt> doubts(PlannedRow row) {
    return values == null ? List.of() : validity.afterRun(row, values, servedModels);
  }

  private @Nullable String faultOfCells(Set<Cell> cells) {
    return fault(
        Stream.concat(
                leaks.keySet().stream().filter(cells::contains).map(leaks::get),
                servedModels.check(cells).stream())
            .toList());
  }

  /** The entries of a ranking may differ in any setting, but not in their tasks. */
  private @Nullable String faultOfPair(PlannedRow pair) {
    return Optional.ofNullable(
            faultOfCells(
                pair.sources().stream().map(Layout.Source::cell).collect(Collectors.toSet())))
        .or(
            () ->
                matching
                    .otherContent(pair)
                    .map(
                        task ->
                            "The content of "
                                + Problem.quote(task.shown())
                                + " is not the same in both."))
        .or(
            () ->
                doubts(pair).stream()
                    .filter(RowValidity.Doubt::abstains)
                    .map(RowValidity.Doubt::sentence)
                    .findFirst())
        .orElse(null);
  }

  /** What a finished run found. */
  public static List<Finding> findings(RunStore store) throws IOException {
    return store.lines(FILE, Finding.class);
  }

  private static Map<Cell, Finding> leaks(Run run) throws IOException {
    Map<Cell, Finding> leaks = new TreeMap<>();
    for (ArmCounts arm : ArmCounts.read(run.store())) {
      if (arm.leak() != null) {
        leaks.put(
            arm.cell(),
            new Finding(
                Document.child("/spec/arms", arm.cell().arm()),
                Code.LEAKAGE,
                "an answer key reached "
                    + arm.cell()
                    + ", first on "
                    + arm.leak()
                    + " Keep keys out of the arm, or declare it with 'privileged: REASON'."));
      }
    }
    return leaks;
  }

  private static @Nullable String fault(List<Finding> against) {
    return against.isEmpty()
        ? null
        : "Governance found fault ["
            + against.get(0).code().word()
            + "]: "
            + against.get(0).message();
  }
}
