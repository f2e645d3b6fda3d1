package dev.assay.citation;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A number as a sentence writes it, with the words on either side.
 *
 * @param percent whether it is in per cent or in points
 * @param before lower-cased text up to it, as far back as can matter
 */
record Figure(
    String written,
    BigDecimal value,
    boolean signed,
    boolean percent,
    int start,
    int end,
    String before,
    String after) {
  private static final int CONTEXT = 60;

  /** A number that is no part of a name such as GPT-4, H1, 20b or 1.2.3. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![\\p{L}\\d._@#=]|\\p{L}-|\\d,(?=\\d{3}))((?<![\\d%])[-+\\u2013])?((?:\\d{1,3}(?:,\\d{3}(?!\\d)){1,5}|\\d{1,18})(?:\\.\\d{1,18})?+|\\.\\d{1,18})(?:[eE](-?\\d{1,2}))?+("
              + " ?%| ?(?:per ?cent(?:age)?(?:[ -]points?)?|pp|pts?)\\b|["
              + " -]points?\\b)?+(?![\\p{L}\\d_]|\\.\\d)");

  static List<Figure> in(String sentence) {
    String text =
        sentence.replaceAll("(?i)\\b([np])=", "$1 = ").replace("=", " = ").replaceAll(" +", " ");
    return NUMBER
        .matcher(text)
        .results()
        .map(
            found -> {
              BigDecimal value =
                  new BigDecimal(
                      found.group(2).replace(",", "")
                          + (found.group(3) == null ? "" : "e" + found.group(3)));
              boolean negative = found.group(1) != null && !found.group(1).equals("+");
              return new Figure(
                  found.group(),
                  negative ? value.negate() : value,
                  found.group(1) != null,
                  found.group(4) != null,
                  found.start(),
                  found.end(),
                  text.substring(Math.max(0, found.start() - CONTEXT), found.start())
                      .toLowerCase(Locale.ROOT),
                  text.substring(found.end(), Math.min(text.length(), found.end() + CONTEXT))
                      .toLowerCase(Locale.ROOT));
            })
        .toList();
  }

  boolean isWhole() {
    return value.scale() <= 0 && !percent;
  }

  boolean follows(Pattern words) {
    return words.matcher(before).find();
  }

  boolean precedes(Pattern words) {
    return words.matcher(after).lookingAt();
  }

  Figure asPercent() {
    return new Figure(written, value, signed, true, start, end, before, after);
  }

  Figure negated() {
    return new Figure(written, value.negate(), true, percent, start, end, before, after);
  }

  /**
   * Whether a row's figure rounds to this one, at the precision written. A tie may go either way.
   */
  boolean is(String figure) {
    if (figure.isEmpty()) {
      return false;
    }
    BigDecimal exact = new BigDecimal(figure);
    // "Points" are hundredths, unless the figure is itself on a scale of points.
    Stream<BigDecimal> readings =
        !percent
            ? Stream.of(exact)
            : written.matches(".*\\d[ -]points?") && exact.abs().doubleValue() > 1
                ? Stream.of(exact)
                : Stream.of(exact.movePointRight(2));
    BigDecimal half = BigDecimal.valueOf(5, value.scale() + 1);
    return readings.anyMatch(reading -> reading.subtract(value).abs().compareTo(half) <= 0);
  }
}
