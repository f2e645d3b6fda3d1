package dev.assay.cli;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.sensitivity.LeftOut;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Summarises for the terminal which verdicts change when tasks are left out. */
final class SensitivityText {
  private static final int MOST_SHOWN = 10;

  private SensitivityText() {}

  static String text(List<LeftOut> table) {
    if (table.isEmpty()) {
      return "";
    }
    List<LeftOut> changed = table.stream().filter(LeftOut::matters).toList();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Sensitivity: "
            + (changed.isEmpty()
                ? "no verdict changes"
                : changed.stream().allMatch(LeftOut::changed)
                    ? "verdicts change"
                    : "verdicts or signs change")
            + " without "
            + table.stream()
                .map(
                    line ->
                        line.scenario() == LeftOut.Scenario.NAMED
                            ? "the named tasks"
                            : "a row's most influential " + Json.tree(line.scenario()).asText())
                .distinct()
                .collect(Collectors.joining(", or without "))
            + ".");
    if (table.get(0).amended()) {
      lines.add("  It was added or changed after outcomes existed.");
    }
    changed.stream()
        .limit(MOST_SHOWN)
        .forEach(
            line ->
                lines.add(
                    "  "
                        + Line.empty()
                            .with(Field.HYPOTHESIS, line.hypothesis())
                            .with(Field.STRATUM, line.stratum())
                            .shown()
                        + ": "
                        + line.before()
                        + " becomes "
                        + line.after()
                        + " without "
                        + (line.scenario() == LeftOut.Scenario.NAMED
                            ? "the named tasks"
                            : line.leftOut())
                        + "."));
    if (changed.size() > MOST_SHOWN) {
      lines.add(
          "  " + (changed.size() - MOST_SHOWN) + " more are in " + LeftOut.TABLE.path() + ".");
    }
    return lines.stream().map(Problem::printable).collect(Collectors.joining("\n", "\n", "\n"));
  }
}
