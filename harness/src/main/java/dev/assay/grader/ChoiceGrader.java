package dev.assay.grader;

import dev.assay.grader.spi.Grader;
import dev.assay.grader.spi.Marker;
import dev.assay.spi.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code choice} grader: the reply picks the key's letter, and no other. */
public final class ChoiceGrader implements Grader {
  private static final String OPEN = "[\\s*_`$(\\[\"']{0,12}+";
  private static final String CLOSE = "[*_`$)\\]\"']{0,6}+";
  private static final String ENDS = "(?![\\p{L}\\d]|['\u2019.-]\\p{L})";
  private static final Pattern ALONE = Pattern.compile(OPEN + "([A-Za-z])[\\s*_`$)\\]\"'.:]*+");

  /** After "the answer is". A small letter or I before another word is a word itself. */
  private static final Pattern STATED =
      Pattern.compile(
          OPEN
              + "(?:(?i:option|choice|letter)"
              + OPEN
              + ")?([A-HJ-Z]|[a-zI](?! \\p{L}))"
              + ENDS
              + "("
              + CLOSE
              + " ?(?:or|and|,|/)"
              + OPEN
              + "[A-HJ-Z]"
              + ENDS
              + "(?! is))?");

  /** As a line of the options is written: "B) Paris". */
  private static final Pattern LISTED =
      Pattern.compile("(?m)^[*_ (]{0,6}+([A-Z])[*_]{0,3}+(?:[).:](?!\\p{L})|\\h*+$)");

  /** A capital in prose, other than the pronoun and a sentence's opening article. */
  private static final Pattern MENTIONED =
      Pattern.compile(
          "(?m)(?<![\\p{L}\\d]|\\p{L}[.-])(?!I \\p{L})(?!(?:^|(?<=[.!?:] ))A (?!is |or |and"
              + " )\\p{L})([A-Z])"
              + ENDS);

  private record Choice() implements Marker {
    @Override
    public boolean accepts(String key, String reply) {
      return chosen(reply).equals(alone(key));
    }

    @Override
    public Optional<String> fault(String key) {
      return alone(key).isPresent()
          ? Optional.empty()
          : Optional.of(
              "is not one letter from A to Z. Write the letter, or choose another grader.");
    }
  }

  @Override
  public String name() {
    return "choice";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Marker configure(Settings settings) {
    return new Choice();
  }

  private static Optional<String> chosen(String reply) {
    String text = Markup.boxed(reply).orElse(reply);
    for (int start : Markup.statements(text)) {
      Matcher stated = STATED.matcher(text).region(start, text.length());
      if (stated.lookingAt()) {
        return stated.group(2) == null ? Optional.of(upper(stated)) : Optional.empty();
      }
    }
    return alone(Markup.fenced(text).orElse(text))
        .or(() -> Markup.bold(text).flatMap(span -> only(LISTED, span)))
        .or(() -> only(LISTED, text))
        .or(() -> only(MENTIONED, text));
  }

  private static Optional<String> alone(String text) {
    Matcher letter = ALONE.matcher(text);
    return letter.matches() ? Optional.of(upper(letter)) : Optional.empty();
  }

  private static Optional<String> only(Pattern letter, String text) {
    List<String> letters =
        letter.matcher(text).results().map(ChoiceGrader::upper).distinct().limit(2).toList();
    return letters.size() == 1 ? Optional.of(letters.get(0)) : Optional.empty();
  }

  private static String upper(MatchResult letter) {
    return letter.group(1).toUpperCase(Locale.ROOT);
  }
}
