package dev.assay.grader.reading;

import dev.assay.text.Markup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a reply's final answer. That is the last one that it states and does not take back, or else
 * what its prose arrives at. A subclass says what an answer of its kind looks like.
 */
public abstract class Reading {
  /** The result for a text that commits to no single answer. It ends the search. */
  static final Optional<String> UNDECIDED = Optional.of("");

  static final Pattern SENTENCE_END =
      Pattern.compile("(?=[ *_\\n])(?:(?<=[.!?])[*_]{0,3}+ ++(?=[*(]{0,2}+\\p{Lu}|\\*\\*)|\\n)");

  private static final int LONGEST_REPLY = 100_000;
  private static final int PROSE_AT_EACH_END = 2000;
  private static final int MOST_STATEMENTS = 50;
  private static final Comparator<Statement> FIRM_AND_LATE_FIRST =
      Comparator.comparing(Statement::firm).thenComparing(Statement::end).reversed();
  private static final String END_OF_THOUGHT = "</think>";
  private static final GuardedPattern STRAY_TAG = new GuardedPattern("</?answer>", "answer>");
  private static final GuardedPattern NEXT_QUESTION =
      new GuardedPattern(
          "(?im)^[#*_\\[ ]{0,8}+(?:(?:next|new|another)"
              + " )?(?:q|question|problem|exercise|user|human)(?:"
              + " ?\\d{1,3})?[*_]{0,3}+[:\\]]|<\\|(?:im_end|endoftext|eot_id)\\|>",
          ":",
          "]",
          "<|");
  private static final Pattern PREAMBLE =
      Pattern.compile("(?is)|.*:[*_]*+|(?:#|let\\b|sure\\b|ok(?:ay)?\\b|here\\b|we need)[^\\n]*+");
  private static final GuardedPattern RETRACTION =
      new GuardedPattern(
          "(?i)[.!?\\n"
              + "\u2014][\\s*(]{0,9}+(?:(?:wait|no|hmm|but|actually|sorry|oh|oops)\\b[^.\\n"
              + "]{0,80}?)?\\b(?:(?:that|this|it)(?:'s| is| was) (?:wrong|incorrect|not right|a"
              + " mistake)|I (?:made an? (?:mistake|error)|was"
              + " wrong|mis(?:read|counted|calculated)|forgot)|correction:|scratch that|on"
              + " (?:second thoughts?|reflection)|wait,? no|no,? wait|my"
              + " mistake|(?=(?:actually|wait|no|sorry),? (?:it(?:'s| is| should be)|I meant?|make"
              + " that) ))",
          "wrong",
          "correct",
          "not right",
          "mis",
          "error",
          "forgot",
          "scratch",
          "thought",
          "reflection",
          "actually",
          "wait",
          "no",
          "sorry");

  /** The answer that a statement gives; empty if it holds nothing of this kind. */
  abstract Optional<String> stated(Statement statement);

  /** The answer of a text that has no statement. */
  abstract Optional<String> inProse(String text);

  /** The answer of a reply; empty if it gives none, or several. */
  public final Optional<String> of(String reply) {
    String text = ownPart(reply);
    List<Statement> statements = new ArrayList<>(Statement.in(text));
    statements.sort(FIRM_AND_LATE_FIRST);
    for (Statement statement :
        statements.subList(0, Math.min(MOST_STATEMENTS, statements.size()))) {
      Optional<String> answer = standing(statement, text);
      if (answer.isPresent()) {
        return answer.filter(given -> !given.isBlank());
      }
    }
    return corrected(text, 0)
        .or(() -> inProse(ends(STRAY_TAG.replace(text, "").strip())))
        .filter(answer -> !answer.isBlank());
  }

  private Optional<String> standing(Statement statement, String text) {
    if (statement.form() == Statement.Form.UNFINISHED) {
      return UNDECIDED;
    }
    Optional<String> answer = stated(statement);
    return answer.flatMap(first -> corrected(text, statement.end()).or(() -> answer));
  }

  /**
   * The answer after the last place where the reply takes something back; empty if it never does.
   */
  private Optional<String> corrected(String text, int from) {
    if (!RETRACTION.mayMatch(text)) {
      return Optional.empty();
    }
    int last = -1;
    for (Matcher next = RETRACTION.pattern().matcher(text).region(from, text.length());
        next.find(); ) {
      last = next.end();
    }
    return last < 0
        ? Optional.empty()
        : inProse(
                ends(
                    text.substring(last)
                        .replaceFirst("(?i)^[\\s,.:;!]*+(?:(?:no|wait),)?\\s*+", "")))
            .or(() -> UNDECIDED);
  }

  /** The reply without its hidden reasoning, and without questions that it went on to invent. */
  private static String ownPart(String reply) {
    String text = Markup.typed(reply.substring(Math.max(0, reply.length() - LONGEST_REPLY)));
    int thought = text.lastIndexOf(END_OF_THOUGHT);
    text = text.substring(thought < 0 ? 0 : thought + END_OF_THOUGHT.length()).strip();
    if (!NEXT_QUESTION.mayMatch(text)) {
      return text;
    }
    Matcher next = NEXT_QUESTION.pattern().matcher(text);
    for (int i = 0; i < MOST_STATEMENTS && next.find(); i++) {
      String before = text.substring(0, next.start()).strip();
      if (!PREAMBLE.matcher(before).matches() || !Statement.in(before).isEmpty()) {
        return before;
      }
    }
    return text;
  }

  /** An answer that is not marked out stands near the start or the end of a long text. */
  private static String ends(String text) {
    return text.length() <= 2 * PROSE_AT_EACH_END
        ? text
        : text.substring(0, PROSE_AT_EACH_END) + text.substring(text.length() - PROSE_AT_EACH_END);
  }

  static String firstSentence(String text) {
    return SENTENCE_END.split(text, 2)[0];
  }
}
