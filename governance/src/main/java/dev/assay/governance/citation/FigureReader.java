package dev.assay.governance.citation;

import static java.util.Objects.requireNonNullElse;

import dev.assay.governance.citation.Figure.Role;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the figures of a sentence, and passes over numbers that are plainly not results. */
final class FigureReader {
  private static final Pattern NOT_RESULTS =
      Pattern.compile(
          "(?i)https?://\\S++|\\b\\d{4}-\\d\\d-\\d\\d\\b|\\b\\d++\\.\\d++\\.\\d[\\d.]*+"
              + "|\\b(?:tables?|fig(?:ure)?s?|sec(?:tion)?s?|appendix|eq(?:uation)?|chapter|page"
              + "|line|step|turn|seed|version|study|experiment|hypothesis|attempt|look|phase|stage"
              + "|round|trial|arm|gpt|claude|sonnet|opus|haiku|llama|gemini|gemma|qwen|mistral|java|python)\\.?"
              + " \\d++(?:\\.\\d++)?(?! ?(?:%|pp|points|percent))(?:(?: and |-| to"
              + " )\\d++(?![.%]))?|(?:\\b(?:temperature|alpha)|α|§) ?(?:of |= ?)?[\\d.]++"
              + "|\\b(?!(?:p|n|ci)\\b)[a-z_]{2,}+=[\\w.-]++"
              + "|\\b[a-z][a-z0-9_]*+(?:[-@/]\\d|(?<=\\d))[\\w.-]*+|(?<!\\b10)\\^[\\d,]++|#\\d++|\\[\\d{1,3}\\]|(?<![\\d%]"
              + " |CI |interval |points |pp )(?:\\[\\d{1,3}(?:[,-] ?\\d{1,3}){0,9}\\]|\\(\\d\\))");
  private static final List<String> SMALL =
      List.of("one two three four five six seven eight nine ten eleven twelve".split(" "));
  private static final String UNIT =
      "[ -]?(?:%|(?:percentage[ -]points?|per ?cent|points?|pp|pts?)\\b|p\\.p\\.)";
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?i)(?<![\\p{L}\\d_.])((?<!%)[-+])?(?:(\\d{1,3}(?:,\\d{3}){1,6}(?!\\d)(?:\\.\\d++)?"
              + "|\\d++(?:\\.\\d++)?|\\.\\d++)(?:(?:e| ?[×x] ?10\\^)([-+]?\\d{1,2}))?"
              + "|(?<!-)("
              + String.join("|", SMALL)
              + ")(?="
              + UNIT
              + "))("
              + UNIT
              + ")?+"
              + "(?![\\p{L}\\d&&[^x]])");
  private static final Pattern RANGE = Pattern.compile(" ?(?:-|to|\\.\\.) ?");
  private static final Pattern ABOUT = ending("about|roughly|around|approximately|nearly|some|~|≈");
  private static final String ABOVE =
      "more than|greater than|larger than|higher than|above|over|at least|exceed(?:s|ed|ing)?"
          + "|>=?|≥";
  private static final String BELOW =
      "less than|fewer than|smaller than|lower than|below|under|at most|short of|within|<=?|≤";
  private static final Pattern MORE = ending(ABOVE);
  private static final Pattern LESS = ending(BELOW);
  private static final Pattern P =
      ending("p(?:[- ]values?)?(?: (?:of|was|is))? ?(?:=|≈|" + ABOVE + "|" + BELOW + ")?");
  private static final Pattern N = ending("n ?=");
  private static final Pattern BY =
      ending("by(?: \\w++)?|(?:difference|estimate|effect) (?:of|was|is)");
  private static final Pattern PLUS_MINUS = ending("±|\\+/-");
  private static final Pattern LOW =
      ending("(?:lower|low) (?:bound|end|limit)(?: \\w++){0,4}[,:]?");
  private static final Pattern HIGH =
      ending("(?:upper|high) (?:bound|end|limit)(?: \\w++){0,4}[,:]?");
  private static final Pattern LEVEL_BEFORE = ending("(?:level|confidence)(?: of| was| is)?");
  private static final Pattern LEVEL =
      starting("(?:\\w+ )?(?:CIs?|confidence|intervals?|level)(?![:=]? ?[-+\\[(]*\\d[^%]*% ?CI)");
  private static final String TASK = "(?:task|item|problem|question|example|pair|cluster)";

  /**
   * Counts the tasks themselves: not their families, the examples in a prompt, or the questions of
   * each turn.
   */
  private static final Pattern TASKS =
      Pattern.compile(
          "(?i)^-"
              + TASK
              + "\\b|^"
              + " (?:(?!(?:per|of|on|in|for|with|few-shot|in-context|worked|training|demonstration|follow-up)"
              + " )[\\w-]+ ){0,2}?"
              + TASK
              + "(?:s\\b(?! (?:per|each|apiece|in (?:each|every|(?:the|its) prompt))\\b)|(?!"
              + " ?\\p{L})|(?= (?:was|is|had)\\b))");

  private static final Pattern SETTING =
      ending("(?:limit|budget|cap|window|maximum) of|(?:limited|capped) (?:to|at)");

  /** Who did something, as in "reviewed by 3 annotators", and not the size of a change. */
  private static final Pattern AGENT =
      Pattern.compile(
          "(?i)(?<!changed|differed|moved|shifted|led|preceded|exceeded)(?<=ed|written|run|made|chosen|seen)"
              + " by $");

  private static final Pattern REPEATS =
      starting(
          "times(?! (?:as|the|that|more|fewer|less|higher|lower|larger|smaller|faster|slower)\\b)");
  private static final Pattern LOST = Cues.words("missing|dropped|excluded|lacked");
  private static final String BOUND_WORDS =
      "(?<!as )(?<!as we )(?:predict\\w*|(?:pre-?)?registered|hypothesi[sz]ed|required|expected)"
          + "|threshold|bound|(?<!by a )margin|target|bar";
  private static final Pattern BOUND_BEFORE =
      ending(
          "(?:"
              + BOUND_WORDS
              + ")(?: (?!(?:was|is|by|and|but|found|got|saw)\\b)[a-z]++){0,5}|(?:threshold|bound|prediction)"
              + " (?:was|is)|(?:predicted|hypothesi[sz]ed|prediction was) that [^,;]*");
  private static final Pattern BOUND_AFTER =
      starting("(?:that )?(?:we |was )?(?:had |have )?(?:" + BOUND_WORDS + ")");
  private static final Pattern NOUN =
      starting(
          "(?!(?:more|fewer|less|higher|lower|tokens?|resets?|times|x|fold|and|with|in|on|for|to"
              + "|at|against)\\b)\\p{L}+");

  private final String text;
  private final List<MatchResult> numbers;

  private FigureReader(String sentence) {
    String plain = sentence.replace('−', '-').replace('–', '-');
    this.text = NOT_RESULTS.matcher(plain).replaceAll(match -> "_".repeat(match.group().length()));
    this.numbers = NUMBER.matcher(text).results().toList();
  }

  static List<Figure> read(String sentence) {
    return new FigureReader(sentence).figures();
  }

  private List<Figure> figures() {
    List<Figure> figures = new ArrayList<>();
    int next = 0;
    while (next < numbers.size()) {
      MatchResult number = numbers.get(next++);
      if (next < numbers.size() && pairs(number, numbers.get(next))) {
        interval(number, numbers.get(next++)).ifPresent(figures::add);
      } else {
        role(number).ifPresent(role -> figures.add(single(role, number)));
      }
    }
    return figures;
  }

  private boolean pairs(MatchResult first, MatchResult second) {
    String between = text.substring(first.end(), second.start());
    String before = before(first).stripTrailing();
    return RANGE.matcher(between).matches()
        || (between.equals(" and ") && before.matches("(?i).*between"))
        || (between.matches("[,;] ?")
            && (before.matches("(?i).*(?:CI|interval)[:=]?")
                || (before.matches(".*[\\[(]") && after(second).matches("[\\])].*"))));
  }

  private Optional<Figure> interval(MatchResult first, MatchResult second) {
    if (isWhole(first) && isWhole(second) && (isYear(first) || counts(second))) {
      return Optional.empty();
    }
    boolean percent = first.group(5) != null || second.group(5) != null;
    boolean predicted =
        Cues.has(BOUND_BEFORE, before(first)) && !before(first).matches("(?i).*(?:CI|interval).*");
    String clause = Cues.before(text, first.start());
    boolean moved =
        first.group(1) == null
            && clause.matches("(?i)(?!.*(?:\\bCI\\b|interval|\\brang)).*\\bfrom ")
            && Direction.isIn(clause);
    return Optional.of(
        new Figure(
            predicted ? Role.BOUND : moved ? Role.FROM_TO : Role.INTERVAL,
            List.of(numeral(first).inPercent(percent), numeral(second).inPercent(percent)),
            0,
            first.start(),
            second.end()));
  }

  private Figure single(Role role, MatchResult number) {
    String before = before(number);
    Matcher more = MORE.matcher(before);
    Matcher less = LESS.matcher(before);
    int relation = more.find() ? 1 : less.find() ? -1 : 0;
    if (role == Role.TASKS && before.endsWith("over ")) {
      relation = 0;
    }
    Numeral numeral = Cues.has(ABOUT, before) ? numeral(number).roughly() : numeral(number);
    return new Figure(role, List.of(numeral), relation, number.start(), number.end());
  }

  private Optional<Role> role(MatchResult number) {
    String before = before(number);
    String after = after(number);
    if (Cues.has(P, before)) {
      return Optional.of(Role.P);
    }
    if (isWhole(number) && (Cues.has(N, before) || Cues.has(TASKS, after))) {
      String clause = Cues.before(text, number.start()) + Cues.after(text, number.end());
      boolean lost = Cues.has(LOST, clause) && !clause.matches("(?i).*accuracy.*");
      return Optional.of(lost ? Role.MISSING : Role.TASKS);
    }
    if (isLevel(number)) {
      return Optional.of(Role.LEVEL);
    }
    if (isWhole(number) && !isChange(number) && isIncidental(number)) {
      return Optional.empty();
    }
    return Optional.of(labelled(before, after));
  }

  private static Role labelled(String before, String after) {
    if (Cues.has(PLUS_MINUS, before)) {
      return Role.HALF_WIDTH;
    }
    if (Cues.has(LOW, before) || Cues.has(HIGH, before)) {
      return Cues.has(LOW, before) ? Role.LOW : Role.HIGH;
    }
    if (Cues.has(BOUND_BEFORE, before) || Cues.has(BOUND_AFTER, after)) {
      return Role.BOUND;
    }
    return before.endsWith("| ") && after.matches("(?: \\|.*)?") ? Role.CELL : Role.ESTIMATE;
  }

  /** In "by 6% CI 3% to 9%" the word follows the estimate, so a level must also be large. */
  private boolean isLevel(MatchResult number) {
    BigDecimal value = numeral(number).number();
    double share = value.doubleValue() / (number.group(5) == null ? 1 : 100);
    return share >= 0.5
        && (Cues.has(LEVEL, after(number)) || Cues.has(LEVEL_BEFORE, before(number)));
  }

  private boolean isChange(MatchResult number) {
    String before = before(number);
    return Cues.has(BY, before)
        && !(Cues.has(AGENT, before) && !Direction.isIn(Cues.before(text, number.start())));
  }

  private boolean isIncidental(MatchResult number) {
    return isYear(number)
        || Cues.has(SETTING, before(number))
        || (Cues.has(REPEATS, after(number)) && !Direction.isIn(Cues.before(text, number.start())))
        || counts(number)
        || number.group().equals("0")
        || before(number).matches(".*\\d (?:out )?of (?:the )?");
  }

  /** Whether a whole number counts something that no row holds, such as models or turns. */
  private boolean counts(MatchResult number) {
    return Cues.has(NOUN, after(number));
  }

  private boolean isYear(MatchResult number) {
    return number.group().matches("(?:19|20)\\d\\d")
        && !after(number).matches(" (?:more|fewer|tokens).*");
  }

  private static boolean isWhole(MatchResult number) {
    return number.group().matches("[\\d,]+");
  }

  private static Numeral numeral(MatchResult number) {
    BigDecimal value =
        number.group(4) != null
            ? BigDecimal.valueOf(SMALL.indexOf(number.group(4).toLowerCase(Locale.ROOT)) + 1L)
            : new BigDecimal(
                number.group(2).replace(",", "") + "e" + requireNonNullElse(number.group(3), "0"));
    return new Numeral(
        "-".equals(number.group(1)) ? value.negate() : value,
        number.group(1) != null,
        number.group(5) != null);
  }

  private String before(MatchResult number) {
    return text.substring(Math.max(0, number.start() - 80), number.start());
  }

  private String after(MatchResult number) {
    return text.substring(number.end(), Math.min(text.length(), number.end() + 60));
  }

  private static Pattern ending(String words) {
    return Pattern.compile("(?i)(?:(?<!\\p{L})|(?!\\p{L}))(?:" + words + ") ?$");
  }

  private static Pattern starting(String words) {
    return Pattern.compile("(?i)^[ -](?:" + words + ")\\b");
  }
}
