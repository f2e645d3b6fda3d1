package dev.assay.cli.view;

import static dev.assay.cli.report.Html.tag;
import static java.util.Objects.requireNonNull;

import dev.assay.cli.report.Html;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Parts;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Trace;
import dev.assay.study.Columns;
import dev.assay.trajectory.Measures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One trajectory, as a column of the page that sets two side by side.
 *
 * @param trace its marks and measures; absent while a judge has yet to rule
 * @param turns what to show for each turn, and under {@link Trace#WHOLE} for the whole
 */
record Side(
    Cell cell,
    String trial,
    @Nullable Trace trace,
    String summary,
    SortedMap<Integer, List<Supplier<Html>>> turns) {
  static final int LONGEST_UNFOLDED = 200;

  private static final Set<String> SHOWN_APART =
      Set.of(Columns.GRADED, Columns.CORRECT, Columns.RESET, Columns.FIRED, Measures.TRUNCATED);
  private static final Set<String> OF_CALLS =
      Set.of(Measures.PROMPT_TOKENS, Measures.COMPLETION_TOKENS, Measures.CONTEXT_TOKENS);

  /** A long conversation has many pages, so each part is built only when its page is. */
  void add(int turn, Supplier<Html> part) {
    turns.computeIfAbsent(turn, any -> new ArrayList<>()).add(part);
  }

  static Html said(String kind, String who, Object... body) {
    return tag("div.said." + kind, tag("div.who", who), List.of(body));
  }

  static Html folded(String title, Object body) {
    return tag("details", tag("summary", title), body);
  }

  /** A long system prompt is the same on every task, and would push the replies off the screen. */
  static Html systemPrompt(String text, boolean raw) {
    Html shown = RichText.of(text, raw);
    return text.length() > LONGEST_UNFOLDED
        ? folded(text.substring(0, text.offsetByCodePoints(0, LONGEST_UNFOLDED / 3)) + "…", shown)
        : shown;
  }

  IntStream turnNumbers() {
    return IntStream.concat(
        turns.keySet().stream().mapToInt(turn -> turn),
        trace == null ? IntStream.empty() : IntStream.of(trace.turns()));
  }

  private double value(String measure, int turn) {
    int index = trace == null ? -1 : Arrays.binarySearch(trace.turns(), turn);
    return index < 0 ? Double.NaN : requireNonNull(trace).value(measure, index);
  }

  /** The turn's mark as a symbol and in words. */
  List<String> mark(int turn) {
    double correct = value(Columns.CORRECT, turn);
    return Double.isNaN(correct)
        ? List.of("note", "·", "not graded")
        : correct >= 1
            ? List.of("supported", "✓", "correct")
            : correct <= 0
                ? List.of("refuted", "✕", "incorrect")
                : List.of("partly", "◐", Numerals.brief(correct) + " correct");
  }

  boolean wasReset(int turn) {
    return value(Columns.RESET, turn) > 0;
  }

  Html turn(int turn) {
    if (turnNumbers().noneMatch(own -> own == turn)) {
      return tag("div");
    }
    List<String> mark = mark(turn);
    Map<String, String> flags =
        new TreeMap<>(
            Map.of(
                Columns.RESET,
                "↺ reset",
                Columns.FIRED,
                "monitor fired",
                Measures.TRUNCATED,
                "truncated"));
    flags.keySet().removeIf(measure -> !(value(measure, turn) > 0));
    return tag(
        "div.turn",
        tag(
            "p",
            tag("b", turn == Trace.WHOLE ? "Whole trajectory " : "Turn " + turn + " "),
            mark.get(0).equals("note")
                ? Html.NONE
                : tag("span.verdict." + mark.get(0), mark.get(1) + " " + mark.get(2)),
            flags.values().stream().map(flag -> List.of(" ", tag("span.flag", flag)))),
        turns.getOrDefault(turn, List.of()).stream().map(Supplier::get),
        Parts.note(
            trace == null
                ? ""
                : trace.measures().keySet().stream()
                    .sorted()
                    .filter(name -> !SHOWN_APART.contains(name) && !OF_CALLS.contains(name))
                    .filter(
                        name ->
                            Math.abs(value(name, turn)) > 0
                                || (value(name, turn) == 0 && name.endsWith(Measures.SCORE)))
                    .map(name -> name + " " + Numerals.brief(value(name, turn)))
                    .collect(Collectors.joining(" · "))));
  }
}
