package dev.assay.reducer.grid;

import dev.assay.reducer.spi.Passage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds a position on the grid, and reads the positions that a reply gives as its answers. */
public record Square(int x, int y) {
  private static final String ASKING = "On which square is ";
  private static final Pattern QUESTION =
      Pattern.compile(ASKING + "(" + Instruction.OBJECT + ")\\?");

  /** Spaces, and the Markdown or LaTeX that models put around words. */
  private static final String MARKUP = "[\\h*`_$\"'{}<>\\\\]*+";

  private static final Pattern ANSWER =
      Pattern.compile(
          String.join(
              MARKUP,
              "(?<![a-z0-9])SQUARE(?![a-z0-9])",
              ":?",
              "(?<name>[a-z]++\\\\?_[a-z]++(?:\\\\?_\\d++)?)",
              "[=:]",
              // Working, as in "= (1, 2) + (2, 2) = (3, 4)" or "= (1, 2) -> (3, 4)".
              "(?:[-+\\d\\h,()=>\\u2192]{1,200}[=>\\u2192])?",
              "[(\\[]{0,2}+",
              "(?:x\\h?=)?",
              "(?<x>-?\\d{1,6}+)",
              ",",
              "(?:y\\h?=)?",
              "(?<y>-?\\d{1,6}+)(?!\\.?\\d|\\h?[-+,]\\h?\\d)",
              "[)\\]]?+",
              "(?<more>(?:,?\\h?or|[-+/])\\h*+[(\\[]?\\d)?"),
          Pattern.CASE_INSENSITIVE);

  /** The sentence that asks where an object is. */
  public static String question(String object) {
    return ASKING + object + "?";
  }

  static List<String> asked(String message) {
    return QUESTION.matcher(message).results().map(question -> question.group(1)).toList();
  }

  /** The answers in a reply, in order. One that offers two squares is no answer. */
  static List<Passage<Instruction>> claims(String reply) {
    List<Passage<Instruction>> claims = new ArrayList<>();
    Matcher line = ANSWER.matcher(reply);
    while (line.find()) {
      if (line.group("more") == null) {
        String object = line.group("name").replace("\\", "").toLowerCase(Locale.ROOT);
        Instruction claim =
            new Instruction(Instruction.Form.AT, List.of(object, line.group("x"), line.group("y")));
        claims.add(new Passage<>(claim, line.start(), line.end()));
      }
    }
    return claims;
  }

  /** The last answer for each object, since a model may correct itself. */
  public static Map<String, Square> answers(String reply) {
    Map<String, Square> last = new HashMap<>();
    claims(reply).forEach(claim -> last.put(claim.statement().word(0), of(claim.statement())));
    return last;
  }

  /** The square in a statement that puts an object or a place on one. */
  static Square of(Instruction placing) {
    return new Square(placing.number(1), placing.number(2));
  }

  /** The line that answers a question about an object on this square. */
  public String answer(String object) {
    return "SQUARE " + object + " = " + text();
  }

  String text() {
    return "(" + x + ", " + y + ")";
  }
}
