package dev.assay.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.analysis.pricing.UtilityTables;
import dev.assay.analysis.row.Agreement;
import dev.assay.analysis.row.EarlierVerdict;
import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.RankingLine;
import dev.assay.analysis.row.TermMean;
import dev.assay.analysis.sensitivity.LeftOut;
import dev.assay.analysis.stage.ArmCounts;
import dev.assay.analysis.stage.CallCounts;
import dev.assay.analysis.stage.Incidence;
import dev.assay.analysis.standing.BuildVerdict;
import dev.assay.execution.arms.Cues;
import dev.assay.family.evidence.BaselineSummary;
import dev.assay.io.json.Json;
import dev.assay.ledger.Build;
import dev.assay.outcome.Layout;
import dev.assay.outcome.Window;
import dev.assay.problem.Problem;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a finished run's results, and formats them for the terminal and for {@code --format json}.
 */
record RunSummary(
    Run run,
    String digest,
    List<Line> lines,
    List<EarlierVerdict> earlier,
    List<BuildVerdict> builds,
    List<ArmCounts> arms,
    List<CallCounts> calls,
    Layout layout,
    List<Incidence> incidence,
    List<Cues.Threshold> thresholds,
    UtilityTables utility,
    List<LeftOut> sensitivity,
    List<String> ablation,
    @Nullable Window stop,
    List<RankingLine> ranking,
    List<Agreement> agreement,
    List<TermMean> means) {

  static RunSummary of(Run run, String digest) throws IOException {
    RunStore store = run.store();
    List<Line> lines = HypothesesCsv.read(store, RunFolder.HYPOTHESES);
    return new RunSummary(
        run,
        digest,
        lines,
        EarlierVerdict.of(run, lines),
        BuildVerdict.of(run, lines),
        ArmCounts.read(store),
        CallCounts.read(store),
        Layout.read(store),
        Incidence.read(store),
        Cues.thresholds(store),
        UtilityTables.read(store),
        LeftOut.TABLE.read(store),
        BaselineSummary.lines(store),
        Window.read(run).orElse(null),
        RankingLine.TABLE.read(store),
        Agreement.TABLE.read(store),
        TermMean.TABLE.read(store));
  }

  /** What the user should know that is not a result. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    Build build = run.attempt().build();
    if (build != null && build.baseline() != null) {
      notes.add(
          "The baseline was copied from an earlier build's run. The totals count its calls, which"
              + " were not made again.");
    }
    if (!layout.skipped().isEmpty()) {
      long rows = layout.skipped().values().stream().mapToLong(Long::longValue).sum();
      notes.add(
          "Skipped "
              + rows
              + " rows of arms that the spec does not list: "
              + Problem.printable(String.join(", ", layout.skipped().keySet())));
    }
    arms.forEach(
        arm ->
            arm.unevaluated()
                .forEach(
                    (signal, count) ->
                        notes.add(
                            Problem.printable(
                                "The signal "
                                    + signal
                                    + " was never evaluated on "
                                    + count
                                    + " of the "
                                    + arm.trajectories()
                                    + " trajectories of "
                                    + arm.cell()
                                    + ", so it is silent on them."))));
    return notes;
  }

  String text() {

    StringBuilder text =
        new StringBuilder(
            run.spec().study()
                + ": "
                + Problem.printable(run.prereg().question()).strip()
                + "\n\n");
    text.append(VerdictTable.text(lines, run.prereg()))
        .append('\n')
        .append(MethodsText.means(means))
        .append(MethodsText.stop(stop))
        .append(VerdictTable.earlier(earlier))
        .append(TrendTable.of(builds, VerdictTable::aligned))
        .append(MethodsText.ranking(ranking, run.prereg()))
        .append(MethodsText.agreement(agreement))
        .append(IncidenceTable.text(run.spec(), incidence, thresholds))
        .append(UtilityText.text(utility))
        .append(SensitivityText.text(sensitivity));
    ablation.forEach(line -> text.append(Problem.printable(line)).append('\n'));
    if (lines.stream().anyMatch(line -> line.get(Field.EVIDENCE).equals("simulated"))) {
      text.append(
          "SIMULATED: these figures come from a simulated model, and say nothing about a real"
              + " one.\n");
    }
    if (arms.stream().anyMatch(arm -> arm.errored() > 0)) {
      arms.forEach(
          arm ->
              text.append(
                      Problem.printable(
                          arm.cell()
                              + ": "
                              + arm.trajectories()
                              + " planned, "
                              + (arm.trajectories() - arm.errored())
                              + " scored, "
                              + arm.errored()
                              + " errored"))
                  .append(firstError(arm.error()))
                  .append('\n'));
    }
    return text
        + CallsText.made(run.spec(), calls)
        + "Results: "
        + run.store().shown(RunFolder.HYPOTHESES)
        + "\nReport: "
        + run.store().shown(RunFolder.REPORT)
        + "\nRun digest: "
        + digest;
  }

  /**
   * A short error goes on its arm's line. Any other, such as a traceback, is shown whole below it.
   */
  private static String firstError(@Nullable String error) {
    if (error == null) {
      return "";
    }
    String quoted = Problem.quote(error);
    return quoted.contains(error)
        ? ", the first with " + quoted
        : error
            .lines()
            .map(line -> "\n    " + Problem.printable(line))
            .collect(Collectors.joining("", ", the first with:", ""));
  }

  ObjectNode json() {

    ObjectNode json =
        Json.object()
            .put("study", run.spec().study())
            .put("folder", run.store().shown(""))
            .put("report", run.store().shown(RunFolder.REPORT))
            .put("lock_sha256", run.lock().sha256())
            .put("run_sha256", digest);
    json.set("arms", Json.tree(arms));
    json.set("incidence", Json.tree(incidence));
    json.set("thresholds", Json.tree(thresholds));
    if (run.prereg().utility() != null) {
      json.set("utility", Json.tree(utility));
    }
    if (run.prereg().sensitivity() != null) {
      json.set("sensitivity", Json.tree(sensitivity));
    }
    if (stop != null) {
      json.putObject("stopping").put("run", stop.to()).put("planned", stop.planned());
    }
    if (!builds.isEmpty()) {
      json.put("build", builds.get(0).build()).set("builds", Json.tree(builds));
    }
    new TreeMap<>(
            Map.of(
                "ablation",
                ablation,
                "earlier_verdicts",
                earlier,
                "ranking",
                ranking,
                "agreement",
                agreement,
                "means",
                means))
        .forEach(
            (name, values) -> {
              if (!values.isEmpty()) {
                json.set(name, Json.tree(values));
              }
            });
    json.set("calls", Json.tree(calls));
    json.set("skipped_rows", Json.tree(layout.skipped()));
    ArrayNode rows = json.putArray("hypotheses");
    for (Line line : lines) {
      ObjectNode row = rows.addObject();
      for (Field field : Field.values()) {
        String value = line.get(field);
        if (field.isNumber()) {
          row.put(field.header(), value.isEmpty() ? null : new BigDecimal(value));
        } else {
          row.put(field.header(), value);
        }
      }
    }
    return json;
  }
}
