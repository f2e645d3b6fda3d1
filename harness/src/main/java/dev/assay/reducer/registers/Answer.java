package dev.assay.reducer.registers;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Holds one answer of the form {@code VALUE name = number}, and finds such answers in a reply.
 *
 * @param register in lower case
 * @param value absent when the answer starts as a number but is not one integer, such as {@code
 *     3.5}, {@code 3 + 4} or {@code 3 or 4}
 * @param start the index of its first character in the reply
 * @param end the index after its last
 */
public record Answer(String register, OptionalLong value, int start, int end) {
  /** Spaces, and the Markdown or LaTeX that models put around words. */
  private static final String MARKUP = "[\\h*`_$\"'{}<>]*+";

  private static final String SIGN = "[-+\\u2010-\\u2013\\u2212]";
  private static final Pattern LINE =
      Pattern.compile(
          String.join(
              MARKUP,
              // Looking back after the word is quicker than doing so at every character.
              "VALUE(?<![a-z0-9]VALUE)(?![a-z0-9])",
              ":?",
              "(?<name>[a-z]+\\\\?_[a-z]+(?:\\\\?_\\d+)?)",
              "[=:]",
              // Working, as in "= 12 + 3 = 15".
              "(?:[-+\\u2212\\d\\h=]{1,200}=)?",
              "(?<sign>" + SIGN + ")?",
              "(?<digits>\\d(?:[\\d.,]*\\d)?)"
                  + "(?<more>[a-z%]|\\h*+(?:[-+*/^\\u00d7\\u2212\\u2013]|or)\\h*+-?\\d)?"),
          Pattern.CASE_INSENSITIVE);
  private static final Pattern INTEGER =
      Pattern.compile("(\\d{1,12}|[1-9]\\d{0,2}(?:,\\d{3}){1,3})(?:\\.0+)?");

  /** The answers in a reply, in order, whatever prose or markup surrounds them. */
  public static List<Answer> in(String reply) {
    List<Answer> answers = new ArrayList<>();
    Matcher line = LINE.matcher(reply);
    while (line.find()) {
      String register = line.group("name").replace("\\", "").toLowerCase(Locale.ROOT);
      answers.add(new Answer(register, integer(line), line.start(), line.end()));
    }
    return answers;
  }

  static String text(String register, long value) {
    return "VALUE " + register + " = " + value;
  }

  private static OptionalLong integer(Matcher line) {
    Matcher integer = INTEGER.matcher(line.group("digits"));
    if (line.group("more") != null || !integer.matches()) {
      return OptionalLong.empty();
    }
    long size = Long.parseLong(integer.group(1).replace(",", ""));
    String sign = line.group("sign");
    return OptionalLong.of(sign == null || sign.equals("+") ? size : -size);
  }
}
