package dev.assay.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.TermMean;
import dev.assay.cli.report.Numerals;
import dev.assay.governance.citation.Variable;
import dev.assay.io.json.Json;
import dev.assay.study.Prediction;
import dev.assay.study.Prereg;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a run's figures for a paper: as tables, as a LaTeX package and as Quarto variables. */
final class Tables {
  private Tables() {}

  /** A property of a row, rounded as in the report; empty if it has none. */
  private static String text(Variable variable, String property, Prereg prereg) {
    Prediction predict = prereg.prediction(variable.row().get(Field.HYPOTHESIS));
    return variable.text(property, figure -> Numerals.beside(figure, predict)).orElse("");
  }

  static String summary(Variable row, Prereg prereg) {
    String ruling = text(row, "verdict", prereg) + ", " + text(row, "standing", prereg);
    return text(row, "interval", prereg).isEmpty()
        ? ruling
        : "%s (%s CI %s), %s"
            .formatted(
                text(row, "value", prereg),
                text(row, "level", prereg),
                text(row, "interval", prereg),
                ruling);
  }

  static List<Markup.Column> verdicts(List<Variable> rows, Prereg prereg) {
    List<Markup.Column> columns = new ArrayList<>();
    columns.add(
        Markup.Column.of("Hypothesis", false, rows, row -> row.row().get(Field.HYPOTHESIS)));
    columns.add(Markup.Column.of("Stratum", false, rows, row -> row.row().get(Field.STRATUM)));
    columns.add(Markup.Column.of("Predicted", false, rows, row -> row.row().get(Field.PREDICT)));
    for (String heading : List.of("Value", "Interval", "Level", "Tasks", "Verdict", "Standing")) {
      columns.add(
          Markup.Column.of(
              heading,
              !heading.matches("Verdict|Standing"),
              rows,
              row -> text(row, heading.toLowerCase(Locale.ROOT), prereg)));
    }
    columns.removeIf(Markup.Column::isBlank);
    return columns;
  }

  static List<Markup.Column> means(List<TermMean> all) {
    List<TermMean> means = TermMean.distinct(all);
    return Stream.of(
            Markup.Column.of("Term", false, means, TermMean::term),
            Markup.Column.of("Stratum", false, means, TermMean::stratum),
            Markup.Column.of("Mean", true, means, mean -> Numerals.beside(mean.value())),
            Markup.Column.of(
                "Interval",
                true,
                means,
                mean ->
                    mean.ciLow() == null
                        ? ""
                        : Numerals.beside(mean.ciLow()) + " to " + Numerals.beside(mean.ciHigh())),
            Markup.Column.of(
                "Level",
                true,
                means,
                mean ->
                    mean.ciLevel() == null
                        ? ""
                        : mean.ciLevel().movePointRight(2).stripTrailingZeros().toPlainString()
                            + "%"),
            Markup.Column.of("Tasks", true, means, mean -> String.valueOf(mean.tasks())))
        .filter(column -> !column.isBlank())
        .toList();
  }

  private static Map<String, String> properties(Variable variable, Prereg prereg) {
    Map<String, String> properties = new LinkedHashMap<>();
    Variable.PROPERTIES.forEach(
        property -> properties.put(property, text(variable, property, prereg)));
    properties.values().removeIf(String::isEmpty);
    return properties;
  }

  /** The package. It also defines any character of {@code typeset} that pdfLaTeX would stop at. */
  static String latexPackage(List<Variable> variables, Prereg prereg, String typeset)
      throws IOException {
    StringBuilder text = new StringBuilder();
    try (InputStream in = requireNonNull(Tables.class.getResourceAsStream("assay.sty"))) {
      text.append(new String(in.readAllBytes(), UTF_8));
    }
    Variable.PROPERTIES.forEach(
        property ->
            text.append(
                "\\providecommand\\assay%1$s[1]{\\assay@use{%1$s}{#1}}\n".formatted(property)));
    typeset
        .codePoints()
        .filter(c -> c > 127)
        .distinct()
        .sorted()
        .forEach(c -> text.append("\\assay@char{%c}{%04X}{%s}\n".formatted(c, c, symbol(c))));
    for (Variable variable : variables) {
      properties(variable, prereg)
          .forEach(
              (property, value) ->
                  text.append(
                      "\\assay@set{%s}{%s}{%s}\n"
                          .formatted(
                              property,
                              String.join("/", variable.name()),
                              Markup.LATEX.text(value))));
    }
    return text.toString();
  }

  /** The name of the command that LaTeX may have for a character in mathematics. */
  private static String symbol(int c) {
    Matcher greek =
        Pattern.compile("GREEK (SMALL|CAPITAL) LETTER (\\w)(\\w+)")
            .matcher(String.valueOf(Character.getName(c)).replace("LAMDA", "LAMBDA"));
    if (greek.matches()) {
      String name = greek.group(2) + greek.group(3).toLowerCase(Locale.ROOT);
      return greek.group(1).equals("SMALL") ? name.toLowerCase(Locale.ROOT) : name;
    }
    return Map.of(
            "≤", "leq", "≥", "geq", "≈", "approx", "≠", "neq", "∞", "infty", "−", "assay@minus")
        .getOrDefault(Character.toString(c), "");
  }

  static String quartoVariables(List<Variable> variables, Prereg prereg) {
    ObjectNode root = Json.object();
    for (Variable variable : variables) {
      ObjectNode node = root.withObjectProperty("assay");
      for (String part : variable.name()) {
        node = node.withObjectProperty(part);
      }
      properties(variable, prereg).forEach(node::put);
    }
    // JSON is YAML too, and needs no care over words such as "no".
    return "# Written by assay export. Print one with {{< var assay.STUDY.HYPOTHESIS.value >}}.\n"
        + Json.pretty(root);
  }
}
