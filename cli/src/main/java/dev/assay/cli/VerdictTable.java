package dev.assay.cli;

import dev.assay.analysis.row.EarlierVerdict;
import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Page;
import dev.assay.problem.Problem;
import dev.assay.study.Prediction;
import dev.assay.study.Prereg;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Formats the verdicts as a terminal table, with each interval drawn against its predicted region.
 */
final class VerdictTable {
  private static final String LEGEND =
      "Plot: [--o--] the interval and value, | a predicted bound, ... the predicted region.";

  private static final int MOST_EARLIER = 60;

  private VerdictTable() {}

  /** The verdicts of earlier attempts and looks. */
  static String earlier(List<EarlierVerdict> verdicts) {
    if (verdicts.isEmpty()) {
      return "";
    }
    List<List<String>> table = new ArrayList<>(List.of(EarlierVerdict.HEADINGS));
    verdicts.stream()
        .limit(MOST_EARLIER)
        .forEach(verdict -> table.add(verdict.cells().stream().map(Problem::printable).toList()));
    return "\nEarlier verdicts of this study:\n"
        + aligned(table)
        + (verdicts.size() > MOST_EARLIER
            ? "The others are under history/ in the run folder.\n"
            : "")
        + "\n";
  }

  static String text(List<Line> lines, Prereg prereg) {
    boolean marked = lines.stream().anyMatch(line -> !line.get(Field.ROBUST).isEmpty());
    List<List<String>> table = new ArrayList<>();
    table.add(
        List.of(
            "hypothesis",
            "verdict",
            "value",
            "interval",
            "level",
            "predicted",
            "",
            "tasks",
            "standing",
            marked ? "robust" : ""));
    Map<String, List<String>> notes = new LinkedHashMap<>();
    for (Line line : lines) {
      Prediction predict = prereg.prediction(line.get(Field.HYPOTHESIS));
      table.add(cells(line, predict));
      String reason =
          line.get(Field.VERDICT).equals("UNADJUDICATED")
                  || line.get(Field.REASON).endsWith("futility.")
              ? line.get(Field.REASON)
              : "";
      Stream.of(
              reason,
              line.get(Field.ROBUST).equals("no") ? Page.NOT_ROBUST : "",
              line.get(Field.CAVEATS))
          .filter(note -> !note.isEmpty())
          .forEach(note -> notes.computeIfAbsent(note, key -> new ArrayList<>()).add(line.shown()));
    }
    StringBuilder text = new StringBuilder(aligned(table)).append('\n');
    if (lines.stream().anyMatch(line -> !line.get(Field.CI_LOW).isEmpty())) {
      text.append(LEGEND).append('\n');
    }
    if (lines.stream().anyMatch(line -> line.get(Field.ROBUST).equals("yes"))) {
      text.append("Robust: an exact interval, which assumes less, gives the same verdict.\n");
    }
    notes.forEach(
        (note, rows) ->
            text.append(Problem.printable(String.join(", ", rows) + ": " + note)).append('\n'));
    return text.toString().stripTrailing();
  }

  private static List<String> cells(Line line, @Nullable Prediction predict) {
    boolean figures = !line.get(Field.CI_LOW).isEmpty();
    String missing = line.get(Field.N_MISSING);
    return List.of(
        Problem.printable(line.shown()),
        line.get(Field.VERDICT),
        figures ? brief(line.get(Field.VALUE)) : "",
        figures
            ? "[" + brief(line.get(Field.CI_LOW)) + ", " + brief(line.get(Field.CI_HIGH)) + "]"
            : "",
        figures ? line.level() : "",
        line.get(Field.PREDICT),
        figures
            ? IntervalPlot.draw(
                number(line, Field.CI_LOW),
                number(line, Field.VALUE),
                number(line, Field.CI_HIGH),
                predict)
            : "",
        line.get(Field.N_TASKS)
            + (missing.isEmpty() || missing.equals("0") ? "" : " (" + missing + " missing)"),
        line.get(Field.STANDING),
        line.get(Field.ROBUST));
  }

  private static double number(Line line, Field field) {
    return Double.parseDouble(line.get(field));
  }

  static String brief(String figure) {
    return Numerals.beside(figure, null);
  }

  static String aligned(List<List<String>> table) {
    int[] widths = new int[table.get(0).size()];
    Arrays.setAll(
        widths, column -> table.stream().mapToInt(row -> row.get(column).length()).max().orElse(0));
    StringBuilder text = new StringBuilder();
    for (List<String> row : table) {
      text.append(
              IntStream.range(0, widths.length)
                  .filter(i -> widths[i] > 0)
                  .mapToObj(i -> row.get(i) + " ".repeat(widths[i] - row.get(i).length()))
                  .collect(Collectors.joining("  "))
                  .stripTrailing())
          .append('\n');
    }
    return text.toString();
  }
}
