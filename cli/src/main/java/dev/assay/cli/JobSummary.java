package dev.assay.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.analysis.row.Field;
import dev.assay.analysis.standing.BuildVerdict;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Formats a command's results as Markdown for a GitHub job summary. Users' text is escaped, so that
 * it cannot become markup.
 */
final class JobSummary {
  private static final List<Field> COLUMNS =
      List.of(
          Field.HYPOTHESIS,
          Field.STRATUM,
          Field.STATEMENT,
          Field.VERDICT,
          Field.VALUE,
          Field.CI_LOW,
          Field.CI_HIGH,
          Field.CI_LEVEL,
          Field.PREDICT,
          Field.STANDING,
          Field.EVIDENCE);

  private JobSummary() {}

  /** Lists the problems, then each run's verdicts from {@code json}, then the terminal output. */
  static String of(JsonNode json, List<String> said, List<Problem> problems) {
    StringBuilder text = new StringBuilder();
    if (!problems.isEmpty()) {
      text.append("## Problems\n\n").append(block(problems));
    }
    Stream.concat(Stream.of(json), json.path("runs").valueStream())
        .filter(run -> run.path("hypotheses").path(0).has(Field.VERDICT.header()))
        .forEach(run -> text.append(verdicts(run)));
    return text + block(said);
  }

  private static String verdicts(JsonNode run) {
    return "## "
        + cell(run.path("study").asText())
        + "\n\n"
        + gate(run.path("gate"))
        + table(
            Stream.concat(
                    Stream.of(COLUMNS.stream().map(Field::header).toList()),
                    run.path("hypotheses")
                        .valueStream()
                        .map(
                            line ->
                                COLUMNS.stream()
                                    .map(field -> text(line.path(field.header())))
                                    .toList()))
                .toList())
        + TrendTable.of(
            run.path("builds")
                .valueStream()
                .map(row -> Json.bind(row, BuildVerdict.class))
                .toList(),
            JobSummary::table);
  }

  private static String gate(JsonNode gate) {
    return gate.isMissingNode() ? "" : "**" + cell(gate.path("message").asText()) + "**\n";
  }

  /** The first row holds the headings, which are Assay's own words. */
  private static String table(List<List<String>> rows) {
    return "\n"
        + row(rows.get(0).stream())
        + row(rows.get(0).stream().map(heading -> "---"))
        + rows.stream()
            .skip(1)
            .map(cells -> row(cells.stream().map(JobSummary::cell)))
            .collect(Collectors.joining())
        + "\n";
  }

  private static String row(Stream<String> cells) {
    return cells.collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String text(JsonNode value) {
    return value.isNumber() ? value.decimalValue().toPlainString() : value.asText("");
  }

  private static String cell(String text) {
    return text.matches("-?\\d+(\\.\\d+)?")
        ? text
        : Problem.printable(text.replaceAll("\\s+", " ").strip())
            .replaceAll("\\p{Punct}", "\\\\$0");
  }

  /** The fence is longer than any run of backticks within, so nothing can close it early. */
  private static String block(List<?> parts) {
    String text = parts.stream().map(String::valueOf).collect(Collectors.joining("\n"));
    int longest =
        Pattern.compile("`+")
            .matcher(text)
            .results()
            .mapToInt(run -> run.group().length())
            .max()
            .orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    return text.isEmpty() ? "" : fence + "text\n" + text + "\n" + fence + "\n\n";
  }
}
