package dev.assay.governance.citation;

import dev.assay.analysis.row.Field;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Checks the figures that a sentence gives as arms' own means. A run of release 0.1.0 holds no
 * means, so there two of them must only differ by the estimate.
 */
final class ArmMeans {
  private static final Pattern AGAINST = Cues.words("versus|vs|against|compared (?:with|to)|from");

  private static final Pattern CHANGE =
      Cues.words("difference|effect|change[sd]?|estimate|gap|margin");
  private static final Pattern LEVEL =
      Pattern.compile(
          "(?i)\\b(?:to|from|at|against|versus|vs\\.?|baseline of|compared with) (?:about )?$");
  private static final Pattern START = Pattern.compile("(?i)\\b(?:from|baseline(?: \\w+){1,2}) $");
  private static final String OWNER = "^ (?:\\w+ )?(?:for|with|in|on|under) (?:the )?";

  private ArmMeans() {}

  /** The means that a figure may be, by the words around it; none if it is given as a change. */
  static List<CitedRow> meant(Figure figure, String text, CitedRow row) {
    List<CitedRow> means = row.meanRows();
    if (means.isEmpty() || figure.role() == Figure.Role.CELL) {
      return means;
    }
    String before = Cues.before(text, figure.start());
    String after = Cues.after(text, figure.end());
    if (figure.role() != Figure.Role.ESTIMATE
        || isChange(before, text.substring(figure.start(), figure.end()), after)) {
      return List.of();
    }
    List<String> names = row.termNames();
    Optional<String> owner =
        names.stream()
            .filter(
                name ->
                    Pattern.compile(
                            OWNER + Pattern.quote(name) + "(?![\\w-])", Pattern.CASE_INSENSITIVE)
                        .matcher(after)
                        .find())
            .findFirst()
            .or(
                () ->
                    Cues.has(START, before)
                        ? row.arms().stream().skip(1).findFirst()
                        : Optional.empty());
    boolean other =
        owner.isEmpty() && Cues.has(AGAINST, before.substring(Math.max(0, before.length() - 16)));
    Optional<String> named =
        owner.or(
            () ->
                lastNamed(
                    names, Cues.has(LEVEL, before) ? text.substring(0, figure.start()) : before));
    return IntStream.range(0, means.size())
        .filter(i -> named.isEmpty() || names.get(i).equals(named.get()) != other)
        .mapToObj(means::get)
        .toList();
  }

  private static boolean isChange(String before, String written, String after) {
    return written.matches("(?i)[-+].*|.*(?:points?|pp|pts?)")
        || Direction.isIn(after.substring(0, Math.min(after.length(), 12)))
        || (!Cues.has(LEVEL, before)
            && (Direction.isIn(before) || Cues.has(CHANGE, before) || before.endsWith("by ")));
  }

  /** The last name in the text, other than one that is only compared with. */
  private static Optional<String> lastNamed(List<String> names, String text) {
    String any =
        names.stream()
            .sorted(Comparator.comparing(String::length).reversed())
            .map(name -> Direction.arm("", name).pattern())
            .collect(Collectors.joining("|"));
    return Pattern.compile("(?i)(?<!\\b(?:than|over|above|below) (?:the )?)(?:" + any + ")")
        .matcher(text)
        .results()
        .reduce((first, second) -> second)
        .flatMap(match -> names.stream().filter(match.group()::equalsIgnoreCase).findFirst());
  }

  /**
   * Whether a pair such as "rose from 61% to 69%" is the two means, in the right order.
   *
   * @param claimed the sign that the sentence's words give the estimate, or 0
   */
  static boolean moveBy(Figure pair, int claimed, String text, CitedRow row) {
    Numeral from = pair.first();
    Numeral to = pair.numerals().get(1);
    if (Direction.in(text).stream()
        .anyMatch(
            word ->
                !word.valued()
                    && word.end() <= pair.start()
                    && text.substring(word.end(), pair.start()).matches(",?(?: \\w+){0,2} from ")
                    && word.sign() * to.number().compareTo(from.number()) < 0)) {
      return false;
    }
    // Errors that fall from 39% to 31% are an accuracy that rises.
    boolean turned = claimed * to.number().compareTo(from.number()) < 0;
    boolean differs = turned ? differ(from, to, row) : differ(to, from, row);
    List<BigDecimal> means =
        row.meanRows().stream().flatMap(mean -> mean.figure(Field.VALUE).stream()).toList();
    if (means.size() != 2) {
      return differs;
    }
    if (row.arms().isEmpty()) {
      return are(pair, means.get(1), means.get(0), row);
    }
    List<BigDecimal> given =
        turned && row.moreIsBetter() && Cues.has(Direction.FAILURES, text)
            ? means.stream().map(BigDecimal.ONE::subtract).toList()
            : means;
    return differs
        && (are(pair, given.get(1), given.get(0), row)
            || are(pair, given.get(0), given.get(1), row));
  }

  private static boolean are(Figure pair, BigDecimal from, BigDecimal to, CitedRow row) {
    int shift = pair.first().percent() && !row.mayBePercent() ? 2 : 0;
    return pair.first().rounds(from.movePointRight(shift))
        && pair.numerals().get(1).rounds(to.movePointRight(shift));
  }

  /** Whether a figure is one side of "69% against 61%". */
  static boolean differBy(Figure figure, List<Figure> figures, String text, CitedRow row) {
    int at = figures.indexOf(figure);
    return (at > 0 && areSides(figures.get(at - 1), figure, text, row))
        || (at + 1 < figures.size() && areSides(figure, figures.get(at + 1), text, row));
  }

  private static boolean areSides(Figure first, Figure second, String text, CitedRow row) {
    if (row.arms().isEmpty()
        || !row.means().isEmpty()
        || !Stream.of(first, second)
            .allMatch(side -> side.role() == Figure.Role.ESTIMATE && side.relation() == 0)
        || !Cues.has(AGAINST, text.substring(first.end(), second.start()))) {
      return false;
    }
    String subject = Cues.before(text, first.start());
    boolean subtractedFirst =
        Cues.has(Direction.arm("", row.arms().get(1)), subject)
            && !Cues.has(Direction.arm("", row.arms().get(0)), subject);
    return subtractedFirst
        ? differ(second.first(), first.first(), row)
        : differ(first.first(), second.first(), row);
  }

  /** Each mean was rounded by itself, so their difference may be off by both errors. */
  private static boolean differ(Numeral mean, Numeral subtracted, CitedRow row) {
    BigDecimal written = mean.number().subtract(subtracted.number());
    BigDecimal slack = mean.number().ulp().add(subtracted.number().ulp());
    return !row.arms().isEmpty()
        && row.figure(Field.VALUE)
            .map(value -> mean.percent() && !row.mayBePercent() ? value.movePointRight(2) : value)
            .map(value -> value.subtract(written).abs())
            .filter(error -> error.add(error).compareTo(slack) <= 0)
            .isPresent();
  }
}
