package dev.assay.cli.view;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;

import dev.assay.cli.report.Html;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Parts;
import dev.assay.execution.grading.GradedExamples;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.outcome.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the page that sets two arms' trajectories on one task side by side, aligned by turn. */
final class PairPage {
  private static final int PAGE = 40;
  private static final List<String> SIDES = List.of("left", "right");

  private final OpenRun open;
  private final Url url;
  private final Function<Cell, String> names;
  private final List<Side> all;

  private PairPage(OpenRun open, Url url, String task) throws IOException {
    this.open = open;
    this.url = url;
    this.names = Parts.names(Layout.read(open.store));
    boolean raw = !url.get("raw").isEmpty();
    this.all =
        open.run.spec().isRecorded()
            ? LogRecords.of(open.run, task, !url.get("logs").isEmpty(), raw)
            : new GradedExamples(open.run)
                .of(task).stream().map(details -> Conversation.of(details, raw)).toList();
  }

  /** The address of a task, given its key, that keeps the selection which led to it. */
  static Url url(Url from, String task) {
    String[] key = task.split("\t", 2);
    return from.page("task")
        .without("page", "trial", "turns", "logs")
        .with("family", key[0])
        .with("task", key[1]);
  }

  static Response of(OpenRun open, Url url) throws IOException {
    Selection selection = new Selection(open, url, TasksPage.PATIENCE);
    TaskInfo named = new TaskInfo(url.get("family"), url.get("task"), null, Map.of());
    TaskInfo task =
        open.rows().stream()
            .flatMap(row -> row.planned().tasks().stream())
            .map(TaskIndex.Member::task)
            .filter(each -> each.id().equals(named.id()) && each.family().equals(named.family()))
            .findFirst()
            .orElse(named);
    PairPage page = new PairPage(open, url, task.key());
    Url list =
        url.page("tasks")
            .without("family", "task", "trial", "turns", "raw", "left", "right", "logs");
    return Frame.page(
        task.shown(),
        List.of(
            open.trail().get(0),
            tag("a", at("href", list, "data-key", "u"), selection.row.planned().shown())),
        tag(
            "h1",
            "Task " + task.shown(),
            " ",
            tag(
                "span.note",
                new TreeMap<>(task.labels())
                    .entrySet().stream()
                        .map(label -> label.getKey() + ": " + label.getValue())
                        .collect(Collectors.joining(" · ")))),
        page.body(selection, task));
  }

  private List<Html> body(Selection selection, TaskInfo task) throws IOException {
    if (all.isEmpty()) {
      return List.of(
          tag("nav", neighbours(selection, task)),
          Parts.note(
              open.isFinished()
                  ? "The run has no trajectory of this task."
                  : "No trajectory of this task has finished yet."));
    }
    List<Cell> cells = chosenCells(selection.row);
    // Another tool may number each arm's trials in its own way, so they are paired by their order.
    int trials = cells.stream().mapToInt(cell -> trials(cell).size()).max().orElse(1);
    int trial = url.number("trial", trials);
    List<Optional<Side>> sides =
        cells.stream().map(cell -> trials(cell).stream().skip(trial - 1L).findFirst()).toList();
    int[] turns =
        sides.stream()
            .flatMap(Optional::stream)
            .flatMapToInt(Side::turnNumbers)
            .distinct()
            .sorted()
            .toArray();
    int pages = (turns.length + PAGE - 1) / PAGE;
    int page = url.number("turns", pages);
    Url shared = url.without("logs");
    boolean awaitsLogs = open.run.spec().isRecorded() && url.get("logs").isEmpty();
    return List.of(
        tag(
            "nav",
            neighbours(selection, task),
            trials < 2
                ? List.of()
                : List.of(
                    Frame.step(
                        trial > 1 ? shared.with("trial", trial - 1) : null, "h", "Previous trial"),
                    tag("span", "Trial " + trial + " of " + trials),
                    Frame.step(
                        trial < trials ? shared.with("trial", trial + 1) : null,
                        "l",
                        "Next trial")),
            Frame.step(
                shared.with("raw", url.get("raw").isEmpty() ? "1" : ""),
                "r",
                url.get("raw").isEmpty() ? "Raw text" : "Markdown")),
        tag(
            "div",
            at("id", "pair"),
            awaitsLogs
                ? List.of(
                    Frame.reloading("pair", url.with("logs", 1), "load"),
                    Frame.busy("Reading the logs."))
                : List.of(),
            tag(
                "form.pair.heads",
                at("data-submit", "", "action", new Url(url.path(), new TreeMap<>())),
                Frame.keeping(shared.without("left", "right")),
                IntStream.range(0, cells.size())
                    .mapToObj(i -> head(SIDES.get(i), cells.get(i), sides.get(i), turns))),
            IntStream.of(turns)
                .skip((page - 1L) * PAGE)
                .limit(PAGE)
                .mapToObj(
                    turn ->
                        tag(
                            "div.pair",
                            at("id", "turn-" + turn),
                            sides.stream()
                                .map(side -> side.map(own -> own.turn(turn)).orElse(tag("div"))))),
            Frame.pager(shared, "turns", page, pages)));
  }

  private List<Side> trials(Cell cell) {
    return all.stream()
        .filter(side -> side.cell().equals(cell))
        .sorted(
            Comparator.comparing((Side side) -> side.trial().length()).thenComparing(Side::trial))
        .toList();
  }

  /**
   * The cells that the address names, or else the first of each of the row's terms, and then any
   * other.
   */
  private List<Cell> chosenCells(RowTasks row) throws IOException {
    List<Cell> cells = Layout.read(open.store).cells().stream().map(Layout.Source::cell).toList();
    List<Cell> chosen = new ArrayList<>();
    for (String side : SIDES) {
      Stream.concat(
              cells.stream().filter(cell -> cell.toString().equals(url.get(side))),
              Stream.concat(
                      row.planned().cells().stream()
                          .flatMap(term -> term.stream().limit(1))
                          .map(Layout.Source::cell),
                      cells.stream())
                  .filter(cell -> !chosen.contains(cell)))
          .findFirst()
          .ifPresent(chosen::add);
    }
    return chosen;
  }

  private List<Html> neighbours(Selection selection, TaskInfo task) {
    int[] tasks = selection.tasks;
    int at =
        IntStream.range(0, tasks.length)
            .filter(i -> selection.row.task(tasks[i]).equals(task))
            .findFirst()
            .orElse(-1);
    IntFunction<@Nullable Url> to =
        i -> i < 0 || i >= tasks.length ? null : url(url, selection.row.task(tasks[i]).key());
    return at < 0
        ? List.of()
        : List.of(
            Frame.step(to.apply(at - 1), "k", "Previous task"),
            tag("span", Numerals.count(at + 1L) + " of " + Numerals.count(tasks.length)),
            Frame.step(to.apply(at + 1), "j", "Next task"));
  }

  private Html head(String field, Cell cell, Optional<Side> found, int[] turns) {
    Map<String, String> choices = new LinkedHashMap<>();
    Stream.concat(all.stream().map(Side::cell), Stream.of(cell))
        .forEach(each -> choices.put(each.toString(), names.apply(each)));
    return tag(
        "div",
        Frame.select("Arm on the " + field, field, choices, cell.toString()),
        found
            .map(
                side ->
                    List.of(
                        tag(
                            "p.strip",
                            IntStream.range(0, turns.length)
                                .filter(i -> turns[i] != Trace.WHOLE)
                                .mapToObj(
                                    i ->
                                        tag(
                                            "a." + side.mark(turns[i]).get(0),
                                            at(
                                                "href",
                                                url.without("logs")
                                                        .with("turns", i < PAGE ? "" : i / PAGE + 1)
                                                    + "#turn-"
                                                    + turns[i],
                                                "tabindex",
                                                -1,
                                                "title",
                                                "Turn "
                                                    + turns[i]
                                                    + ": "
                                                    + side.mark(turns[i]).get(2)),
                                            (side.wasReset(turns[i]) ? "↺" : "")
                                                + side.mark(turns[i]).get(1))),
                            tag("span.note", side.summary())),
                        side.trace() == null
                            ? Parts.note("This trajectory has not been graded yet.")
                            : side.trace().error() == null
                                ? Html.NONE
                                : tag("p.caveat", tag("b", "No outcome: "), side.trace().error())))
            .orElse(List.of(Parts.note("This arm has no such trajectory."))));
  }
}
