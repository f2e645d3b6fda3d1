package dev.assay.cli.view;

import dev.assay.cli.report.Numerals;
import dev.assay.outcome.TaskIndex;
import dev.assay.problem.Problem;
import dev.assay.study.Columns;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The tasks of a row that an address selects, in the order that it asks for. */
final class Selection {
  final RowTasks row;
  final double[] differences;

  /** The positions of the selected tasks among the row's. */
  final int[] tasks;

  /** What is still being read, in words; empty when the selection is complete. */
  final String pending;

  private final Map<String, Scan> faults;

  /** Waits for the scans that it needs for at most the time given. */
  Selection(OpenRun open, Url url, Duration patience) throws IOException {
    row = open.row(url);
    differences = row.differences();
    faults = open.faults();
    String wanted = url.get("q").strip();
    Scan search = wanted.isEmpty() ? null : open.search(wanted);
    boolean read = true;
    for (Scan scan : faults.values()) {
      read &= scan.await(read ? patience : Duration.ZERO);
    }
    pending =
        search != null && !search.await(patience)
            ? "Searching. "
                + Numerals.count(search.progress())
                + " read so far, so there may be more."
            : read ? "" : "Still looking for errors, truncated replies and unreadable answers.";
    IntPredicate matches =
        search == null
            ? task -> true
            : foundBy(search)
                .or(
                    task ->
                        row.task(task)
                            .id()
                            .toLowerCase(Locale.ROOT)
                            .contains(wanted.toLowerCase(Locale.ROOT)));
    tasks =
        IntStream.range(0, differences.length)
            .filter(
                showing(url.get("show"))
                    .and(within(url))
                    .and(labelled(url.get("label")))
                    .and(matches))
            .boxed()
            .sorted(order(url.get("sort")))
            .mapToInt(task -> task)
            .toArray();
  }

  /** The choices of {@code show}, each with its words. */
  Map<String, String> choices() {
    Map<String, String> choices = new LinkedHashMap<>(Map.of("", "All tasks"));
    if (row.terms().size() > 1 && row.sample() != null) {
      choices.put("disagree", "The arms disagree");
      choices.put("above", row.meaning(1));
      choices.put("below", row.meaning(-1));
      choices.put("agree", "The arms agree");
    }
    if (row.sample() != null) {
      choices.put("missing", "No value");
      choices.put("error", "Errors");
      choices.put("truncated", "Truncated replies");
      choices.put("unreadable", "Unreadable answers");
    }
    choices.replaceAll(
        (show, words) ->
            words
                + " ("
                + Numerals.count(
                    IntStream.range(0, differences.length).filter(showing(show)).count())
                + ")");
    return choices;
  }

  private IntPredicate showing(String show) {
    return switch (show) {
      case "" -> task -> true;
      case "disagree" -> task -> Math.abs(differences[task]) > 0;
      case "above" -> task -> differences[task] > 0;
      case "below" -> task -> differences[task] < 0;
      case "agree" -> task -> differences[task] == 0;
      case "missing" -> task -> Double.isNaN(differences[task]);
      default ->
          foundBy(
              Optional.ofNullable(faults.get(show))
                  .orElseThrow(() -> Response.notFound("filter " + Problem.quote(show))));
    };
  }

  private IntPredicate foundBy(Scan scan) {
    List<Set<String>> found =
        row.cells().stream().map(scan::tasks).filter(some -> !some.isEmpty()).toList();
    return task -> {
      for (Set<String> some : found) {
        if (some.contains(row.task(task).key())) {
          return true;
        }
      }
      return false;
    };
  }

  /** A bar of the histogram selects the tasks from its least value to its greatest. */
  private IntPredicate within(Url url) {
    try {
      double from = url.get("from").isEmpty() ? Double.NaN : Double.parseDouble(url.get("from"));
      double to = url.get("to").isEmpty() ? from : Double.parseDouble(url.get("to"));
      return task -> Double.isNaN(from) || (differences[task] >= from && differences[task] <= to);
    } catch (NumberFormatException e) {
      throw Response.notFound("such range of values");
    }
  }

  private IntPredicate labelled(String label) {
    String[] parts = label.split("=", 2);
    return task -> parts.length < 2 || row.task(task).value(parts[0]).equals(parts[1]);
  }

  /** Tasks with no value come last, and ties keep the row's own order. */
  private Comparator<Integer> order(String sort) {
    DoubleUnaryOperator rank =
        switch (sort) {
          case "task" -> difference -> 0;
          case "highest" -> difference -> 0 - difference;
          case "lowest" -> difference -> difference;
          default -> difference -> 0 - Math.abs(difference);
        };
    return Comparator.comparingDouble(task -> rank.applyAsDouble(differences[task]));
  }

  /** What went wrong on a task, such as "error in careful". */
  List<String> notes(int task) {
    String key = row.task(task).key();
    List<String> notes = new ArrayList<>();
    faults.forEach(
        (fault, scan) ->
            row.cells().stream()
                .filter(cell -> scan.tasks(cell).contains(key))
                .map(cell -> fault + " in " + cell.arm())
                .distinct()
                .forEach(notes::add));
    return notes;
  }

  /** The names by which tasks can be filtered: their labels, and their family and cluster. */
  SortedMap<String, SortedSet<String>> labels() {
    SortedMap<String, SortedSet<String>> labels = new TreeMap<>();
    BiConsumer<String, String> add =
        (name, value) -> labels.computeIfAbsent(name, any -> new TreeSet<>()).add(value);
    for (TaskIndex.Member member : row.planned().tasks()) {
      member.task().labels().forEach(add);
      add.accept(Columns.FAMILY, member.task().family());
      add.accept(Columns.CLUSTER, member.task().value(Columns.CLUSTER));
    }
    labels.values().removeIf(values -> values.size() < 2);
    return labels;
  }
}
