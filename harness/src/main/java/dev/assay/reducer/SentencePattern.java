package dev.assay.reducer;

import dev.assay.reducer.spi.Passage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds one kind of sentence anywhere in a message, since an arm's template may put its own text
 * around a task. It searches for the opening words as plain text, which is several times faster
 * than letting a regular expression search.
 *
 * @param opening the words before the first name or number
 * @param rest matches the remainder of the sentence
 */
public record SentencePattern<T>(String opening, Pattern rest, Function<MatchResult, T> meaning) {
  /** Captures the name of a register or a function. */
  public static final String NAME = "([a-z]+_[a-z]+(?:_\\d+)?)";

  /** Splits a regular expression, which must start with plain text, at its first group. */
  public static <T> SentencePattern<T> of(String regex, Function<MatchResult, T> meaning) {
    int group = regex.indexOf('(');
    return new SentencePattern<>(
        regex.substring(0, group), Pattern.compile(regex.substring(group)), meaning);
  }

  /** The sentences of all these kinds, in the order of the message. */
  public static <T> List<Passage<T>> findAll(List<SentencePattern<T>> kinds, String message) {
    List<Passage<T>> found = new ArrayList<>();
    for (SentencePattern<T> kind : kinds) {
      for (Matcher match = kind.next(message, 0);
          match != null;
          match = kind.next(message, match.start())) {
        found.add(
            new Passage<>(
                kind.meaning.apply(match), match.start() - kind.opening.length(), match.end()));
      }
    }
    found.sort(Comparator.comparingInt(Passage::start));
    return found;
  }

  /** What each sentence of this kind means, in order. */
  public List<T> meanings(String message) {
    List<T> found = new ArrayList<>();
    for (Matcher match = next(message, 0); match != null; match = next(message, match.start())) {
      found.add(meaning.apply(match));
    }
    return found;
  }

  public boolean isIn(String message) {
    return next(message, 0) != null;
  }

  private @Nullable Matcher next(String message, int from) {
    for (int at = message.indexOf(opening, from); at >= 0; at = message.indexOf(opening, at + 1)) {
      Matcher match = rest.matcher(message).region(at + opening.length(), message.length());
      if (match.lookingAt()) {
        return match;
      }
    }
    return null;
  }
}
