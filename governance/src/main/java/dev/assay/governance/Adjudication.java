package dev.assay.governance;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.stage.ArmCounts;
import dev.assay.analysis.stage.ConstantValues;
import dev.assay.analysis.stage.HypothesisTable;
import dev.assay.analysis.stage.UtilityAnalysis;
import dev.assay.analysis.stage.Verdicts;
import dev.assay.io.yaml.Document;
import dev.assay.outcome.Cell;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.run.Run;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the last stage. It checks each row for leaked answer keys and unmatched comparisons, and
 * then writes the verdicts. A row that fails a check gets no verdict, and {@link RowValidity} may
 * deny one too.
 */
public final class Adjudication {
  private static final String FILE = Stage.VERDICT.file("findings.jsonl");

  private Adjudication() {}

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
    HypothesisTable table = HypothesisTable.read(run);
    Matching matching =
        new Matching(run.lockAsRun().spec(), run.prereg(), table.taskIndex().layout().cells());
    ServedModelCheck servedModels = new ServedModelCheck(run);
    Map<Cell, Finding> leaks = leaks(run);
    Set<Finding> findings = new LinkedHashSet<>(leaks.values());
    List<@Nullable String> faults = new ArrayList<>();
    RowValidity validity = new RowValidity(run.prereg(), table.taskIndex());
    ConstantValues values =
        run.attempt().isStrict() ? new ConstantValues(run.store(), table.taskIndex()) : null;
    UnreadableReplies unreadable = new UnreadableReplies(run.store(), table.taskIndex().layout());
    for (PlannedRow row : table.estimated()) {
      List<Finding> against =
          Checks.findings(Checks.OF_A_ROW, new Row(row, matching, servedModels, leaks));
      String fault = fault(against);
      List<String> caveats = new ArrayList<>();
      for (RowValidity.Doubt doubt :
          values == null
              ? List.<RowValidity.Doubt>of()
              : validity.afterRun(row, values, servedModels)) {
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
    run.store().writeLines(FILE, findings);
    UtilityAnalysis.write(
        run,
        table.taskIndex(),
        cells ->
            fault(
                Stream.concat(
                        leaks.keySet().stream().filter(cells::contains).map(leaks::get),
                        servedModels.check(cells).stream())
                    .toList()));
    Verdicts.write(run, table, faults);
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
