package dev.assay.governance.prose;

import dev.assay.problem.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a passage into sentences, and gives each its citations and markers. */
final class Splitter {
  /** Stands where a marker began. Passages never hold it. */
  private static final char MARK = '\ufffc';

  /** Fills the rest of a marker's place, so that offsets keep their lines. */
  private static final String FILL = "\u200b";

  private static final Pattern STOP =
      Pattern.compile(
          "(?<![.!?])[.!?]++[\"'”’)\\]*_]*+(?:\\^[\\d,]++|\\[\\^?[\\d, –-]++\\])?"
              + "(?=[\\s\ufffc]|$)|[。！？]");
  private static final Pattern ABBREVIATION =
      Pattern.compile(
          "(?i)(?<![\\p{L}\\d])(?:e\\.\\s?g|i\\.e|et\\sal|vs|cf|viz|approx|resp|incl|figs?|eqs?|eqn"
              + "|sect?|tab|appx|dr|prof|mrs?|w\\.r\\.t|a\\.k\\.a)$");
  private static final Pattern SHORTENED =
      Pattern.compile(
          "(?i)(?<![\\p{L}\\d])(?:etc|no|pp?|pts?|ca|vol|avg|max|min|\\p{L}\\.\\p{L})$");
  private static final Pattern RUNS_ON = Pattern.compile("\\s*+[\\p{Ll}\\d(\\[]");
  private static final Pattern CELL_END = Pattern.compile("[\\s\ufffc\u200b]*+\\|");
  private static final Pattern TRAILING_MARKER =
      Pattern.compile(
          "[\\s,;]*+(?:\ufffc\u200b*+|\\(\ufffc[\\s,;\ufffc\u200b]*+\\))(?:\\.(?!\\S))?");
  private static final Pattern VERB =
      Pattern.compile(
          "\\s++(?:shows?|showed|finds?|found|is|was|are|were|gives?|gave|has|had|reports?"
              + "|suggests?|confirms?|supports?|puts?)\\b");

  private final String name;
  private final SentenceCleaner wording;
  private final List<Problem> problems;

  Splitter(String name, SentenceCleaner wording, List<Problem> problems) {
    this.name = name;
    this.wording = wording;
    this.problems = problems;
  }

  List<Sentence> split(Passage passage) {
    Deque<MatchResult> markers = new ArrayDeque<>();
    String source = passage.text();
    Markers.ANY.matcher(source).results().forEach(markers::add);
    String text =
        Markers.ANY.matcher(source).replaceAll(m -> MARK + FILL.repeat(m.end() - m.start() - 1));
    List<Sentence> sentences = new ArrayList<>();
    Matcher stop = STOP.matcher(text);
    int start = 0;
    while (start < text.length()) {
      if (Character.isWhitespace(text.charAt(start))) {
        start++;
        continue;
      }
      int end = end(text, stop, start);
      Sentence sentence = sentence(text.substring(start, end), passage.lineAt(start), markers);
      if (!sentence.text().isEmpty() || !sentence.citations().isEmpty()) {
        sentences.add(sentence);
      }
      start = end;
    }
    return sentences;
  }

  private static int end(String text, Matcher stop, int start) {
    stop.region(start, text.length());
    while (stop.find()) {
      if (ends(text, stop)) {
        int end = stop.end();
        Matcher marker = TRAILING_MARKER.matcher(text);
        // A citation that a verb follows is the subject of the next sentence.
        while (marker.region(end, text.length()).lookingAt() && !at(VERB, text, marker.end())) {
          end = marker.end();
        }
        return end;
      }
    }
    return text.length();
  }

  private static boolean ends(String text, MatchResult stop) {
    if (at(CELL_END, text, stop.end())) {
      return false;
    }
    String before = text.substring(Math.max(0, stop.start() - 12), stop.start());
    boolean plain = stop.group().equals(".");
    if (plain && ABBREVIATION.matcher(before).find()) {
      return false;
    }
    boolean doubtful = !plain || SHORTENED.matcher(before).find();
    return !(doubtful && at(RUNS_ON, text, stop.end()));
  }

  private static boolean at(Pattern pattern, String text, int offset) {
    return pattern.matcher(text).region(offset, text.length()).lookingAt();
  }

  private Sentence sentence(String raw, int line, Deque<MatchResult> markers) {
    String[] parts = wording.join(raw.replace(FILL, "")).split(String.valueOf(MARK), -1);
    String text = SentenceCleaner.close(String.join("", parts)).strip();
    List<Citation> citations = new ArrayList<>();
    Set<String> quoted = new TreeSet<>();
    int offset = 0;
    for (int i = 0; i < parts.length - 1; i++) {
      offset = advance(text, offset, parts[i]);
      MatchResult marker = markers.remove();
      String written = Markers.written(marker);
      if (Markers.isQuote(marker)) {
        Markers.quotedClaim(written).ifPresentOrElse(quoted::add, () -> malformed(written, line));
      } else {
        citations.add(new Citation(written, offset));
      }
    }
    return new Sentence(
        name, line, text, List.copyOf(citations), Collections.unmodifiableSet(quoted));
  }

  /** Where a part ends in the tidied text, which keeps every letter and digit. */
  private static int advance(String text, int from, String part) {
    long left = part.chars().filter(Character::isLetterOrDigit).count();
    int at = from;
    while (left > 0 && at < text.length()) {
      left -= Character.isLetterOrDigit(text.charAt(at++)) ? 1 : 0;
    }
    return at;
  }

  private void malformed(String written, int line) {
    problems.add(
        Problem.invalid(
            name,
            line,
            "the marker "
                + Problem.quote(written)
                + " lacks a claim's id, a reason or its closing bracket, so it exempts nothing."
                + " Write [assay-quote:CLAIM-ID: REASON]."));
  }
}
