package dev.assay.cli.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.analysis.row.Csv;
import dev.assay.analysis.row.LabelItem;
import dev.assay.analysis.row.LabelTable;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.YamlReader;
import dev.assay.lock.Lock;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.study.Columns;
import dev.assay.table.Row;
import dev.assay.table.Table;
import dev.assay.workspace.Study;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Does the work of {@code assay label}. Labellers see each item under an id that says nothing, and
 * their labels are entered in the study's file under the trajectories' own names.
 */
public final class BlindLabelling {
  /** Excel holds 32,767 characters in a cell, and spills the rest into the next row. */
  private static final int LONGEST_CELL = 32_000;

  private final Path folder;
  private final RunStore store;
  private final LabelTable table;

  /** By id, which is a digest and so shuffles them. */
  private final SortedMap<String, LabelItem> items = new TreeMap<>();

  private final Map<String, List<String>> names = new HashMap<>();

  /**
   * What an import did.
   *
   * @param lacking how many items have no label yet
   */
  public record Imported(int read, String file, int lacking) {}

  public BlindLabelling(Path folder, RunStore store) throws IOException {
    this.folder = folder;
    this.store = store;
    if (!store.exists(LabelTable.NEEDED)) {
      throw Refusal.invalid(
          store.shown(""),
          1,
          "no run here has drawn tasks to label. Register 'labels', run the study, and give its"
              + " folder, such as runs/NAME.");
    }
    if (!store.exists(LabelItem.FILE)) {
      throw Refusal.invalid(
          store.shown(LabelTable.NEEDED),
          1,
          "a run of recorded files keeps no replies to show. Label the trajectories that this table"
              + " lists from your own logs.");
    }
    TaskIndex index = TaskIndex.read(store);
    this.table = LabelTable.of(index);
    Map<String, TaskInfo> tasks =
        index.tasks().stream()
            .map(TaskIndex.Member::task)
            .collect(Collectors.toMap(TaskInfo::key, task -> task));
    Set<String> needed = new HashSet<>();
    forEachRow(
        store.open(LabelTable.NEEDED),
        store.shown(LabelTable.NEEDED),
        row -> needed.add(row.trimmed(LabelTable.ITEM)));
    for (LabelItem item : LabelItem.read(store)) {
      if (needed.contains(item.item())) {
        items.put(item.item(), item);
        names.put(
            item.item(),
            table.name(requireNonNull(tasks.get(item.task())), item.cell(), item.trial()));
      }
    }
  }

  public int size() {
    return items.size();
  }

  /** Writes every item, with no label. */
  public void export(Path file) {
    boolean csv = file.toString().endsWith(".csv");
    if (!csv && !file.toString().endsWith(".jsonl")) {
      throw Refusal.invalid(
          TextFiles.shown(file), 1, "the name must end in .csv or .jsonl. Change it.");
    }
    if (Files.exists(file)) {
      throw Refusal.invalid(
          TextFiles.shown(file), 1, "this file exists, and may hold labels. Name a new one.");
    }
    List<String> header =
        List.of(LabelTable.ITEM, "question", "reference", "reply", LabelTable.LABEL);
    // Without the byte order mark, Excel does not read the file as UTF-8.
    StringBuilder text = new StringBuilder(csv ? "\uFEFF" + Csv.record(header) : "");
    for (LabelItem item : items.values()) {
      List<String> cells =
          List.of(item.item(), item.question(), item.reference(), item.reply(), "");
      ObjectNode line = Json.object();
      IntStream.range(0, header.size()).forEach(i -> line.put(header.get(i), cells.get(i)));
      text.append(
          csv ? Csv.record(cells.stream().map(BlindLabelling::fitted).toList()) : line + "\n");
    }
    TextFiles.replace(file, text.toString());
  }

  private static String fitted(String text) {
    int length = text.codePointCount(0, text.length());
    int half = LONGEST_CELL / 4;
    return text.length() <= LONGEST_CELL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, half))
            + "\n["
            + (length - 2 * half)
            + " characters are left out here. An export to .jsonl has them all.]\n"
            + text.substring(text.offsetByCodePoints(text.length(), -half));
  }

  /**
   * Enters the labels of a filled-in export in the study's file, which keeps all else that it
   * holds.
   *
   * @param here where to look for the workspace, if the run folder lies outside it
   */
  public Imported importFrom(Path file, Path here) throws IOException {
    String shown = TextFiles.shown(file);
    forEachRow(
        file,
        row -> {
          String item = row.trimmed(LabelTable.field(row, LabelTable.ITEM));
          if (!item.isEmpty() && !items.containsKey(item)) {
            throw Refusal.invalid(
                shown,
                row.line(),
                "the run has no item "
                    + Problem.quote(item)
                    + ". The file is of another run, or the replies have changed since. Export the"
                    + " items again.");
          }
        });
    Map<List<String>, LabelTable.Given> given =
        new LabelTable(List.of(LabelTable.ITEM))
            .read(
                Files.newInputStream(file), shown, items.keySet().stream().map(List::of).toList());
    Path target = target(here);
    Map<List<String>, LabelTable.Given> labels = new HashMap<>();
    given.forEach((item, label) -> labels.put(requireNonNull(names.get(item.get(0))), label));
    enter(labels, target);
    return new Imported(
        given.size(), TextFiles.shown(target), items.size() - labels(target).size());
  }

  /** The items, shuffled. */
  public List<LabelItem> items() {
    return List.copyOf(items.values());
  }

  /** The label of each item that has one in the study's file. */
  public Map<String, Double> labels(Path target) throws IOException {
    Map<String, Double> labels = new HashMap<>();
    if (Files.exists(target)) {
      Map<List<String>, LabelTable.Given> all =
          table.read(Files.newInputStream(target), TextFiles.shown(target), names.values());
      names.forEach(
          (item, name) ->
              Optional.ofNullable(all.get(name))
                  .filter(label -> label.isFor(item))
                  .ifPresent(label -> labels.put(item, label.label())));
    }
    return labels;
  }

  /** Enters one item's label in the study's file. NaN takes it away. */
  public void enter(String item, double label, Path target) throws IOException {
    enter(Map.of(requireNonNull(names.get(item)), new LabelTable.Given(label, item)), target);
  }

  /** The study's file of labels, in the workspace around the run or else around {@code here}. */
  public Path target(Path here) throws IOException {
    Lock lock = RunFolder.lock(store);
    for (Workspace workspace :
        Stream.of(folder, here).flatMap(start -> Workspace.around(start).stream()).toList()) {
      for (Path spec : workspace.specs()) {
        if (YamlReader.read(spec, new ArrayList<>())
            .root()
            .path("study")
            .asText()
            .equals(lock.study())) {
          Study study = Study.load(spec);
          Path file = requireNonNull(lock.judged().labels()).path(study.resolve(""), study.spec());
          if (!file.toString().endsWith(".csv")) {
            throw Refusal.invalid(
                TextFiles.shown(file),
                1,
                "labels are imported only into a .csv file. Amend 'labels.file' to name one.");
          }
          return file;
        }
      }
    }
    throw Refusal.invalid(
        store.shown(""),
        1,
        "the spec of "
            + lock.study()
            + " was not found, and so neither was its file of labels. Run this in the study's"
            + " workspace.");
  }

  private void enter(Map<List<String>, LabelTable.Given> labels, Path target) throws IOException {
    Set<String> header = new LinkedHashSet<>(table.columns());
    header.addAll(List.of(LabelTable.LABEL, LabelTable.ITEM));
    List<Map<String, String>> rows = new ArrayList<>();
    Map<List<String>, Map<String, String>> named = new HashMap<>();
    Function<Row, @Nullable List<String>> finder =
        table.finder(TextFiles.shown(target), names.values());
    if (Files.exists(target)) {
      forEachRow(
          target,
          row -> {
            Map<String, String> cells = new LinkedHashMap<>();
            for (String field : row.fields()) {
              String column =
                  header.stream()
                      .filter(known -> Row.folded(known).equals(Row.folded(field)))
                      .findFirst()
                      .orElse(field);
              header.add(column);
              cells.put(
                  column,
                  column.equals(LabelTable.LABEL)
                      ? row.withPoint(field)
                      : Csv.unescapeFormula(row.trimmed(field)));
            }
            rows.add(cells);
            Optional.ofNullable(finder.apply(row)).ifPresent(name -> named.put(name, cells));
          });
    }
    for (String item : items.keySet()) {
      List<String> name = requireNonNull(names.get(item));
      LabelTable.Given label = labels.get(name);
      if (label != null) {
        Map<String, String> cells =
            named.computeIfAbsent(
                name,
                unused -> {
                  rows.add(new HashMap<>());
                  return rows.get(rows.size() - 1);
                });
        IntStream.range(0, name.size())
            .forEach(i -> cells.put(table.columns().get(i), name.get(i)));
        cells.putAll(Map.of(LabelTable.LABEL, Csv.number(label.label()), LabelTable.ITEM, item));
      }
    }
    TextFiles.replace(
        target,
        Csv.record(List.copyOf(header))
            + rows.stream()
                .map(
                    cells ->
                        Csv.record(
                            header.stream().map(column -> cells.getOrDefault(column, "")).toList()))
                .collect(Collectors.joining()));
  }

  private static void forEachRow(Path file, Consumer<Row> action) {
    try {
      forEachRow(Files.newInputStream(file), TextFiles.shown(file), action);
    } catch (IOException e) {
      throw Refusal.io(TextFiles.shown(file), "read this file", e);
    }
  }

  private static void forEachRow(InputStream in, String shown, Consumer<Row> action)
      throws IOException {
    try (Table rows =
        new LabelTable(List.of(LabelTable.ITEM, Columns.TASK, Columns.ARM)).open(in, shown)) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        action.accept(row);
      }
    }
  }
}
