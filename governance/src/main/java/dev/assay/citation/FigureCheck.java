package dev.assay.citation;

import dev.assay.row.Field;
import dev.assay.row.Line;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides from its context what each of a sentence's numbers claims to be, and compares it. */
final class FigureCheck {
  private static final Pattern LABEL =
      Pattern.compile(
          "(\\b(tables?|fig(ure)?s?\\.?|sec(tion)?s?\\.?|eq(uation)?\\.?|appendix|experiments?|study|chapter|page|step|turn|trial|look|attempt|version|seed|temperature("
              + " of)?|alpha( =)?|gpt|claude|llama|gemini|qwen)|\u00a7|\u03b1 =) ?$");
  private static final Pattern LEVEL =
      Pattern.compile("[ -]?\\(?(ci\\b|cis\\b|confidence|interval|level|bootstrap|wilson)");
  private static final Pattern P =
      Pattern.compile("\\bp(?:[ -]value)? ?(=|< ?=?|> ?=?|\u2264|\u2265|of|is|was) ?$");
  private static final Pattern COUNTED =
      Pattern.compile(
          " (\\w+ )?(tasks?|problems|cases|questions|samples|items|clusters|examples|pairs)\\b");
  private static final Pattern N = Pattern.compile("\\bn = $");
  private static final Pattern JOIN = Pattern.compile(" ?(,|;|to|and|-|\u2013|\u2014) ?");
  private static final Pattern OPENS_INTERVAL =
      Pattern.compile("([\\[(]|\\b(ci|interval|between|range|ranging|ranged)\\b[a-z :=,]{0,20})$");
  private static final Pattern LOWER =
      Pattern.compile(
          "\\b(at least|more than|above|over|exceed\\w*|greater than|lower (bound|end|limit)\\b[a-z"
              + " ]{0,20}) ?$");
  private static final Pattern UPPER =
      Pattern.compile(
          "\\b(at most|less than|below|under|up to|within|upper (bound|end|limit)\\b[a-z ]{0,20})"
              + " ?\u00b1?$");
  private static final Pattern PREDICTED =
      Pattern.compile(
          "\\b(predict\\w*|registered|hypothesi[sz]ed|threshold|margin|short of|target)\\b");
  private static final Pattern AMOUNT = Pattern.compile("\\b(by|was|is|about|around|roughly) $");
  private static final Pattern FELL =
      Pattern.compile(
          "(?i)\\b(f[ae]ll\\w*|drop\\w*|decreas\\w*|reduc\\w*|lower(s|ed|ing)|declin\\w*|cuts?|los[est]\\w*|hurt\\w*|sav(e|es|ed|ing))\\b");
  private static final Pattern LESS =
      Pattern.compile(
          "(?i)\\b(fewer|less|lower|worse|below|behind|smaller|shorter|faster|cheaper|costs?|penalty|(higher|better|more)\\b.{0,40}\\bthan)\\b");
  private static final Pattern ROSE =
      Pattern.compile(
          "(?i)\\b(rose|ris(e|es|ing)|rais\\w*|increas\\w*|improv\\w*|gain\\w*|boost\\w*)\\b");

  private final String text;
  private final List<Line> rows;
  private final List<String> faults = new ArrayList<>();
  private boolean value;
  private boolean interval;

  FigureCheck(String text, List<Line> rows) {
    this.text = text;
    this.rows = rows;
    List<Figure> figures = Figure.in(text);
    int i = 0;
    while (i < figures.size()) {
      if (i + 1 < figures.size() && isPair(figures.get(i), figures.get(i + 1))) {
        pair(
            figures.get(i + 1).percent() ? figures.get(i).asPercent() : figures.get(i),
            figures.get(i + 1));
        i += 2;
      } else {
        single(figures.get(i++));
      }
    }
  }

  List<String> faults() {
    return faults;
  }

  boolean givesValue() {
    return value;
  }

  boolean givesInterval() {
    return interval;
  }

  private boolean isPair(Figure first, Figure second) {
    int gap = second.start() - first.end();
    if (gap > 6
        || !JOIN.matcher(first.after().substring(0, gap)).matches()
        || second.precedes(LEVEL)
        || (first.isWhole() && second.isWhole() && !isLarge())) {
      return false;
    }
    return first.follows(OPENS_INTERVAL) || first.after().substring(0, gap).matches("[-\u2013]");
  }

  private void pair(Figure low, Figure high) {
    BiPredicate<Figure, Figure> ends =
        (a, b) -> any(row -> a.is(row.get(Field.CI_LOW)) && b.is(row.get(Field.CI_HIGH)));
    if (ends.test(low, high)
        || (!low.signed()
            && !high.signed()
            && saysLess()
            && ends.test(high.negated(), low.negated()))) {
      interval = true;
    } else if (!(isBound(low) && isBound(high))
        && !(rows.size() > 1 && isValue(low) && isValue(high))) {
      faults.add(
          "gives the interval "
              + low.written()
              + " to "
              + high.written()
              + ", which is not the row's");
    }
  }

  private void single(Figure figure) {
    Matcher p = P.matcher(figure.before());
    if (p.find()) {
      require(any(row -> holds(row.get(Field.P), p.group(1), figure)), figure, "p");
    } else if (figure.percent() && figure.precedes(LEVEL)) {
      require(any(row -> figure.is(row.get(Field.CI_LEVEL))), figure, "the interval's level");
    } else if (figure.isWhole() && (figure.precedes(COUNTED) || figure.follows(N))) {
      require(any(row -> isCount(figure, row)), figure, "the number of tasks");
    } else if (!figure.follows(LABEL)
        && !(figure.isWhole() && !(isLarge() && figure.follows(AMOUNT)))
        && !namesStratum(figure)) {
      result(figure);
    }
  }

  private void result(Figure figure) {
    if (figure.follows(LOWER) || figure.follows(UPPER)) {
      boolean lower = figure.follows(LOWER);
      require(
          isBound(figure) || isValue(figure) || any(row -> limits(figure, lower, row)),
          figure,
          "a limit");
    } else if (isValue(figure)) {
      value = true;
    } else {
      require(
          isBound(figure)
              && (figure.follows(PREDICTED) || PREDICTED.matcher(figure.after()).find()),
          figure,
          "the estimate");
    }
  }

  private boolean isValue(Figure figure) {
    boolean fell = FELL.matcher(text).find();
    boolean rose = ROSE.matcher(text).find();
    // A rise may be told as a fall where the hypothesis itself speaks of one.
    boolean against = !figure.signed() && fell && !rose;
    return any(
            row ->
                figure.is(row.get(Field.VALUE))
                    && !(against
                        && row.get(Field.MATCHING).equals("paired")
                        && figure.value().signum() > 0
                        && !FELL.matcher(row.get(Field.STATEMENT)).find()))
        || (!figure.signed()
            && saysLess()
            && any(row -> figure.negated().is(row.get(Field.VALUE))));
  }

  private boolean saysLess() {
    return FELL.matcher(text).find() || LESS.matcher(text).find();
  }

  /** Whether "at least" or "at most" this much holds of the whole interval. */
  private boolean limits(Figure figure, boolean lower, Line row) {
    if (row.get(Field.CI_LOW).isEmpty()) {
      return false;
    }
    boolean magnitude = !figure.signed() && saysLess() && row.get(Field.VALUE).startsWith("-");
    Figure limit = magnitude ? figure.negated() : figure;
    String end = row.get(lower != magnitude ? Field.CI_LOW : Field.CI_HIGH);
    int order = new BigDecimal(end).compareTo(limit.value().movePointLeft(limit.percent() ? 2 : 0));
    return limit.is(end) || (lower != magnitude ? order > 0 : order < 0);
  }

  private boolean isBound(Figure figure) {
    return any(
        row ->
            Figure.in(row.get(Field.PREDICT)).stream()
                .map(bound -> bound.value().toPlainString())
                .anyMatch(
                    bound -> figure.is(bound) || (!figure.signed() && figure.negated().is(bound))));
  }

  private boolean namesStratum(Figure figure) {
    return any(
        row ->
            Stream.of(row.get(Field.STRATUM).split(";"))
                .anyMatch(part -> part.endsWith("=" + figure.written())));
  }

  /** Whether a whole number could be the estimate, as it can for tokens or turns. */
  private boolean isLarge() {
    return any(
        row ->
            !row.get(Field.VALUE).isEmpty()
                && Math.abs(Double.parseDouble(row.get(Field.VALUE))) >= 1);
  }

  private static boolean isCount(Figure figure, Line row) {
    return !row.get(Field.N_TASKS).isEmpty()
        && Stream.of(
                row.get(Field.N_TASKS),
                row.get(Field.N_EFFECTIVE),
                row.get(Field.N_MISSING),
                Long.toString(
                    Long.parseLong(row.get(Field.N_TASKS))
                        + Long.parseLong(row.get(Field.N_MISSING))))
            .anyMatch(figure::is);
  }

  private static boolean holds(String p, String relation, Figure figure) {
    if (p.isEmpty()) {
      return false;
    }
    int order = new BigDecimal(p).compareTo(figure.value());
    return switch (relation.charAt(0)) {
      case '<', '\u2264' -> order <= 0;
      case '>', '\u2265' -> order >= 0;
      default -> figure.is(p);
    };
  }

  private boolean any(Predicate<Line> test) {
    return rows.stream().anyMatch(test);
  }

  private void require(boolean holds, Figure figure, String role) {
    if (!holds) {
      faults.add(
          "gives "
              + figure.written()
              + " as "
              + role
              + ", which is not the row's in size or direction");
    }
  }
}
