package dev.assay.recorded;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.analysis.row.Csv;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Copies;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.Trace;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.recorded.spi.LogFormat;
import dev.assay.recorded.spi.Observation;
import dev.assay.recorded.table.TableFormat;
import dev.assay.signal.Signals;
import dev.assay.signal.spi.Signal;
import dev.assay.spi.Inputs;
import dev.assay.study.Columns;
import dev.assay.study.Prereg;
import dev.assay.study.RecordedFile;
import dev.assay.study.Spec;
import dev.assay.study.Sweeps;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a study's recorded files, checks every row, and builds the {@link TaskIndex} of their tasks
 * and cells. It passes each row to a callback, and keeps no turns in memory.
 */
final class RecordedReader implements LogFormat.Sink {
  private static final int MOST_PROBLEMS = 20;
  private static final int MOST_SKIPPED_ARMS = 100;

  private final Spec spec;
  private final List<String> measures;
  private final List<String> texts;
  private final Set<String> watched = new TreeSet<>();
  private final List<String> labels;
  private final List<String> swept;
  private final BiConsumer<Observation, Cell> accepted;
  private final List<Problem> problems = new ArrayList<>();
  private final SortedMap<String, Long> skipped = new TreeMap<>();
  private final Map<List<Object>, Layout.Source> sources = new HashMap<>();
  private final Map<String, SeenTask> tasks = new HashMap<>();
  private final Copies copies = new Copies();
  private final Set<Cell> cellsOfFile = new HashSet<>();
  private final Map<String, Instant> dates = new HashMap<>();

  private @Nullable Consumer<JsonNode> shown;

  /** The file that is being read. */
  private Origin origin = new Origin("", "");

  RecordedReader(Spec spec, Prereg prereg, BiConsumer<Observation, Cell> accepted) {
    this.spec = spec;
    this.measures = measures(spec, prereg);
    this.swept = List.copyOf(spec.sweptNames());
    this.labels = prereg.usedLabels().stream().filter(label -> !swept.contains(label)).toList();
    this.accepted = accepted;
    this.texts = Signals.texts(spec, prereg);
    Signals.used(spec, prereg).values().forEach(signal -> watched.addAll(signal.measures()));
  }

  /** The columns that the study's metrics and signals read. */
  static List<String> measures(Spec spec, Prereg prereg) {
    SortedSet<String> measures = new TreeSet<>();
    prereg.usedMetrics().values().forEach(metric -> measures.addAll(metric.measures()));
    for (Signal signal : Signals.used(spec, prereg).values()) {
      measures.addAll(signal.measures());
      measures.addAll(List.of(Columns.CORRECT, Columns.RESET));
    }
    if (measures.contains(Columns.CORRECT)) {
      measures.add(Columns.GRADED);
    }
    return List.copyOf(measures);
  }

  /** From now on, passes on each record before its rows. */
  RecordedReader showing(Consumer<JsonNode> records) {
    shown = records;
    return this;
  }

  @Override
  public boolean showsRecords() {
    return shown != null;
  }

  @Override
  public void show(JsonNode record) {
    if (shown != null) {
      shown.accept(record);
    }
  }

  TaskIndex read(List<RecordedFile> files, Inputs inputs, int batches) throws IOException {
    for (RecordedFile recorded : files) {
      try {
        read(recorded, inputs);
      } catch (Refusal refusal) {
        problems.addAll(refusal.problems());
      }
    }
    Refusal.ifAny(problems.stream().distinct().limit(MOST_PROBLEMS).toList());
    List<Layout.Source> cells =
        sources.values().stream().sorted(Comparator.comparing(Layout.Source::cell)).toList();
    List<Cell> order = cells.stream().map(Layout.Source::cell).toList();
    Map<Object, Map<String, Map<Integer, String>>> known = new HashMap<>();
    List<TaskIndex.Member> members =
        tasks.values().stream()
            .map(
                task ->
                    task.member(
                        order,
                        origins ->
                            known.computeIfAbsent(
                                origins, key -> Origin.disagreements(origins, order))))
            .toList();
    return new TaskIndex(
        new Layout(cells, measures, labels, batches, skipped, null), copies.mark(members));
  }

  private void read(RecordedFile recorded, Inputs inputs) throws IOException {
    List<String> paths = inputs.matching(recorded.file());
    List<String> named = Stream.concat(labels.stream(), swept.stream()).toList();
    Join join = recorded.join() == null ? null : new Join(recorded, inputs, measures, named);
    if (join != null && join.needsTurns()) {
      SortedMap<String, Long> before = new TreeMap<>(skipped);
      for (String path : paths) {
        read(recorded, inputs, path, named, through(join::note));
      }
      // The second pass counts these rows again.
      skipped.clear();
      skipped.putAll(before);
    }
    Map<String, String> unseen = new TreeMap<>(recorded.columns());
    for (String path : paths) {
      cellsOfFile.clear();
      Collection<String> own =
          read(
              recorded,
              inputs,
              path,
              named,
              join == null ? this : through(row -> accept(join.apply(row))));
      unseen.keySet().removeAll(own);
      Collection<String> columns = join == null ? own : join.beside(own, origin.shown());
      List<String> joined =
          recorded.join() == null ? List.of() : inputs.matching(recorded.join().file());
      for (Layout.Source source : sources.values()) {
        if (cellsOfFile.contains(source.cell())) {
          source.columns().addAll(columns);
          source.files().add(path);
          source.files().addAll(joined);
        }
      }
    }
    if (problems.isEmpty()
        && paths.stream().anyMatch(path -> TableFormat.mayBeOneRecord(recorded, path))) {
      for (String column : unseen.values()) {
        reject(
            Problem.invalid(
                origin.shown(),
                1,
                "'columns' names "
                    + Problem.quote(column)
                    + ", which neither this file nor any other match has. Check its spelling."));
      }
    }
    if (join != null) {
      join.requireUsed();
    }
  }

  private Collection<String> read(
      RecordedFile recorded, Inputs inputs, String path, List<String> named, LogFormat.Sink sink)
      throws IOException {
    origin = new Origin(path, inputs.shown(path));
    try (InputStream in = inputs.content(path)) {
      return Recorded.format(recorded)
          .read(
              in,
              new LogFormat.Reading(
                  origin.shown(), recorded, spec.arms().keySet(), measures, texts, named, watched),
              sink);
    }
  }

  @Override
  public void accept(Observation row) {
    if (swept.isEmpty()) {
      accept(row, Map.of());
      return;
    }
    Map<String, String> at = new TreeMap<>();
    for (Map.Entry<String, List<JsonNode>> axis :
        requireNonNullElse(
                requireNonNull(spec.arms().get(row.arm())).sweep(),
                Map.<String, List<JsonNode>>of())
            .entrySet()) {
      String value = row.task().value(axis.getKey());
      if (axis.getValue().stream().map(Sweeps::text).noneMatch(value::equals)) {
        skip(row.arm() + "[" + axis.getKey() + "=" + value + "]");
        return;
      }
      at.put(axis.getKey(), value);
    }
    accept(row.withoutLabels(swept), at);
  }

  private void accept(Observation row, Map<String, String> at) {
    Cell cell =
        sources
            .computeIfAbsent(
                List.of(row.arm(), row.model(), at),
                key ->
                    new Layout.Source(
                        Cell.of(row.arm(), row.model()).at(at),
                        Layout.Evidence.RECORDED,
                        new TreeSet<>(),
                        new TreeSet<>()))
            .cell();
    cellsOfFile.add(cell);
    SeenTask task =
        tasks.computeIfAbsent(
            row.task().key(), key -> new SeenTask(row.task(), origin, row.line()));
    if (!task.info().equals(row.task())) {
      reject(
          row,
          "task "
              + Problem.quote(row.task().shown())
              + " has another cluster or label here than at "
              + place(task.origin(), task.line())
              + ". A task has the same on every row.");
    }
    if ((row.task().family() + row.task().value(Columns.CLUSTER)).contains("\t")) {
      reject(row, "the family or cluster holds a tab. Remove it.");
    }
    if (!row.content().isEmpty() && task.sawContent(row.content(), cell)) {
      copies.add(row.task(), row.content());
    }
    checkIdentity(row, cell, task);
    checkRanges(row);
    accepted.accept(row, cell);
  }

  @Override
  public void dated(Instant time) {
    dates.merge(origin.path(), time, (a, b) -> a.isBefore(b) ? a : b);
  }

  @Override
  public void stated(String arm, String model, Map<String, String> settings) {
    origin.state(arm, model, settings);
  }

  Map<String, Instant> dates() {
    return dates;
  }

  @Override
  public void skip(String arm) {
    skipped.merge(
        skipped.size() < MOST_SKIPPED_ARMS || skipped.containsKey(arm) ? arm : "(others)",
        1L,
        Long::sum);
  }

  @Override
  public void reject(Problem problem) {
    problems.add(problem);
    if (problems.size() >= MOST_PROBLEMS) {
      throw new Refusal(problem);
    }
  }

  private void reject(Observation row, String message) {
    reject(Problem.invalid(origin.shown(), row.line(), message));
  }

  private void checkIdentity(Observation row, Cell cell, SeenTask task) {
    SeenTask.Trajectory seen = task.trajectory(cell, row.trial(), origin, row.line());
    int bit = row.turn() != Trace.WHOLE ? row.turn() + 2 : row.error() == null ? 0 : 1;
    boolean duplicate = seen.rows().get(bit) || (bit < 2 && seen.rows().get(1 - bit));
    seen.rows().set(bit);
    if (duplicate || (seen.rows().get(0) && seen.rows().length() > 2)) {
      String trajectory =
          "task "
              + Problem.quote(row.task().shown())
              + " in "
              + cell
              + (row.trial().isEmpty() ? "" : ", trial " + row.trial());
      String first = " (its first row is at " + place(seen.origin(), seen.line()) + ")";
      reject(
          row,
          duplicate
              ? "duplicate row for "
                  + (bit < 2 ? "" : "turn " + row.turn() + " of ")
                  + trajectory
                  + first
                  + ". Remove it, or tell repeats apart with a 'trial' column and turns with a"
                  + " 'turn' column."
                  + (seen.origin().equals(origin)
                      ? ""
                      : " Files of different benchmarks need a 'family', which in logs is columns:"
                          + " {family: task_name}.")
              : trajectory
                  + " has rows both with and without a turn"
                  + first
                  + ". Number every turn.");
    }
  }

  private void checkRanges(Observation row) {
    for (int i = 0; i < measures.size(); i++) {
      double value = row.measures()[i];
      if (measures.get(i).equals(Columns.CORRECT) && (value < 0 || value > 1)) {
        reject(
            row,
            "correct is "
                + Csv.number(value)
                + " for task "
                + Problem.quote(row.task().shown())
                + ", and must lie in 0..1. Rescale it, or give it another name and declare a metric"
                + " on that.");
      } else if (measures.get(i).equals(Columns.GRADED)
          && value != 0
          && value != 1
          && !Double.isNaN(value)) {
        reject(
            row,
            "graded is "
                + Csv.number(value)
                + ", and must be 1 or 0: it says whether the turn has a right answer. Mend it, or"
                + " rename the column.");
      }
    }
  }

  private String place(Origin other, long line) {
    return (other.shown().equals(origin.shown()) ? "line " : other.shown() + ":") + line;
  }
}
