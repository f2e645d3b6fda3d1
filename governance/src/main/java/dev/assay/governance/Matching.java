package dev.assay.governance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.row.Rows;
import dev.assay.io.json.Json;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.study.Columns;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prereg;
import dev.assay.study.Prompt;
import dev.assay.study.Sweeps;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Term;
import dev.assay.workspace.Study;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds comparisons whose arms differ in more than the hypothesis says that they do. */
final class Matching {
  private static final Set<String> NOT_SETTINGS = Set.of("model", "privileged", "watchers");

  private final JsonNode spec;
  private final Map<Cell, Map<String, JsonNode>> known = new HashMap<>();
  private final double atMost;
  private final List<Layout.Source> layout;

  /** Takes the frozen spec, so that where and how fast a model runs is not a difference. */
  Matching(JsonNode spec, Prereg prereg, List<Layout.Source> layout) {
    this.spec = spec;
    this.atMost = prereg.analysis().missing().atMost();
    this.layout = layout;
  }

  /** Checks a study whose rows are known. */
  static List<Finding> check(Study study, TaskIndex taskIndex) {
    Matching matching =
        new Matching(
            study.specPart().resolved().frozen(), study.prereg(), taskIndex.layout().cells());
    return Rows.of(study.spec(), study.prereg(), taskIndex).stream()
        .flatMap(row -> matching.check(row).stream())
        .distinct()
        .toList();
  }

  /** Checks a recorded study whose files have yet to come, by its arms' factors alone. */
  static List<Finding> checkFactors(Study study) {
    Matching matching =
        new Matching(study.specPart().resolved().frozen(), study.prereg(), List.of());
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < study.prereg().hypotheses().size(); i++) {
      Hypothesis hypothesis = study.prereg().hypotheses().get(i);
      if (hypothesis.ecological() == null) {
        String pointer = "/prereg/hypotheses/" + i;
        List<List<Cell>> terms =
            hypothesis.terms().stream().map(term -> List.of(Cell.of(term.arm(), ""))).toList();
        signals(hypothesis, pointer, terms).ifPresent(findings::add);
        findings.addAll(matching.settings(hypothesis, pointer, terms));
      }
    }
    return findings;
  }

  List<Finding> check(PlannedRow row) {
    if (!row.compares() || row.hypothesis().ecological() != null) {
      return List.of();
    }
    List<List<Cell>> terms =
        row.cells().stream().map(term -> term.stream().map(Layout.Source::cell).toList()).toList();
    return Stream.of(
            signals(row.hypothesis(), row.pointer(), terms).stream().toList(),
            settings(row.hypothesis(), row.pointer(), terms),
            LogMatching.check(row, layout),
            absent(row).stream().toList(),
            content(row).stream().toList())
        .flatMap(List::stream)
        .toList();
  }

  /**
   * Finds signals that are compared on different cells. Arms differ in when they fail and are
   * reset, which changes a signal's score however good the signal is.
   */
  private static Optional<Finding> signals(
      Hypothesis hypothesis, String pointer, List<List<Cell>> cells) {
    List<Term> terms = hypothesis.terms();
    List<Integer> scored =
        IntStream.range(0, terms.size())
            .filter(i -> terms.get(i).scoresSignal() && !cells.get(i).isEmpty())
            .boxed()
            .toList();
    return scored.stream()
        .filter(i -> !cells.get(i).equals(cells.get(scored.get(0))))
        .findFirst()
        .map(
            other ->
                finding(
                    pointer + "/estimate",
                    hypothesis.id()
                        + " compares signals on different trajectories: "
                        + terms.get(scored.get(0))
                        + " and "
                        + terms.get(other)
                        + ". Score both on one arm and model"));
  }

  /** Each setting or factor, outside {@code varies}, in which the terms' cells differ. */
  private List<Finding> settings(Hypothesis hypothesis, String pointer, List<List<Cell>> terms) {
    SortedSet<String> names = new TreeSet<>();
    terms.forEach(term -> term.forEach(cell -> names.addAll(settings(cell, List.of()).keySet())));
    names.removeAll(Set.copyOf(hypothesis.varies()));
    List<Finding> findings = new ArrayList<>();
    List<List<Cell>> present = terms.stream().filter(term -> !term.isEmpty()).toList();
    for (String name : names) {
      List<Cell> first = present.get(0);
      present.stream()
          .filter(
              term ->
                  !values(term, name, hypothesis.varies())
                      .equals(values(first, name, hypothesis.varies())))
          .findFirst()
          .ifPresent(
              other ->
                  findings.add(
                      differing(
                          hypothesis,
                          pointer,
                          "that",
                          name,
                          Stream.of(shown(first, name), shown(other, name)))));
    }
    return findings;
  }

  /** A cell's settings, less the parts of them that may vary. */
  private Map<String, JsonNode> settings(Cell cell, List<String> varies) {
    Map<String, JsonNode> settings = new HashMap<>(known.computeIfAbsent(cell, this::settings));
    for (String part : varies) {
      String head = Sweeps.head(part);
      if (part.startsWith(Prompt.FIELD_OF_INPUT)) {
        // With the field taken out, the rest of the template must agree.
        settings.computeIfPresent(
            head, (key, input) -> without(input, part.substring(head.length() + 1)));
      } else if (!part.equals(head) && settings.get(head) instanceof ObjectNode whole) {
        settings.put(head, whole.deepCopy().without(part.substring(head.length() + 1)));
      }
    }
    return settings;
  }

  /** Null for a template that adds nothing else, which is as good as none. */
  private static @Nullable JsonNode without(JsonNode input, String field) {
    if (!input.has("text")) {
      return input;
    }
    String rest = Prompt.without(input.path("text").asText(), field).strip();
    return rest.matches("\\{\\{\\h*input\\h*}}") ? null : Json.object().put("text", rest);
  }

  private Map<String, JsonNode> settings(Cell cell) {
    JsonNode arm = spec.path("arms").path(cell.arm());
    Map<String, JsonNode> settings = new HashMap<>();
    if (spec.has("recorded")) {
      arm.path("factors").forEachEntry(settings::put);
      arm.path("sweep")
          .fieldNames()
          .forEachRemaining(name -> settings.put(name, TextNode.valueOf(cell.value(name))));
      if (!cell.model().isEmpty()) {
        // The model in the file and the one in the spec are both kept, so neither hides a
        // difference.
        settings.merge(
            Columns.MODEL,
            TextNode.valueOf(cell.model()),
            (factor, column) -> Json.tree(List.of(factor, column)));
      }
    } else {
      JsonNode own = Sweeps.at(spec, cell.arm(), cell.coordinates()).frozen();
      own.path("arms").path(cell.arm()).forEachEntry(settings::put);
      spec.path("arms")
          .valueStream()
          .flatMap(any -> any.path("sweep").propertyStream())
          .map(Map.Entry::getKey)
          .filter(name -> !Sweeps.isOfArm(name))
          .forEach(
              name ->
                  settings.put(
                      name,
                      Json.tree(
                          own.path("tasks")
                              .valueStream()
                              .map(set -> set.at("/" + name.replace('.', '/')))
                              .filter(value -> !value.isMissingNode())
                              .distinct()
                              .toList())));
      settings.keySet().removeAll(NOT_SETTINGS);
      // To choose no recovery, or the static planner, is to leave the setting out.
      settings
          .values()
          .removeIf(
              value ->
                  value.path("kind").asText().equals("none") || value.asText().equals("static"));
      settings.put(Columns.MODEL, spec.path("models").path(cell.model()));
    }
    return settings;
  }

  private Set<JsonNode> values(List<Cell> term, String name, List<String> varies) {
    return term.stream()
        .map(cell -> settings(cell, varies).getOrDefault(name, MissingNode.getInstance()))
        .collect(Collectors.toSet());
  }

  private String shown(List<Cell> term, String name) {
    Stream<String> values =
        name.equals(Columns.MODEL) && !term.get(0).model().isEmpty()
            ? term.stream().map(Cell::model)
            : values(term, name, List.of()).stream()
                .map(value -> value.has("text") ? value.path("text") : value)
                .map(value -> value.isValueNode() ? value.asText() : value.toString());
    return has(term.get(0).arm(), values);
  }

  static String has(String arm, Stream<String> values) {
    String text = values.sorted().collect(Collectors.joining(", "));
    return arm + " has " + (text.isEmpty() ? "none" : Problem.quote(text));
  }

  static Finding differing(
      Hypothesis hypothesis, String pointer, String which, String name, Stream<String> arms) {
    return finding(
        pointer + "/estimate",
        hypothesis.id()
            + " compares arms "
            + which
            + " differ in "
            + Problem.quote(name)
            + ", which is not in 'varies': "
            + arms.collect(Collectors.joining(", and "))
            + ". Make them agree, add it to 'varies'");
  }

  private Optional<Finding> absent(PlannedRow row) {
    List<Integer> positions = row.sources().stream().map(layout::indexOf).toList();
    List<TaskIndex.Member> lacking =
        row.tasks().stream().filter(member -> !member.cells().containsAll(positions)).toList();
    if (lacking.isEmpty()
        || (double) lacking.size() / row.tasks().size() <= atMost + Estimate.TOLERANCE) {
      return Optional.empty();
    }
    TaskIndex.Member example = lacking.get(0);
    Cell without =
        layout
            .get(
                positions.stream()
                    .filter(position -> !example.cells().contains(position))
                    .findFirst()
                    .orElseThrow())
            .cell();
    return Optional.of(
        finding(
            row.pointer() + "/estimate",
            row.shown()
                + " compares arms whose task sets differ: "
                + lacking.size()
                + " of "
                + row.tasks().size()
                + " tasks are absent from one of them, more than 'at_most' allows. For one, "
                + without
                + " lacks "
                + Problem.quote(example.task().shown())
                + ". Record the same tasks in each"));
  }

  /** The first of a row's tasks whose id stands for different contents in its cells. */
  Optional<TaskInfo> otherContent(PlannedRow row) {
    List<Integer> positions = row.sources().stream().map(layout::indexOf).toList();
    return row.tasks().stream()
        .filter(member -> member.differsAmong(positions))
        .map(TaskIndex.Member::task)
        .findFirst();
  }

  private Optional<Finding> content(PlannedRow row) {
    return otherContent(row)
        .map(
            task ->
                finding(
                    row.pointer() + "/estimate",
                    row.shown()
                        + " pairs different tasks under one id: the content of "
                        + Problem.quote(task.shown())
                        + " is not the same throughout. Give each task an id that follows its"
                        + " content"));
  }

  private static Finding finding(String pointer, String message) {
    return new Finding(
        pointer, Code.UNMATCHED, message + ", or say why not with 'ecological: REASON'.");
  }
}
