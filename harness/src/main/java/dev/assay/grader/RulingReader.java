package dev.assay.grader;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the mark that a judge's reply states. A mark that is only quoted, supposed or listed among
 * the choices is passed over. A reply that states none, hedges one or states two is unreadable.
 */
public final class RulingReader {
  /** How far from a mark its context is read, which keeps the time linear in the reply's length. */
  private static final int CONTEXT = 400;

  private static final String HEDGE =
      "(?:partial(?:ly)?|partly|in part|mostly|almost|maybe|perhaps|probably|possibly|unclear"
          + "|uncertain|unsure|unknown|undetermined|cannot (?:tell|be determined)|n/a)\\b";
  private static final String SEPARATOR = "(?:[\\s:=|>\"'\\[({\\p{So}]|[-–—](?!\\d)){0,40}+";
  private static final Pattern DECORATION =
      Pattern.compile(
          "[\\p{Cf}\\x{fe0f}*#`$]|</?(?:b|strong|em|i|u|p|span)>|\\\\(?:boxed|textbf|text)\\b");

  /** What may come before the label in its clause, as in "so my final verdict". */
  private static final Pattern LEAD_IN =
      Pattern.compile(
          "(?:^|[,;:(–—]| -"
              + " |\\b(?:so|therefore|thus|hence)\\b)(?:[^\\p{L}]|\\b(?:my|our|the|a|final"
              + "|overall|here|is|i|give|assign|it|this|in|conclusion|summary)\\b){0,60}+\\z");

  private static final Pattern SUPPOSED =
      Pattern.compile(
          "\\b(?:if|unless|whether|otherwise)\\b[^\\n]*\\z"
              + "|\\b(?:says?|said|states?|writes|wrote|reads|claims?|contains|includes|with|line"
              + "|text|either):[^\\p{L}]*\\z");
  private static final Pattern SENTENCE_END = Pattern.compile("(?s)\\A.*(?:[.!?]\\s|[^:\\s] *\\n)");
  private static final Pattern JSON_KEY = Pattern.compile("\\s*(?:[\\[{\"].*)?[\"'](?:final )?");
  private static final Pattern HEDGED =
      Pattern.compile(
          " *\\?|[^\\p{L}\\d.]*(?:but |only ){0,2}(?:(?:if|unless|assuming)\\b|" + HEDGE + ")");
  private static final Pattern RUNS_ON =
      Pattern.compile("%|[ \"')\\]]*+(?!(?:because|since|as)\\b)[\\p{L}\\d]|-\\p{L}");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d]");

  private final Pattern labelled;
  private final Pattern alone;
  private final Pattern alternative;
  private final ToDoubleFunction<String> meaning;

  private RulingReader(String labels, String mark, String start, ToDoubleFunction<String> meaning) {
    this.labelled =
        Pattern.compile(
            "\\b(?:%s)\\b(?<key>[\"']\\s?:)?(?: \\([^()\\n]{1,30}\\))?(?: is| of)?(?<gap>%s)(?:the (?:reply|answer|response) is )?(?:(?<mark>%s)|%s)"
                .formatted(labels, SEPARATOR, mark, HEDGE));
    this.alone =
        Pattern.compile("%s[ \\[\\p{So}]{0,9}(%s)[ \\].!\\p{So}]{0,9}\\z".formatted(start, mark));
    this.alternative =
        Pattern.compile("[ \"']*+(?:,? ?(?:or|to)\\b|[-–/|,] ?(?:%s))".formatted(mark));
    this.meaning = meaning;
  }

  /** Reads "correct" as 1 and "incorrect" as 0. */
  static RulingReader ofVerdicts() {
    return new RulingReader(
        "verdict|ruling|judge?ment|grade",
        "(?:in|not )?correct\\b",
        "(?:\\A|(?<=[^:\\s]) {0,9}\\n{1,9})",
        mark -> mark.equals("correct") ? 1 : 0);
  }

  /** Reads "yes" as 1 and "no" as 0. Without a label, the word must be the whole reply. */
  public static RulingReader ofYesOrNo() {
    return new RulingReader(
        "verdict|ruling|judge?ment", "(?:yes|no)\\b", "\\A", mark -> mark.equals("yes") ? 1 : 0);
  }

  /** Reads a number on the scale as a share, from 0 at its low end to 1 at its high end. */
  static RulingReader ofScale(int low, int high) {
    return new RulingReader(
        "score|rating|grade|verdict",
        "\\d{1,9}+(?:\\.\\d{1,9}+)?+(?: ?(?:/|out of) ?\\d{1,9}+)?+(?: points?\\b)?",
        "\\A",
        mark -> {
          String[] numbers = mark.split("[^\\d.]+", 0);
          double value = Double.parseDouble(numbers[0]);
          boolean sameScale = numbers.length == 1 || Integer.parseInt(numbers[1]) == high;
          return sameScale && value >= low && value <= high
              ? (value - low) / (high - low)
              : Double.NaN;
        });
  }

  /** The mark, or empty if the reply is unreadable. */
  public OptionalDouble read(String ruling) {
    String text = plain(ruling);
    Set<Double> marks = new HashSet<>();
    for (Matcher found = labelled.matcher(text); found.find(); ) {
      String after = text.substring(found.end(), Math.min(text.length(), found.end() + CONTEXT));
      String rest = after.lines().findFirst().orElse("");
      if (!isStated(text, found, !WORD.matcher(after).find())
          || alternative.matcher(rest).lookingAt()
          // Under a heading, a number or "Correct" may only begin a list or a sentence.
          || (found.group("gap").contains("\n") && rest.matches("[.:)] .*\\p{L}.*"))) {
        continue;
      }
      if (found.group("mark") == null || HEDGED.matcher(rest).lookingAt()) {
        marks.add(Double.NaN);
      } else if (!RUNS_ON.matcher(rest).lookingAt()) {
        marks.add(meaning.applyAsDouble(found.group("mark")));
      }
    }
    Matcher last = alone.matcher(text);
    if (last.find()) {
      marks.add(meaning.applyAsDouble(last.group(1)));
    }
    return marks.size() == 1 && !marks.contains(Double.NaN)
        ? OptionalDouble.of(marks.iterator().next())
        : OptionalDouble.empty();
  }

  /** The reply in small letters, without emphasis, invisible characters or a model's thinking. */
  private static String plain(String ruling) {
    String text = Normalizer.normalize(ruling, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    int thought = text.lastIndexOf("</think>");
    return DECORATION
        .matcher(thought < 0 ? text : text.substring(thought + "</think>".length()))
        .replaceAll("")
        .replace("\r\n", "\n")
        .replaceAll("[_\\t]", " ")
        .replaceAll("[“”]", "\"")
        .strip();
  }

  /** Whether the text before a label shows that the judge gives the mark as its own. */
  private static boolean isStated(String text, Matcher label, boolean endsTheRuling) {
    String before = text.substring(Math.max(0, label.start() - CONTEXT), label.start());
    String line = before.substring(before.lastIndexOf('\n') + 1);
    if (label.group("key") != null) {
      return text.startsWith("{") || JSON_KEY.matcher(line).matches();
    }
    String sentence = SENTENCE_END.matcher(before).replaceFirst("");
    if (endsTheRuling && !WORD.matcher(line).find()) {
      return !sentence.matches("(?s).*\\b(?:reply|response|answer) \\w+(?: with)?:\\W*");
    }
    // A line that was cut to the context may have lost the first quotation mark of a pair.
    boolean quoted =
        line.stripLeading().startsWith(">")
            || (line.length() < CONTEXT ? line : sentence).chars().filter(c -> c == '"').count() % 2
                == 1;
    return !quoted && !SUPPOSED.matcher(sentence).find() && LEAD_IN.matcher(sentence).find();
  }
}
