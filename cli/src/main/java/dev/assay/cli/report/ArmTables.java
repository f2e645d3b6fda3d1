package dev.assay.cli.report;

import static dev.assay.cli.report.Html.tag;
import static java.util.Objects.requireNonNull;

import dev.assay.agent.Trigger;
import dev.assay.analysis.stage.ArmCounts;
import dev.assay.analysis.stage.CallCounts;
import dev.assay.analysis.stage.Incidence;
import dev.assay.analysis.stage.Profile;
import dev.assay.execution.arms.Cues;
import dev.assay.family.evidence.BaselineSummary;
import dev.assay.io.json.Json;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.run.Run;
import dev.assay.study.SignalMetric;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Builds the report's tables of each arm's accuracy and cost, its monitor firings and resets, and
 * how well each signal predicted its errors.
 */
final class ArmTables {
  private ArmTables() {}

  static Html arms(Run run, Layout layout, List<Incidence> incidence) throws IOException {
    Function<Cell, String> names = Parts.names(layout);
    Map<Cell, Incidence> outcomes =
        incidence.stream().collect(Collectors.toMap(Incidence::cell, cell -> cell));
    Map<Cell, CallCounts> calls =
        CallCounts.read(run.store()).stream()
            .collect(Collectors.toMap(CallCounts::cell, count -> count, CallCounts::plus));
    List<List<String>> rows = new ArrayList<>();
    for (ArmCounts arm : ArmCounts.read(run.store())) {
      Incidence outcome = outcomes.get(arm.cell());
      CallCounts made = calls.get(arm.cell());
      rows.add(
          List.of(
              names.apply(arm.cell())
                  + (requireNonNull(run.spec().arms().get(arm.cell().arm())).privileged() == null
                      ? ""
                      : " (privileged)"),
              Numerals.count(arm.trajectories()),
              Numerals.count(arm.errored()),
              outcome == null ? "" : Numerals.count(outcome.trajectories() - outcome.graded()),
              outcome == null ? "" : Numerals.fixed(outcome.accuracy() / outcome.graded(), 3),
              made == null ? "" : Numerals.count(made.calls()),
              made == null || made.unmetered() == made.calls()
                  ? ""
                  : Numerals.count(made.promptTokens() + made.completionTokens()),
              made == null || made.microdollars() == 0
                  ? ""
                  : "$"
                      + BigDecimal.valueOf(made.microdollars(), 6)
                          .setScale(4, RoundingMode.UP)
                          .toPlainString(),
              made == null || made.unmetered() == 0 ? "" : Numerals.count(made.unmetered()),
              made == null || made.truncated() == 0 ? "" : Numerals.count(made.truncated())));
    }
    String models =
        layout.cells().stream()
            .filter(source -> !source.cell().model().isEmpty())
            .map(
                source ->
                    source.cell().model() + " (" + Json.tree(source.evidence()).asText() + ")")
            .distinct()
            .collect(Collectors.joining(", "));
    return tag(
        "div",
        Parts.table(
            List.of(
                "Arm",
                "#Trajectories",
                "#Errored",
                "#Ungraded",
                "#Accuracy",
                "#Calls",
                "#Tokens",
                "#Cost",
                "#Calls of unknown usage",
                "#Truncated"),
            rows,
            "3-scores/"),
        Parts.note(
            (models.isEmpty() ? "" : "Models: " + models + ". ")
                + "Accuracy is the mean over trajectories that have one, without negative controls."
                + " It only describes: the verdicts rest on the registered estimates."
                + (calls.isEmpty()
                    ? ""
                    : " Calls include those of monitors and judges. Cost is shown where a model has"
                        + " a price.")),
        firing(run, incidence, names),
        BaselineSummary.lines(run.store()).stream().limit(50).map(Parts::note));
  }

  private static Html firing(Run run, List<Incidence> incidence, Function<Cell, String> names)
      throws IOException {
    Map<Cell, Cues.Threshold> calibrated =
        Cues.thresholds(run.store()).stream()
            .collect(Collectors.toMap(Cues.Threshold::cell, each -> each));
    List<List<String>> rows = new ArrayList<>();
    for (Incidence cell : incidence) {
      Optional<Trigger> trigger = Trigger.of(cell.cell().settings(run.spec()));
      Cues.Threshold threshold =
          trigger.filter(Trigger::isCalibrated).isPresent() ? calibrated.get(cell.cell()) : null;
      if (trigger.isPresent() || cell.checkpoints() > 0 || cell.resets() > 0) {
        rows.add(
            List.of(
                names.apply(cell.cell()),
                trigger.map(each -> each.kind().name()).orElse(""),
                threshold == null
                    ? trigger.map(each -> Numerals.brief(each.atLeast())).orElse("")
                    : Numerals.brief(threshold.value())
                        + " (calibrated on "
                        + threshold.tasks()
                        + " pilot tasks)",
                cell.checkpoints() == 0 ? "" : Numerals.percent(cell.fired(), cell.trajectories()),
                cell.medianFirstFiring().stream()
                    .mapToObj(turn -> "turn " + turn)
                    .findFirst()
                    .orElse(""),
                Numerals.percent(cell.reset(), cell.trajectories()),
                Numerals.fixed((double) cell.resets() / cell.trajectories(), 2),
                Numerals.percent(cell.late(), cell.reset()),
                Numerals.fixed(cell.accuracy() / cell.graded(), 3)));
      }
    }
    return rows.isEmpty()
        ? Html.NONE
        : tag(
            "div",
            tag("h3", "Firing and resets"),
            Parts.table(
                List.of(
                    "Arm",
                    "Monitor",
                    "Threshold",
                    "#Fired in",
                    "#First on",
                    "#Reset in",
                    "#Resets each",
                    "#Error first",
                    "#Accuracy"),
                rows,
                "3-scores/incidence.jsonl"),
            Parts.note(
                "Shares are of trajectories, and “first on” is a median. “Error first” is the share"
                    + " of those reset in which an error came before the first reset."));
  }

  static Html signals(Run run, List<Profile> profiles, Function<Cell, String> names) {
    List<List<String>> rows = new ArrayList<>();
    for (Profile profile : profiles) {
      profile
          .signals()
          .forEach(
              (signal, metrics) -> {
                Function<SignalMetric, Profile.Ratio> of =
                    metric -> requireNonNull(metrics.get(metric));
                rows.add(
                    List.of(
                        signal,
                        names.apply(profile.cell()),
                        share(of.apply(SignalMetric.FIRE_RATE)),
                        share(of.apply(SignalMetric.RECALL)),
                        share(of.apply(SignalMetric.PRECISION)),
                        share(of.apply(SignalMetric.FALSE_POSITIVE_RATE)),
                        mean(of.apply(SignalMetric.F1)),
                        mean(of.apply(SignalMetric.LEAD))));
              });
    }
    Integer window = run.prereg().analysis().window();
    return rows.isEmpty()
        ? Html.NONE
        : tag(
            "div",
            Parts.table(
                List.of(
                    "Signal",
                    "On",
                    "#Fired",
                    "#Recall",
                    "#Precision",
                    "#False positives",
                    "#F1",
                    "#Lead, turns"),
                rows,
                "3-scores/profiles.jsonl"),
            Parts.note(
                "A hit is a first firing on or before the first error"
                    + (window == null ? "" : ", by at most " + window + " turns")
                    + ". Each signal is counted on every trajectory that it could read. These"
                    + " figures only describe, and have no interval."));
  }

  private static String share(Profile.Ratio ratio) {
    return mean(ratio)
        + " ("
        + Numerals.fixed(ratio.sum(), 0)
        + "/"
        + Numerals.fixed(ratio.count(), 0)
        + ")";
  }

  private static String mean(Profile.Ratio ratio) {
    return Numerals.fixed(ratio.sum() / ratio.count(), 2);
  }
}
