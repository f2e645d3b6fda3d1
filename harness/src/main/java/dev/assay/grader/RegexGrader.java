package dev.assay.grader;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.assay.grader.spi.Grader;
import dev.assay.grader.spi.Marker;
import dev.assay.problem.Problem;
import dev.assay.spi.Settings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The {@code regex} grader. It uses RE2, whose time is linear in the reply whatever the pattern.
 */
public final class RegexGrader implements Grader {
  private static final int LONGEST = 2000;
  private static final long MOST_REPEATS = 100_000;
  private static final Pattern REPEAT = Pattern.compile("(\\)?)\\{(?:\\d*,)?(\\d{1,4}),?}");

  private record Written(@Nullable String pattern, boolean ignoreCase) {}

  /** Each key is a pattern, to be found in the reply. */
  private record Search(boolean ignoreCase) implements Marker {
    @Override
    public boolean accepts(String key, String reply) {
      Pattern pattern = compile(key, ignoreCase);
      return pattern.matcher(reply).find() || pattern.matcher(unwrapped(reply)).find();
    }

    @Override
    public Optional<String> fault(String key) {
      return faultOf(key);
    }
  }

  /** One pattern cuts the answer out of the reply. */
  private record Extract(Pattern pattern, boolean ignoreCase) implements Marker {
    @Override
    public boolean accepts(String key, String reply) {
      return last(reply)
          .or(() -> last(unwrapped(reply)))
          .filter(answer -> Markup.same(key, answer, ignoreCase))
          .isPresent();
    }

    private Optional<String> last(String reply) {
      Matcher match = pattern.matcher(reply);
      String answer = null;
      while (match.find()) {
        answer =
            match.end() > match.start() ? match.group(Math.min(1, match.groupCount())) : answer;
      }
      return Optional.ofNullable(answer);
    }
  }

  @Override
  public String name() {
    return "regex";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Marker configure(Settings settings) {
    Written written = settings.as(Written.class);
    String pattern = written.pattern();
    if (pattern == null) {
      return new Search(written.ignoreCase());
    }
    Optional<String> fault = faultOf(pattern);
    if (fault.isPresent()) {
      throw new IllegalArgumentException(
          "the grader's pattern " + Problem.quote(pattern) + " " + fault.get());
    }
    return new Extract(compile(pattern, written.ignoreCase()), written.ignoreCase());
  }

  private static String unwrapped(String reply) {
    return Markup.fenced(reply).orElse(reply).replace("**", "").strip();
  }

  /** Why a user's pattern cannot be used, as words that follow it. */
  public static Optional<String> faultOf(String pattern) {
    if (pattern.length() > LONGEST || repeats(pattern) > MOST_REPEATS) {
      return Optional.of(
          "is too large: the limits are "
              + LONGEST
              + " characters and "
              + MOST_REPEATS
              + " repeats multiplied together. Simplify it.");
    }
    try {
      compile(pattern, false);
      return Optional.empty();
    } catch (PatternSyntaxException e) {
      return Optional.of(
          "is not an RE2 pattern: "
              + e.getDescription()
              + ". RE2 has no back-references or look-around.");
    }
  }

  /**
   * RE2/J writes counted repeats out in full, so nested ones multiply. This bounds their product.
   */
  private static double repeats(String pattern) {
    double groups = 1;
    double single = 1;
    Matcher repeat = REPEAT.matcher(pattern);
    while (repeat.find()) {
      int count = Math.max(1, Integer.parseInt(repeat.group(2)));
      if (repeat.group(1).isEmpty()) {
        single = Math.max(single, count);
      } else {
        groups *= count;
      }
    }
    return groups * single;
  }

  public static Pattern compile(String pattern, boolean ignoreCase) {
    return Pattern.compile(pattern, ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
  }
}
