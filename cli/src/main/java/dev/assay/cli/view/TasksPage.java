package dev.assay.cli.view;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.analysis.row.Csv;
import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.cli.report.ForestPlot;
import dev.assay.cli.report.Html;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Parts;
import dev.assay.study.Prediction;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Builds the page of one row: its verdict, the distribution of its tasks, and those that a filter
 * selects.
 */
final class TasksPage {
  static final Duration PATIENCE = Duration.ofMillis(100);

  private static final int PAGE = 50;
  private static final int MOST_LABEL_VALUES = 200;

  private TasksPage() {}

  static Response of(OpenRun open, Url url) throws IOException {
    Selection selection = new Selection(open, url, PATIENCE);
    RowTasks row = selection.row;
    Line line =
        open.lines().stream()
            .filter(each -> each.shown().equals(row.planned().shown()))
            .findFirst()
            .orElseThrow();
    Prediction predict = row.planned().hypothesis().predict();
    return Frame.page(
        row.planned().shown(),
        open.trail(),
        tag("h1", line.get(Field.STATEMENT)),
        RunPage.estimate(line),
        ForestPlot.row(line, predict, ForestPlot.scale(List.of(line), predict)),
        line.get(Field.CAVEATS).isEmpty() ? Html.NONE : tag("p.caveat", line.get(Field.CAVEATS)),
        tag("h2", "Tasks by ", tag("code", row.formula())),
        Histogram.of(selection.differences, url),
        row.sample() != null && row.sample().isLabelled()
            ? Parts.note(
                "These are the judge's marks. The verdict is corrected by the reference labels.")
            : Html.NONE,
        filters(selection, url),
        tag(
            "div",
            at("id", "tasks"),
            selection.pending.isEmpty()
                ? List.of()
                : List.of(
                    Frame.reloading("tasks", url, "load delay:500ms"),
                    Frame.busy(selection.pending)),
            results(selection, url)));
  }

  private static Html filters(Selection selection, Url url) {
    Map<String, String> labels = new LinkedHashMap<>(Map.of("", "Any"));
    selection
        .labels()
        .forEach(
            (name, values) ->
                values.stream()
                    .limit(MOST_LABEL_VALUES)
                    .forEach(value -> labels.put(name + "=" + value, name + ": " + value)));
    Map<String, String> orders = new LinkedHashMap<>(Map.of("", "Farthest from zero"));
    orders.put("highest", "Highest first");
    orders.put("lowest", "Lowest first");
    orders.put("task", "By task");
    Url path = new Url(url.path(), new TreeMap<>());
    return tag(
        "form.filters",
        at(
            "action",
            path,
            "hx-get",
            path,
            "hx-trigger",
            "change target:select, submit",
            "hx-sync",
            "this:queue last",
            "hx-select",
            "#tasks",
            "hx-target",
            "#tasks",
            "hx-swap",
            "outerHTML",
            "hx-push-url",
            true),
        Frame.keeping(url.without("show", "label", "sort", "q", "page", "from", "to")),
        Frame.select("Show", "show", selection.choices(), url.get("show")),
        labels.size() == 1 ? Html.NONE : Frame.select("Label", "label", labels, url.get("label")),
        Frame.select("Sort", "sort", orders, url.get("sort")),
        tag(
            "label",
            "Search the text ",
            tag("kbd", "/"),
            tag(
                "input",
                at(
                    "type",
                    "text",
                    "name",
                    "q",
                    "value",
                    url.get("q"),
                    "data-key",
                    "/",
                    "maxlength",
                    500))),
        tag("button.secondary", "Search"));
  }

  private static List<Html> results(Selection selection, Url url) {
    RowTasks row = selection.row;
    int pages = (selection.tasks.length + PAGE - 1) / PAGE;
    int page = url.number("page", pages);
    List<String> labels = List.copyOf(selection.labels().keySet());
    Html count =
        tag(
            "nav",
            tag(
                "b",
                Numerals.count(selection.tasks.length)
                    + " of "
                    + Numerals.count(row.size())
                    + " tasks"),
            Frame.link(url.page("tasks.csv").without("page"), "Export as CSV"),
            selection.tasks.length == row.size()
                ? Html.NONE
                : Frame.link(
                    url.without("show", "label", "q", "page", "from", "to"), "Clear the filters"));
    if (selection.tasks.length == 0) {
      return List.of(
          count,
          Parts.note(
              selection.pending.isEmpty()
                  ? "No task matches these filters."
                  : "No task matches so far."));
    }
    return List.of(
        count,
        Frame.table(
            headings(row, labels, "#"),
            IntStream.of(selection.tasks)
                .skip((page - 1L) * PAGE)
                .limit(PAGE)
                .mapToObj(
                    task -> {
                      List<Object> cells =
                          new ArrayList<>(cells(selection, task, labels, Numerals::brief));
                      cells.set(
                          0,
                          tag(
                              "a",
                              at("href", PairPage.url(url, row.task(task).key()), "data-list", ""),
                              row.task(task).shown()));
                      return cells;
                    })),
        Frame.pager(url, "page", page, pages),
        tag(
            "p.note",
            tag("kbd", "j"),
            " and ",
            tag("kbd", "k"),
            " move through the tasks, and Enter opens one."));
  }

  private static List<String> headings(RowTasks row, List<String> labels, String figure) {
    List<String> headings = new ArrayList<>(List.of("task"));
    headings.addAll(labels);
    row.terms().forEach(term -> headings.add(figure + term));
    headings.addAll(
        row.terms().size() > 1 ? List.of(figure + "difference", "notes") : List.of("notes"));
    return headings;
  }

  private static List<String> cells(
      Selection selection, int task, List<String> labels, DoubleFunction<String> number) {
    RowTasks row = selection.row;
    int terms = row.planned().cells().size();
    List<String> cells = new ArrayList<>(List.of(row.task(task).id()));
    labels.forEach(label -> cells.add(row.task(task).value(label)));
    IntStream.range(0, terms).forEach(term -> cells.add(number.apply(row.value(term, task))));
    if (terms > 1) {
      cells.add(number.apply(selection.differences[task]));
    }
    cells.add(String.join("; ", selection.notes(task)));
    return cells;
  }

  /** The whole selection, once every scan that it needs has ended. */
  static Response csv(OpenRun open, Url url) throws IOException {
    Selection selection = new Selection(open, url, Duration.ofDays(1));
    List<String> labels = List.copyOf(selection.labels().keySet());
    String text =
        Csv.record(headings(selection.row, labels, ""))
            + IntStream.of(selection.tasks)
                .mapToObj(task -> Csv.record(cells(selection, task, labels, Csv::number)))
                .collect(Collectors.joining());
    return Response.of("text/csv", text.getBytes(UTF_8))
        .with("Content-Disposition", "attachment; filename=tasks.csv");
  }
}
