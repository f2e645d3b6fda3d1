package dev.assay.governance.citation;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Represents a word such as "fell" or "better" in a sentence, and works out which sign it claims
 * for a cited row's estimate.
 *
 * @param sign 1 for up or good, -1 for down or bad
 * @param valued whether it means good or bad, which is up or down only for some metrics
 */
record Direction(String word, int start, int end, int sign, boolean valued) {
  private static final Pattern WORD =
      Cues.words(
          "(rais(?:e[sd]?|ing)|ris(?:e[sn]?|ing)|rose|increas(?:e[sd]?|ing)|higher|greater|larger|more(?!"
              + " than)|gr[eo]ws?|boost(?:s|ed)?|lift(?:s|ed)?|add(?:s|ed)|up(?!"
              + " to))|(lower(?:s|ed|ing)?(?! (?:bound|end|limit))|f[ae]ll(?:s|en)?(?!"
              + " short)|(?<!was |were"
              + " )drop(?:s|ped)?|decreas(?:e[sd]?|ing)|declin(?:e[sd]?)|reduc(?:e[sd]?|ing|tion)|(?:fewer|less)(?!"
              + " than)|smaller|cuts?|shr[ai]nks?|down|sav(?:e[sd]|ings?)|cheaper)"
              + "|(improv(?:e[sd]?|ing|ement)|better|gain(?:s|ed)?|help(?:s|ed)?|beats?"
              + "|outperform(?:s|ed)?|ahead)"
              + "|(worse(?:ns|ned)?|hurts?|harm(?:s|ed)?|degrade[sd]?|los(?:s|t|es)|underperform(?:s|ed)?|trail(?:s|ed)|behind|costs?(?="
              + " (?:the \\w+ |us )?(?:about )?\\d))");
  private static final Pattern NOUN = Cues.words("gain|increase|improvement|rise");
  static final Pattern FAILURES = Cues.words("errors?|mistakes?|failures?|wrong");
  private static final Pattern OTHER_THING = Cues.words("tokens?|costs?|time|latency|turns|data");
  private static final Pattern OF_COST = Cues.words("cheaper|savings?");

  /** What was taken away may be either arm's, so a word after these may mean either direction. */
  private static final Pattern ABSENCE =
      Cues.words("without|remov(?:ing|al)|ablating|disabling|omitting");

  private static final String AGAINST =
      "(?:than|compared (?:with|to)|relative to|versus|vs\\.?|against|over|beats?|outperform\\w*"
          + "|trail\\w*|behind|ahead of) (?:\\w+ ){0,2}?";

  static boolean isIn(String text) {
    return Cues.has(WORD, text);
  }

  /** The direction words that the text does not deny. */
  static List<Direction> in(String text) {
    return WORD.matcher(text)
        .results()
        .filter(word -> !Cues.negated(text, word.start()))
        .map(
            word ->
                new Direction(
                    word.group(),
                    word.start(),
                    word.end(),
                    word.group(1) != null || word.group(3) != null ? 1 : -1,
                    word.group(3) != null || word.group(4) != null))
        .toList();
  }

  /** The word that describes a figure: just after it, else before it, else later in its clause. */
  static Optional<Direction> of(List<Direction> words, String text, Figure figure) {
    int clauseEnd = figure.end() + Cues.after(text, figure.end()).length();
    Optional<Direction> after =
        words.stream().filter(w -> w.start >= figure.end() && w.end <= clauseEnd).findFirst();
    Optional<Direction> before =
        words.stream().filter(w -> w.end <= figure.start()).reduce((first, second) -> second);
    return after.filter(w -> w.start - figure.end() <= 10).or(() -> before).or(() -> after);
  }

  /** Whether the word may just name the quantity, as in "the gain was -0.03". */
  boolean namesQuantity() {
    return NOUN.matcher(word).matches();
  }

  /** The sign that this word gives the row's estimate; 0 when that cannot be told. */
  int claims(String text, CitedRow row) {
    return row.isChange() ? read(text, row) * orientation(row) : 0;
  }

  private int read(String text, CitedRow row) {
    String left = Cues.before(text, start);
    String right = Cues.after(text, end);
    String near =
        left.substring(Math.max(0, left.length() - 16))
            + " "
            + right.substring(0, Math.min(right.length(), 16));
    boolean ofCost = Cues.has(OTHER_THING, near) || Cues.has(OF_COST, word);
    if ((row.moreIsBetter() ? ofCost : valued) || Cues.has(ABSENCE, text.substring(0, start))) {
      return 0;
    }
    boolean ofFailures = row.moreIsBetter() && !valued && Cues.has(FAILURES, near);
    return sign * (ofFailures ? -1 : 1) * (reversed(text, row) ? -1 : 1);
  }

  /** 0 when the registered statement itself runs against the prediction's sign. */
  private static int orientation(CitedRow row) {
    List<Direction> stated = in(row.statement());
    boolean against =
        row.predicted() != 0
            && !stated.isEmpty()
            && stated.stream().allMatch(w -> w.read(row.statement(), row) == -row.predicted());
    return against && row.bounds().get(0).signum() * row.predicted() >= 0 ? 0 : 1;
  }

  /** Whether the text compares the subtracted arm with the other, and not the other way round. */
  private boolean reversed(String text, CitedRow row) {
    List<String> arms = row.arms();
    if (arms.isEmpty() || Cues.has(arm(AGAINST, arms.get(1)), text)) {
      return false;
    }
    String subject = Cues.before(text, start);
    return Cues.has(arm(AGAINST, arms.get(0)), text)
        || (Cues.has(arm("", arms.get(1)), subject) && !Cues.has(arm("", arms.get(0)), subject));
  }

  /** Matches an arm's name. A one-letter name is case-sensitive, so that "a" is not arm A. */
  static Pattern arm(String prefix, String name) {
    return Cues.words(prefix + (name.length() == 1 ? "(?-i:" : "(?:") + Pattern.quote(name) + ")");
  }
}
