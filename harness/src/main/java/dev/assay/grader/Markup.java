package dev.assay.grader;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds an answer in the Markdown and LaTeX that models wrap it in. */
final class Markup {
  private static final Pattern STATED =
      Pattern.compile(
          "(?i)\\banswer\\b[*_ ]{0,6}+"
              + "(?:(?:is|would be)\\b(?:[*_ ]{0,6}+:)?|[:=\uff1a])"
              + "(?:[*_]{1,3}+(?=\\s))?\\s*+");
  private static final Pattern FENCE =
      Pattern.compile("```(?:[\\w+-]{0,20}+\\h*+\\R)?((?s:.)*?)```");
  private static final Pattern BOLD = Pattern.compile("\\*\\*([^*\\n]++)\\*\\*");
  private static final Pattern LATEX_TEXT =
      Pattern.compile("\\\\(?:text|textbf|mathrm|mathbf)\\{([^{}]*+)}");
  private static final Pattern SPACE = Pattern.compile("[\\s\\h]++");
  private static final List<String> PAIRS =
      List.of("**", "__", "``", "\"\"", "''", "$$", "\u201c\u201d");
  private static final int MOST_WRAPPERS = 12;

  private Markup() {}

  /** The content of the last {@code \boxed{...}}. */
  static Optional<String> boxed(String text) {
    int start = text.lastIndexOf("\\boxed{");
    if (start < 0) {
      return Optional.empty();
    }
    start += "\\boxed{".length();
    int depth = 1;
    for (int i = start; i < text.length(); i++) {
      depth += text.charAt(i) == '{' ? 1 : text.charAt(i) == '}' ? -1 : 0;
      if (depth == 0) {
        return Optional.of(LATEX_TEXT.matcher(text.substring(start, i)).replaceAll("$1"));
      }
    }
    return Optional.empty();
  }

  /** For each "answer is" or "answer:", last first, the position of what follows it. */
  static List<Integer> statements(String text) {
    List<Integer> ends =
        STATED
            .matcher(text)
            .results()
            .map(MatchResult::end)
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.reverse(ends);
    return ends;
  }

  /** The content of the text's only code fence. */
  static Optional<String> fenced(String text) {
    return only(FENCE, text);
  }

  /** The text's only bold span. */
  static Optional<String> bold(String text) {
    return only(BOLD, text);
  }

  private static Optional<String> only(Pattern span, String text) {
    List<String> found =
        span.matcher(text).results().map(match -> match.group(1)).distinct().limit(2).toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  /** The text with one form for each character, and single spaces. */
  static String fold(String text, boolean ignoreCase) {
    String folded =
        SPACE
            .matcher(Normalizer.normalize(text, Normalizer.Form.NFC))
            .replaceAll(" ")
            .strip()
            .replace('\u2019', '\'');
    return ignoreCase ? folded.toLowerCase(Locale.ROOT) : folded;
  }

  /** The text without the emphasis, quotes and full stop around it. It never strips to nothing. */
  static String bare(String text) {
    String bare = text.strip();
    for (int i = 0; i < MOST_WRAPPERS && bare.length() > 1; i++) {
      int last = bare.length() - 1;
      if (bare.charAt(last) == '.') {
        bare = bare.substring(0, last).strip();
      } else if (last > 1 && PAIRS.contains("" + bare.charAt(0) + bare.charAt(last))) {
        bare = bare.substring(1, last).strip();
      } else {
        break;
      }
    }
    return bare;
  }

  static boolean same(String key, String answer, boolean ignoreCase) {
    return bare(fold(key, ignoreCase)).equals(bare(fold(answer, ignoreCase)));
  }
}
