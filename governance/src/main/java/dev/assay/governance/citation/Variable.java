package dev.assay.governance.citation;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A row, or one of its means, that a paper prints by name, as in {@code \assayvalue{STUDY/H1}} or
 * {@code {{< var assay.STUDY.H1.value >}}}.
 *
 * @param name the study, the hypothesis, any stratum and any term, in characters that are safe in
 *     LaTeX and in Quarto
 * @param citation what a write-up is taken to cite when it uses the name
 * @param row for a mean, its row with the mean's figures
 */
public record Variable(List<String> name, String citation, Line row) {
  /** What a paper can print of a variable. */
  public static final List<String> PROPERTIES =
      List.of(
          "value",
          "percent",
          "interval",
          "low",
          "high",
          "level",
          "p",
          "tasks",
          "verdict",
          "standing");

  /**
   * Stands between the name and the property, in the citation of a variable that has no such text.
   */
  static final String UNKNOWN = " has no ";

  private static final Pattern USE =
      Pattern.compile(
          "\\\\assay("
              + String.join("|", PROPERTIES)
              + ") ?\\{([^{}\\s]{1,500}+)}"
              + "|\\{\\{< ?var assay\\.([^{}<>\\s]{1,500})\\.(\\w++) ?>}}");

  /** The variables of a study: each row, followed by its means. */
  public static List<Variable> of(String study, CitedStudy results) {
    List<Variable> variables = new ArrayList<>();
    Set<List<String>> taken = new HashSet<>();
    for (Line line : results.rows()) {
      CitedRow row =
          new CitedRow(
              study, line, results.means().stream().filter(mean -> mean.isOf(line)).toList());
      String citation = "[assay:" + row.name() + "]";
      List<String> name =
          line.get(Field.STRATUM).isEmpty()
              ? unique(List.of(safe(study)), line.get(Field.HYPOTHESIS), taken)
              : unique(
                  List.of(safe(study), safe(line.get(Field.HYPOTHESIS))),
                  line.get(Field.STRATUM),
                  taken);
      variables.add(new Variable(name, citation, line));
      for (CitedRow mean : row.meanRows()) {
        variables.add(
            new Variable(
                unique(name, mean.line().get(Field.ESTIMATE), taken), citation, mean.line()));
      }
    }
    return variables;
  }

  private static List<String> unique(List<String> parent, String text, Set<List<String>> taken) {
    for (int n = 1; ; n++) {
      List<String> name =
          Stream.concat(parent.stream(), Stream.of(safe(text) + (n == 1 ? "" : "-" + n))).toList();
      if (!PROPERTIES.contains(name.get(name.size() - 1)) && taken.add(name)) {
        return name;
      }
    }
  }

  private static String safe(String text) {
    return text.replaceAll("[^\\p{L}\\p{N}_]++", "-").replaceAll("^-|(?<=.)-$", "");
  }

  /**
   * A property as it is printed; empty if the row has none.
   *
   * @param rounding shortens one of the row's figures
   */
  public Optional<String> text(String property, UnaryOperator<String> rounding) {
    return switch (property) {
      case "value" -> field(Field.VALUE).map(rounding);
      case "percent" ->
          field(Field.VALUE)
              .map(rounding)
              .map(value -> new BigDecimal(value).movePointRight(2).toPlainString());
      case "low" -> field(Field.CI_LOW).map(rounding);
      case "high" -> field(Field.CI_HIGH).map(rounding);
      case "interval" ->
          text("low", rounding)
              .flatMap(low -> text("high", rounding).map(high -> low + " to " + high));
      case "level" -> field(Field.CI_LEVEL).map(known -> row.level());
      case "p" ->
          field(Field.P)
              .map(
                  p ->
                      new BigDecimal(p)
                          .round(new MathContext(2))
                          .stripTrailingZeros()
                          .toPlainString());
      case "tasks" -> field(Field.N_TASKS);
      case "verdict" -> field(Field.VERDICT).map(verdict -> verdict.toLowerCase(Locale.ROOT));
      case "standing" -> field(Field.STANDING);
      default -> Optional.empty();
    };
  }

  private Optional<String> field(Field field) {
    return Optional.of(row.get(field)).filter(text -> !text.isEmpty());
  }

  /**
   * Replaces each use of a variable with its text and a citation, so that the sentence around it is
   * checked as any other.
   */
  public static UnaryOperator<String> expander(Results results) {
    Map<String, List<Variable>> studies = new HashMap<>();
    Function<String, List<Variable>> read =
        safe ->
            results.names().stream()
                .flatMap(name -> Stream.of(name, name + ".pilot"))
                .filter(name -> safe(name).equals(safe))
                .flatMap(
                    name -> results.study(name).stream().flatMap(study -> of(name, study).stream()))
                .toList();
    return source ->
        USE.matcher(source)
            .replaceAll(
                use -> {
                  boolean latex = use.group(1) != null;
                  List<String> name =
                      List.of(latex ? use.group(2).split("/", -1) : use.group(3).split("\\.", -1));
                  String property = use.group(latex ? 1 : 4);
                  List<Variable> known = studies.computeIfAbsent(name.get(0), read);
                  // A use that prints nothing becomes a citation that is reported, or is named as
                  // another study's.
                  String text =
                      known.stream()
                          .filter(variable -> variable.name.equals(name))
                          .flatMap(
                              variable ->
                                  variable
                                      .text(property, UnaryOperator.identity())
                                      .map(found -> found + variable.citation)
                                      .stream())
                          .findFirst()
                          .orElse(
                              "[assay:"
                                  + String.join("/", name)
                                  + (known.isEmpty() ? "" : UNKNOWN + property)
                                  + "]");
                  return Matcher.quoteReplacement(text.replaceAll("[%&#$]", "\\\\$0"));
                });
  }
}
