package dev.assay.analysis.row;

import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.problem.Suggestions;
import dev.assay.run.RunFolder;
import dev.assay.signal.Signals;
import dev.assay.study.Columns;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import dev.assay.study.estimate.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Expands each hypothesis into one row for each stratum. It reads only the census, which lists the
 * run's tasks and cells, and no outcome.
 */
public final class Rows {
  static final int MOST_ROWS = 10_000;

  private final Spec spec;
  private final Prereg prereg;
  private final TaskIndex taskIndex;
  private final List<PlannedRow> rows = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  /** Each stratum's tasks, which hypotheses that select the same ones share. */
  private final Map<List<?>, Map<String, List<TaskIndex.Member>>> knownGroups = new HashMap<>();

  private Rows(Spec spec, Prereg prereg, TaskIndex taskIndex) {
    this.spec = spec;
    this.prereg = prereg;
    this.taskIndex = taskIndex;
    for (int i = 0; i < prereg.hypotheses().size(); i++) {
      Hypothesis hypothesis = prereg.hypotheses().get(i);
      int known = findings.size();
      int expanded = rows.size();
      expand(hypothesis, "/prereg/hypotheses/" + i);
      if (findings.size() > known && prereg.dropped().containsKey(hypothesis.id())) {
        // The amendment that dropped it also removed what it needs. It keeps a row, with no tasks.
        findings.subList(known, findings.size()).clear();
        rows.subList(expanded, rows.size()).clear();
        rows.add(
            new PlannedRow(
                hypothesis,
                "/prereg/hypotheses",
                "",
                Collections.nCopies(hypothesis.terms().size(), List.of()),
                List.of()));
      }
    }
  }

  /** The rows, in registered order and then by stratum. */
  public static List<PlannedRow> of(Spec spec, Prereg prereg, TaskIndex taskIndex) {
    Rows expanded = new Rows(spec, prereg, taskIndex);
    if (!expanded.findings.isEmpty()) {
      throw Refusal.invalid(RunFolder.LOCK, 1, expanded.findings.get(0).message());
    }
    return expanded.rows;
  }

  /** What the hypotheses ask for that the tasks and cells do not have. */
  public static List<Finding> check(Spec spec, Prereg prereg, TaskIndex taskIndex) {
    return new Rows(spec, prereg, taskIndex).findings.stream().distinct().toList();
  }

  private void expand(Hypothesis hypothesis, String at) {
    if (!hypothesis.allOf().isEmpty()) {
      rows.add(new PlannedRow(hypothesis, at, "", List.of(), List.of()));
      return;
    }
    int known = findings.size();
    List<List<Layout.Source>> cells =
        hypothesis.terms().stream().map(term -> cells(term, at + "/estimate")).toList();
    List<String> byTask =
        hypothesis.by().stream()
            .filter(
                name ->
                    !name.equals(Columns.MODEL)
                        && cells.stream()
                            .flatMap(List::stream)
                            .noneMatch(source -> source.cell().coordinates().containsKey(name)))
            .toList();
    byTask.forEach(name -> dimension(name, at + "/by"));
    hypothesis.where().forEach((name, listed) -> condition(name, listed, at + "/where"));
    if (findings.size() > known) {
      return;
    }
    SortedMap<String, PlannedRow> strata = new TreeMap<>();
    for (Map<String, String> point : points(hypothesis, cells, at)) {
      List<List<Layout.Source>> chosen = cells.stream().map(term -> narrow(term, point)).toList();
      Map<String, List<TaskIndex.Member>> groups =
          knownGroups.computeIfAbsent(
              List.of(hypothesis.where(), hypothesis.by(), byTask, point, chosen),
              key -> groups(members(hypothesis, chosen), point, byTask));
      groups.forEach(
          (stratum, tasks) ->
              strata.put(stratum, new PlannedRow(hypothesis, at, stratum, chosen, tasks)));
    }
    if (strata.isEmpty()) {
      add(at + "/where", "no task of these arms meets every condition. Loosen 'where'.");
    } else if (rows.size() + strata.size() > MOST_ROWS) {
      add(
          at + "/by",
          "the study would pass the limit of "
              + MOST_ROWS
              + " rows. Use a label with fewer values.");
    } else {
      rows.addAll(strata.values());
    }
  }

  private static Map<String, List<TaskIndex.Member>> groups(
      List<TaskIndex.Member> members, Map<String, String> point, List<String> byTask) {
    return members.stream()
        .collect(
            Collectors.groupingBy(
                member -> {
                  Map<String, String> stratum = new LinkedHashMap<>(point);
                  byTask.forEach(name -> stratum.put(name, member.task().value(name)));
                  return stratum.entrySet().stream()
                      .map(Object::toString)
                      .collect(Collectors.joining(";"));
                }));
  }

  /** The cells that a term's arm and selector pick. */
  private List<Layout.Source> cells(Term term, String at) {
    List<Layout.Source> cells =
        taskIndex.layout().cells().stream()
            .filter(source -> source.cell().arm().equals(term.arm()))
            .toList();
    if (cells.isEmpty()) {
      add(
          at,
          "no recorded row belongs to the arm "
              + Problem.quote(term.arm())
              + ". Check its spelling against the file's arm column.");
      return cells;
    }
    for (Map.Entry<String, String> pick : term.selector().entrySet()) {
      SortedSet<String> values = values(cells, pick.getKey());
      values.remove("");
      if (!values.contains(pick.getValue())) {
        add(
            at,
            term.arm()
                + " has no cell with "
                + pick
                + ". "
                + (values.isEmpty()
                    ? Suggestions.forWord(pick.getKey(), cells.get(0).cell().coordinates().keySet())
                    : Suggestions.forWord(pick.getValue(), values)));
        return List.of();
      }
      cells =
          cells.stream()
              .filter(source -> source.cell().value(pick.getKey()).equals(pick.getValue()))
              .toList();
    }
    Set<String> columns =
        cells.stream().flatMap(source -> source.columns().stream()).collect(Collectors.toSet());
    for (String measure : measures(term, at)) {
      if (!columns.contains(measure)) {
        add(
            at,
            (term.scoresSignal() ? term.toString() : term.metric())
                + " reads "
                + Problem.quote(measure)
                + ", which "
                + term.arm()
                + " does not have. "
                + Suggestions.forWord(
                    measure,
                    columns.stream()
                        .filter(column -> term.scoresSignal() || !Columns.TEXTS.contains(column))
                        .toList())
                + (cells.get(0).files().isEmpty()
                    ? ""
                    : " If the file has another name for it, add columns: {"
                        + measure
                        + ": NAME} to the spec."));
      }
    }
    return cells;
  }

  /** The measures without which a term has no value. */
  private SortedSet<String> measures(Term term, String at) {
    String signal = term.signal();
    if (signal == null) {
      return prereg.metric(term.metric()).measures();
    }
    SortedSet<String> measures = new TreeSet<>(Set.of(Columns.CORRECT));
    if (spec.signals().containsKey(signal)) {
      measures.addAll(Signals.named(spec, signal).measures());
      measures.addAll(Signals.named(spec, signal).texts());
    } else {
      add(at, "the spec no longer has the signal " + Problem.quote(signal) + ".");
    }
    return measures;
  }

  /** The combinations of coordinates that each get a row. */
  private List<Map<String, String>> points(
      Hypothesis hypothesis, List<List<Layout.Source>> cells, String at) {
    SortedSet<String> dimensions = new TreeSet<>();
    cells.forEach(
        term -> term.forEach(source -> dimensions.addAll(source.cell().coordinates().keySet())));
    if (hypothesis.by().contains(Columns.MODEL) && !dimensions.contains(Columns.MODEL)) {
      add(
          at + "/by",
          "these arms' rows name no model. Add a model column, or remove 'model' from 'by'.");
    }
    dimensions.removeAll(hypothesis.pool());
    List<Map<String, String>> points = List.of(Map.of());
    for (String dimension : dimensions) {
      SortedSet<String> values = new TreeSet<>();
      cells.stream()
          .map(term -> values(term, dimension))
          .filter(own -> own.size() > 1)
          .forEach(own -> values.addAll(own));
      if (values.isEmpty() && hypothesis.by().contains(dimension)) {
        cells.forEach(term -> values.addAll(values(term, dimension)));
        if (values.size() > 1) {
          add(
              at + "/by",
              "each term has one "
                  + dimension
                  + ", and they differ, so there is nothing to part. Remove it from 'by'.");
        }
      }
      if (!values.isEmpty()) {
        points =
            points.stream()
                .flatMap(point -> values.stream().map(value -> with(point, dimension, value)))
                .toList();
      }
    }
    return points;
  }

  /** A term's cells at a point. Where the term has a single value, that serves every row. */
  private static List<Layout.Source> narrow(List<Layout.Source> term, Map<String, String> point) {
    List<String> varying =
        point.keySet().stream().filter(name -> values(term, name).size() > 1).toList();
    return term.stream()
        .filter(
            source ->
                varying.stream()
                    .allMatch(name -> source.cell().value(name).equals(point.get(name))))
        .toList();
  }

  private List<TaskIndex.Member> members(Hypothesis hypothesis, List<List<Layout.Source>> cells) {
    boolean includesControls =
        hypothesis.where().containsKey(Columns.NEGATIVE_CONTROL)
            || hypothesis.by().contains(Columns.NEGATIVE_CONTROL);
    Set<Integer> positions =
        cells.stream()
            .flatMap(List::stream)
            .map(taskIndex.layout().cells()::indexOf)
            .collect(Collectors.toSet());
    return taskIndex.tasks().stream()
        .filter(member -> member.cells().stream().anyMatch(positions::contains))
        .filter(member -> includesControls || !member.task().isControl())
        .filter(
            member ->
                hypothesis.where().entrySet().stream()
                    .allMatch(
                        is -> {
                          String value = member.task().value(is.getKey());
                          return is.getValue().contains(value) || value.equals(TaskInfo.UNKNOWN);
                        }))
        .toList();
  }

  private boolean dimension(String name, String at) {
    Set<String> known = new TreeSet<>(taskIndex.layout().labels());
    known.addAll(List.of(Columns.FAMILY, Columns.CLUSTER));
    Set<String> swept = spec.sweptNames();
    known.removeIf(
        label ->
            taskIndex.tasks().stream().allMatch(member -> member.task().value(label).isEmpty()));
    if (!known.contains(name)) {
      add(
          at,
          "no task has a label "
              + Problem.quote(name)
              + ". "
              + (swept.contains(name)
                  ? "It is swept, but not by these arms."
                  : Suggestions.forWord(
                      name, Stream.concat(known.stream(), swept.stream()).toList())));
    }
    return known.contains(name);
  }

  private void condition(String name, Set<String> listed, String at) {
    Set<String> values =
        taskIndex.tasks().stream()
            .map(member -> member.task().value(name))
            .collect(Collectors.toSet());
    if (!dimension(name, at)) {
      return;
    }
    for (String value : listed) {
      if (!values.contains(value)) {
        add(
            at,
            "no task has "
                + name
                + " "
                + Problem.quote(value)
                + ". "
                + Suggestions.forWord(value, values));
      }
    }
  }

  private static SortedSet<String> values(List<Layout.Source> cells, String dimension) {
    return cells.stream()
        .map(source -> source.cell().value(dimension))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Map<String, String> with(
      Map<String, String> point, String dimension, String value) {
    Map<String, String> longer = new TreeMap<>(point);
    longer.put(dimension, value);
    return longer;
  }

  private void add(String pointer, String message) {
    findings.add(Finding.invalid(pointer, message));
  }
}
