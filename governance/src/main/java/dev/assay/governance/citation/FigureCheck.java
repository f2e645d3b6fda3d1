package dev.assay.governance.citation;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.verdict.Verdict;
import dev.assay.governance.citation.Figure.Role;
import dev.assay.problem.Problem;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks that each figure in a sentence matches one of the cited rows, at the precision written.
 */
final class FigureCheck {
  private static final int MOST_SHOWN = 3;
  private static final Pattern LEFT_OPEN = Cues.words("(?:compatible|consistent) with");
  private static final Pattern MISSED = Cues.words("miss(?:es|ed)?");

  private final String text;
  private final List<Figure> figures;
  private final List<Direction> directions;

  private FigureCheck(String text) {
    this.text = text;
    this.figures = FigureReader.read(text);
    this.directions = Direction.in(text);
  }

  /** A message for each figure that belongs to none of the rows. */
  static List<String> faults(String text, List<CitedRow> rows) {
    FigureCheck check = new FigureCheck(text);
    List<String> faults = new ArrayList<>();
    List<CitedRow> owners = rows;
    for (Figure figure : check.figures) {
      // An interval must be that of the estimate that it follows, and not another row's.
      List<CitedRow> candidates =
          check.followsEstimate(figure) ? owners : check.candidates(figure, rows, owners);
      List<CitedRow> fitting =
          candidates.stream()
              .filter(r -> check.fits(figure, r) || check.fitsAsChange(figure, r))
              .toList();
      if (fitting.isEmpty()) {
        faults.add(check.message(figure, candidates));
      }
      if (figure.role() != Role.LEVEL) {
        owners = figure.role() == Role.ESTIMATE && !fitting.isEmpty() ? fitting : rows;
      }
    }
    return faults;
  }

  /** The cited rows, and those of their means that the figure may belong to. */
  private List<CitedRow> candidates(Figure figure, List<CitedRow> rows, List<CitedRow> owners) {
    return Stream.concat(
            rows.stream(),
            figure.role() == Role.LEVEL
                    || figure.role() == Role.HALF_WIDTH
                    || figure.role() == Role.INTERVAL
                ? owners.stream()
                : rows.stream().flatMap(row -> ArmMeans.meant(figure, text, row).stream()))
        .distinct()
        .toList();
  }

  private boolean followsEstimate(Figure figure) {
    return figure.role() == Role.INTERVAL
        && figures.stream().filter(other -> other.role() == Role.ESTIMATE).count()
            <= figures.stream().filter(other -> other.role() == Role.INTERVAL).count();
  }

  private boolean fits(Figure figure, CitedRow row) {
    Numeral first = figure.first();
    boolean fits =
        switch (figure.role()) {
          case ESTIMATE -> isEstimate(figure, row) || followsFromRow(figure, row);
          case INTERVAL -> isInterval(figure, row);
          case FROM_TO ->
              ArmMeans.moveBy(figure, claimed(figure, row), text, row) || isInterval(figure, row);
          case LOW -> is(first, row, Field.CI_LOW) || mirrors(figure, first, row, Field.CI_HIGH);
          case HIGH -> is(first, row, Field.CI_HIGH) || mirrors(figure, first, row, Field.CI_LOW);
          case HALF_WIDTH -> isHalfWidth(first, row) || isMargin(first, row);
          case LEVEL -> is(first, row, Field.CI_LEVEL);
          case P -> holds(figure, row, Field.P);
          case TASKS -> holds(figure, row, Field.N_TASKS) || isOtherCount(first, row);
          case MISSING -> holds(figure, row, Field.N_MISSING) || isTotal(figure, row);
          case BOUND -> figure.numerals().stream().allMatch(number -> isBound(number, row));
          case CELL -> isCell(figure, row);
        };
    return fits || isRegistered(figure, row);
  }

  private boolean fitsAsChange(Figure figure, CitedRow row) {
    return figure.first().percent()
        && row.asChange().filter(change -> fits(figure, change)).isPresent();
  }

  /** A figure that reads like the estimate, and is something else that the row bears out. */
  private boolean followsFromRow(Figure figure, CitedRow row) {
    if (figure.relation() != 0) {
      return false;
    }
    Numeral number = figure.first();
    String clause = Cues.before(text, figure.start());
    boolean end =
        Cues.has(LEFT_OPEN, clause)
            && Stream.of(Field.CI_LOW, Field.CI_HIGH)
                .flatMap(field -> row.figure(field).stream())
                .anyMatch(actual -> rounds(number, row, number.signed() ? actual : actual.abs()));
    boolean missed =
        Cues.has(MISSED, clause)
            && row.line().get(Field.ESTIMATE).matches("recall\\([^()]*\\)")
            && row.figure(Field.VALUE)
                .filter(recall -> rounds(number, row, BigDecimal.ONE.subtract(recall)))
                .isPresent();
    boolean count = clause.endsWith("leaving ") && holds(figure, row, Field.N_TASKS);
    boolean otherUnit =
        row.moreIsBetter()
            && !Direction.isIn(clause)
            && Cues.after(text, figure.end()).matches(" (?:tokens|resets)\\b.*")
            && !number.percent();
    return end || missed || count || otherUnit || ArmMeans.differBy(figure, figures, text, row);
  }

  private boolean isEstimate(Figure figure, CitedRow row) {
    BigDecimal value = row.figure(Field.VALUE).orElse(null);
    if (value == null) {
      return false;
    }
    Optional<Direction> word = Direction.of(directions, text, figure);
    int claimed = claimed(figure, row);
    Numeral number = figure.first();
    if (figure.relation() != 0) {
      return compares(figure, row, claimed < 0 && !number.signed());
    }
    if (number.signed()) {
      boolean opposed = claimed * value.signum() < 0 && !word.orElseThrow().namesQuantity();
      return !opposed && rounds(number, row, value);
    }
    if (claimed == 0 && word.isPresent()) {
      return rounds(number, row, value.abs());
    }
    return rounds(claimed < 0 ? number.negate() : number, row, value);
  }

  /**
   * "More than 5 points" must be true of the whole interval, unless it only restates the
   * prediction.
   */
  private boolean compares(Figure figure, CitedRow row, boolean fall) {
    Numeral number = figure.first();
    if (isBound(number, row) && (!row.is(Verdict.SUPPORTED) && !OverclaimCheck.asserts(text))) {
      return true;
    }
    int relation = Cues.negated(text, figure.start()) ? -figure.relation() : figure.relation();
    return Stream.of(Field.VALUE, Field.CI_LOW, Field.CI_HIGH)
        .flatMap(field -> row.figure(field).stream())
        .map(end -> fall ? end.negate() : end)
        .map(end -> number.percent() && !row.mayBePercent() ? end.movePointRight(2) : end)
        .allMatch(end -> end.compareTo(number.number()) * relation >= 0);
  }

  private boolean isInterval(Figure figure, CitedRow row) {
    Numeral low = figure.first();
    Numeral high = figure.numerals().get(1);
    return (is(low, row, Field.CI_LOW) && is(high, row, Field.CI_HIGH))
        || (mirrors(figure, low, row, Field.CI_HIGH) && mirrors(figure, high, row, Field.CI_LOW));
  }

  /** A fall of 0.03 to 0.09 is the interval from -0.09 to -0.03. */
  private boolean mirrors(Figure figure, Numeral number, CitedRow row, Field end) {
    int claimed = claimed(figure, row);
    boolean fall =
        claimed < 0
            || (claimed == 0
                && row.sign() < 0
                && Direction.of(directions, text, figure).isPresent());
    return fall && is(number.negate(), row, end);
  }

  private boolean isHalfWidth(Numeral number, CitedRow row) {
    return row.figure(Field.CI_HIGH)
        .flatMap(high -> row.figure(Field.CI_LOW).map(high::subtract))
        .filter(width -> rounds(number, row, width.multiply(new BigDecimal("0.5"))))
        .isPresent();
  }

  /** The "±3 points" of an equivalence, which only a supported row may assert. */
  private boolean isMargin(Numeral number, CitedRow row) {
    return row.bounds().size() == 2
        && row.bounds().stream().allMatch(bound -> rounds(number, row, bound.abs()))
        && (row.is(Verdict.SUPPORTED) || !OverclaimCheck.asserts(text));
  }

  private static boolean holds(Figure figure, CitedRow row, Field field) {
    Numeral number = figure.first();
    return row.figure(field)
        .map(actual -> number.percent() ? actual.movePointRight(2) : actual)
        .filter(
            actual ->
                figure.relation() == 0
                    ? number.rounds(actual)
                    : actual.compareTo(number.number()) * figure.relation() >= 0)
        .isPresent();
  }

  private static boolean isOtherCount(Numeral number, CitedRow row) {
    BigDecimal missing = row.figure(Field.N_MISSING).orElse(BigDecimal.ZERO);
    return row.figure(Field.N_EFFECTIVE).filter(number::rounds).isPresent()
        || row.figure(Field.N_TASKS).map(missing::add).filter(number::rounds).isPresent();
  }

  /** The second number in "2 of 200 tasks were missing". */
  private boolean isTotal(Figure figure, CitedRow row) {
    return text.substring(0, figure.start()).matches(".*\\bof (?:the )?")
        && (holds(figure, row, Field.N_TASKS) || isOtherCount(figure.first(), row));
  }

  private boolean isBound(Numeral number, CitedRow row) {
    return row.bounds().stream()
        .anyMatch(bound -> rounds(number, row, number.signed() ? bound : bound.abs()));
  }

  private boolean isCell(Figure figure, CitedRow row) {
    int at = figures.indexOf(figure);
    return areEnds(at, row)
        || areEnds(at - 1, row)
        || Stream.of(
                Field.VALUE,
                Field.P,
                Field.CI_LEVEL,
                Field.N_TASKS,
                Field.N_EFFECTIVE,
                Field.N_MISSING)
            .anyMatch(field -> is(figure.first(), row, field))
        || (isBound(figure.first(), row)
            && figures.stream().anyMatch(other -> is(other.first(), row, Field.VALUE)));
  }

  private boolean areEnds(int at, CitedRow row) {
    return at >= 0
        && at + 1 < figures.size()
        && is(figures.get(at).first(), row, Field.CI_LOW)
        && is(figures.get(at + 1).first(), row, Field.CI_HIGH);
  }

  /** A number of the row's own statement or stratum, unless it is the bound given as a result. */
  private boolean isRegistered(Figure figure, CitedRow row) {
    if (figure.role() == Role.P || figure.role() == Role.LEVEL) {
      return false;
    }
    if (isBound(figure.first(), row)) {
      return figure.role() == Role.ESTIMATE && Cues.supposed(text, figure.start());
    }
    String registered = row.statement() + " " + row.line().get(Field.STRATUM);
    Set<String> own = Set.copyOf(Arrays.asList(registered.split("[^\\d.]+|\\.(?!\\d)")));
    return !Cues.before(text, figure.start()).endsWith("by ")
        && figure.numerals().stream().allMatch(n -> own.contains(n.number().abs().toPlainString()));
  }

  private int claimed(Figure figure, CitedRow row) {
    return Direction.of(directions, text, figure).map(word -> word.claims(text, row)).orElse(0);
  }

  private boolean is(Numeral number, CitedRow row, Field field) {
    return row.figure(field).filter(actual -> rounds(number, row, actual)).isPresent();
  }

  /** A number with no unit may take it from another figure, or from a table's heading. */
  private boolean rounds(Numeral number, CitedRow row, BigDecimal actual) {
    boolean percent =
        number.percent()
            || text.contains(" | ")
            || figures.stream().anyMatch(f -> f.role() != Role.LEVEL && f.first().percent());
    return (percent && number.rounds(actual.movePointRight(2)))
        || ((!number.percent() || row.mayBePercent()) && number.rounds(actual));
  }

  private String message(Figure figure, List<CitedRow> rows) {
    String given =
        switch (figure.role()) {
          case ESTIMATE ->
              figure.relation() == 0
                  ? "the estimate, in size or direction"
                  : "a limit on the estimate that its whole interval meets";
          case INTERVAL, HALF_WIDTH -> "the interval";
          case FROM_TO -> "the interval, nor the two means that are compared";
          case LOW, HIGH -> "that end of the interval";
          case LEVEL -> "the interval's level";
          case P -> "true of p";
          case TASKS, MISSING -> "that count of tasks";
          case BOUND -> "the predicted bound";
          case CELL -> "a figure of the row";
        };
    String held =
        rows.stream()
            .limit(MOST_SHOWN)
            .map(row -> row.summary() + detail(figure.role(), row))
            .collect(Collectors.joining("; "));
    return "%s is not %s: %s%s. Write the row's figure, or move this one to a sentence of its own."
        .formatted(
            Problem.quote(text.substring(figure.start(), figure.end())),
            given,
            held,
            rows.size() > MOST_SHOWN ? "; ..." : "");
  }

  private static String detail(Role role, CitedRow row) {
    return switch (role) {
      case LEVEL -> ", at level " + row.shown(Field.CI_LEVEL);
      case FROM_TO ->
          row.meanRows().stream()
              .map(
                  mean ->
                      ", and " + mean.line().get(Field.ESTIMATE) + " is " + mean.shown(Field.VALUE))
              .collect(Collectors.joining());
      case P -> ", and p is " + row.shown(Field.P);
      case TASKS, MISSING ->
          ", on "
              + row.shown(Field.N_TASKS)
              + " tasks with "
              + row.shown(Field.N_MISSING)
              + " missing";
      default -> "";
    };
  }
}
