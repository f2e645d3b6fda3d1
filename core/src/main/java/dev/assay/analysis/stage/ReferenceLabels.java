package dev.assay.analysis.stage;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.Agreement;
import dev.assay.analysis.row.Csv;
import dev.assay.analysis.row.LabelItem;
import dev.assay.analysis.row.LabelTable;
import dev.assay.io.file.TextFiles;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.MetricValues;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.run.Run;
import dev.assay.run.Stop;
import dev.assay.study.Labels;
import dev.assay.study.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Matches the reference labels in a run folder with the trajectories that were drawn for them. */
public final class ReferenceLabels {
  private final Run run;
  private final Labels labels;
  private final Layout layout;
  private final LabelTable table;

  /** Every trajectory of the drawn tasks, missing ones included, by its name in the table. */
  private final Map<List<String>, Outcome> drawn = new LinkedHashMap<>();

  private final List<List<String>> needed;
  private final Map<List<String>, String> items = new HashMap<>();
  private final Map<List<String>, LabelTable.Given> given = new HashMap<>();
  private final int outdated;

  private ReferenceLabels(Run run, Labels labels, TaskIndex index) throws IOException {
    this.run = run;
    this.labels = labels;
    this.layout = index.layout();
    this.table = LabelTable.of(index);
    Map<String, TaskInfo> tasks = LabelItem.drawn(labels, run.spec().seed(), index);
    Scores.forEach(
        run.store(),
        layout,
        outcome -> {
          TaskInfo task = tasks.get(outcome.task());
          if (task != null) {
            drawn.put(table.name(task, outcome.cell(), outcome.trial()), outcome);
          }
        });
    needed = drawn.keySet().stream().filter(name -> Double.isFinite(judged(name))).toList();
    for (LabelItem item : LabelItem.read(run.store())) {
      items.put(
          table.name(requireNonNull(tasks.get(item.task())), item.cell(), item.trial()),
          item.item());
    }
    String copy = LabelTable.copy(labels);
    if (run.store().exists(copy)) {
      given.putAll(table.read(run.store().open(copy), file(), needed));
    }
    int all = given.size();
    given
        .entrySet()
        .removeIf(label -> !label.getValue().isFor(items.getOrDefault(label.getKey(), "")));
    outdated = all - given.size();
  }

  /** Empty for a study that registers none, and for a pilot. */
  static Optional<ReferenceLabels> of(Run run, TaskIndex index) throws IOException {
    Labels labels = run.prereg().labels();
    return labels == null || run.attempt().pilot()
        ? Optional.empty()
        : Optional.of(new ReferenceLabels(run, labels, index));
  }

  /** A labelled trajectory, with the judge's mark beside its label. */
  public record Compared(String task, Cell cell, String trial, double judged, double label) {}

  /** Every labelled trajectory of a finished run. */
  public static List<Compared> compared(Run run) throws IOException {
    return of(run, TaskIndex.read(run.store())).stream()
        .flatMap(
            labels ->
                labels.needed.stream()
                    .map(
                        name -> {
                          Outcome outcome = requireNonNull(labels.drawn.get(name));
                          return new Compared(
                              outcome.task(),
                              outcome.cell(),
                              outcome.trial(),
                              labels.judged(name),
                              requireNonNull(labels.given.get(name)).label());
                        }))
        .toList();
  }

  private double judged(List<String> name) {
    return requireNonNull(drawn.get(name)).values().getOrDefault(Labels.JUDGED, Double.NaN);
  }

  private String file() {
    return TextFiles.shown(labels.path(Path.of(run.folder()), run.spec()));
  }

  /** Lists what is needed. If any label is lacking, it stops the run and returns true. */
  boolean ask() throws IOException {
    Function<String, Stream<String>> last =
        item -> items.isEmpty() ? Stream.empty() : Stream.of(item);
    StringBuilder text =
        new StringBuilder(
            Csv.record(
                Stream.of(
                        table.columns().stream(),
                        Stream.of(LabelTable.LABEL),
                        last.apply(LabelTable.ITEM))
                    .flatMap(cells -> cells)
                    .toList()));
    needed.forEach(
        name ->
            text.append(
                Csv.record(
                    Stream.of(
                            name.stream(), Stream.of(""), last.apply(items.getOrDefault(name, "")))
                        .flatMap(cells -> cells)
                        .toList())));
    run.store().write(LabelTable.NEEDED, text.toString());
    List<List<String>> lacking = needed.stream().filter(name -> !given.containsKey(name)).toList();
    if (!lacking.isEmpty()) {
      new Stop(
              "/prereg/labels",
              "%d of %d reference labels are still needed in %s, such as that of %s. "
                      .formatted(lacking.size(), needed.size(), file(), table.shown(lacking.get(0)))
                  + (outdated == 0
                      ? ""
                      : "Of these, "
                          + outdated
                          + " were given for other replies than this run has. ")
                  + (items.isEmpty()
                      ? "Copy " + run.store().shown(LabelTable.NEEDED) + " there, and fill it in."
                      : "To label them blind, open 'assay view', or start with 'assay label "
                          + run.store().shown("")
                          + " --export items.csv'."))
          .write(run.store());
    }
    return !lacking.isEmpty();
  }

  /** The tallies of the drawn tasks, with each label in place of the judge's mark. */
  Tallies tallies() {
    Tallies tallies = new Tallies(run, layout);
    Map<String, Metric> metrics = run.prereg().usedMetrics();
    metrics.values().removeIf(metric -> !metric.measure().equals(labels.measure()));
    drawn.forEach(
        (name, outcome) -> {
          SortedMap<String, Double> values = new TreeMap<>(outcome.values());
          LabelTable.Given label = given.get(name);
          if (label != null) {
            metrics.forEach(
                (key, metric) -> values.put(key, MetricValues.threshold(metric, label.label())));
          }
          tallies.add(
              new Outcome(
                  outcome.task(),
                  outcome.cell(),
                  outcome.trial(),
                  outcome.error(),
                  values,
                  Map.of()));
        });
    return tallies;
  }

  List<Agreement> agreement() {
    return needed.stream()
        .collect(
            Collectors.groupingBy(
                name -> requireNonNull(drawn.get(name)).cell().arm(),
                TreeMap::new,
                Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            arm ->
                Agreement.of(
                    arm.getKey(),
                    arm.getValue().stream().mapToDouble(this::judged).toArray(),
                    arm.getValue().stream()
                        .mapToDouble(name -> requireNonNull(given.get(name)).label())
                        .toArray()))
        .toList();
  }
}
