package dev.assay.cli;

import dev.assay.agent.Calibrated;
import dev.assay.agent.Trigger;
import dev.assay.analysis.row.Csv;
import dev.assay.analysis.stage.Incidence;
import dev.assay.execution.arms.Cues;
import dev.assay.io.json.Json;
import dev.assay.monitor.spi.MonitorKind;
import dev.assay.problem.Problem;
import dev.assay.study.Arm;
import dev.assay.study.Choice;
import dev.assay.study.Spec;
import dev.assay.study.schema.Revisions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * Formats the terminal table that shows each arm's accuracy beside how often its monitor fired and
 * it was reset. It is empty for a study with no monitor readings and no resets.
 */
final class IncidenceTable {
  private IncidenceTable() {}

  static String text(Spec spec, List<Incidence> cells, List<Cues.Threshold> thresholds) {
    if (cells.stream().allMatch(cell -> cell.checkpoints() == 0 && cell.resets() == 0)) {
      return thresholds.isEmpty() ? "" : "\n" + calibrated(spec, thresholds) + "\n";
    }
    List<List<String>> table = new ArrayList<>();
    table.add(
        List.of(
            "arm",
            "accuracy",
            "fired in",
            "first on",
            "reset in",
            "resets",
            "error first",
            "monitor"));
    for (Incidence cell : cells) {
      OptionalInt first = cell.medianFirstFiring();
      table.add(
          List.of(
              Problem.printable(cell.cell().toString()),
              ratio("%.3f", cell.accuracy(), cell.graded()),
              cell.checkpoints() == 0
                  ? ""
                  : ratio("%.0f%%", 100.0 * cell.fired(), cell.trajectories()),
              first.isPresent() ? "turn " + first.getAsInt() : "",
              ratio("%.0f%%", 100.0 * cell.reset(), cell.trajectories()),
              ratio("%.2f", (double) cell.resets(), cell.trajectories()),
              ratio("%.0f%%", 100.0 * cell.late(), cell.reset()),
              exposure(cell.cell().settings(spec))));
    }
    StringBuilder text =
        new StringBuilder("\n")
            .append(VerdictTable.aligned(table))
            .append(
                "Shares are of trajectories. 'first on' is a median. 'error first': an error came"
                    + " before the first reset.\n");
    return text.append(calibrated(spec, thresholds)).append('\n').toString();
  }

  private static String calibrated(Spec spec, List<Cues.Threshold> thresholds) {
    StringBuilder text = new StringBuilder();
    for (Cues.Threshold threshold : thresholds) {
      text.append(
              Problem.printable(
                  "%s: %s %s, calibrated on %s pilot tasks."
                      .formatted(
                          threshold.cell(),
                          Calibrated.of(threshold.cell().settings(spec)).get(0).setting(),
                          Csv.number(threshold.value()),
                          threshold.tasks())))
          .append('\n');
    }
    return text.toString();
  }

  /** A probe changes what the agent is sent, whichever monitor reads it. */
  private static String exposure(Arm arm) {
    Choice monitor = arm.monitor();
    if (monitor != null
        && !new Revisions(monitor.settings().revisions())
            .has(MonitorKind.KIND + "/" + monitor.kind())) {
      // An audit may lack the plug-in that knows its class.
      return Problem.printable(monitor.kind());
    }

    return Trigger.of(arm)
        .map(
            trigger ->
                trigger.kind().name()
                    + ", "
                    + Json.tree(
                            arm.probe() == null
                                ? trigger.kind().exposure()
                                : MonitorKind.Exposure.ACTIVE)
                        .asText())
        .orElse("");
  }

  private static String ratio(String format, double sum, long count) {
    return count == 0 ? "" : String.format(Locale.ROOT, format, sum / count);
  }
}
