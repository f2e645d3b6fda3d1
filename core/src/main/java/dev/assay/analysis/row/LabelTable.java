package dev.assay.analysis.row;

import dev.assay.io.json.Json;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Copies;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.problem.Suggestions;
import dev.assay.run.Stage;
import dev.assay.study.Columns;
import dev.assay.study.Labels;
import dev.assay.table.Row;
import dev.assay.table.Table;
import dev.assay.table.TableOptions;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes tables of reference labels. A row names a trajectory by its task, arm and trial,
 * and by the family, the model and the swept names where those vary.
 */
public final class LabelTable {
  /** The rows that a run needs, with no labels. */
  public static final String NEEDED = Stage.SCORES.file("to-label.csv");

  public static final String LABEL = "label";
  public static final String ITEM = "item";

  private static final Pattern NUMBER =
      Pattern.compile("-?[0-9]{1,20}(\\.[0-9]{1,20})?([eE][+-]?[0-9]{1,2})?");

  private final List<String> columns;

  /**
   * The study's ids and names. A cell that holds one is never taken for another that looks like it.
   */
  private final Set<String> known;

  /**
   * A label that a file gives.
   *
   * @param item the replies that it was given for; empty if the file does not say
   */
  public record Given(double label, String item) {
    /** Whether it may be taken for these replies, which are unknown if their id is empty. */
    public boolean isFor(String replies) {
      return item.isEmpty() || replies.isEmpty() || item.equals(replies);
    }
  }

  /** For rows that are named by these columns. */
  public LabelTable(List<String> columns) {
    this(columns, Set.of());
  }

  private LabelTable(List<String> columns, Set<String> known) {
    this.columns = List.copyOf(columns);
    this.known = known;
  }

  public static LabelTable of(TaskIndex index) {
    List<String> columns = new ArrayList<>(List.of(Columns.TASK, Columns.ARM, Columns.TRIAL));
    if (index.tasks().stream().map(member -> member.task().family()).distinct().count() > 1) {
      columns.add(Columns.FAMILY);
    }
    List<Cell> cells = index.layout().cells().stream().map(Layout.Source::cell).toList();
    cells.stream()
        .flatMap(cell -> cell.coordinates().keySet().stream())
        .distinct()
        .sorted()
        .filter(name -> cells.stream().map(cell -> cell.value(name)).distinct().count() > 1)
        .forEach(columns::add);
    Set<String> known = new HashSet<>();
    index
        .tasks()
        .forEach(member -> known.addAll(List.of(member.task().id(), member.task().family())));
    cells.forEach(
        cell -> {
          known.add(cell.arm());
          known.addAll(cell.coordinates().values());
        });
    return new LabelTable(columns, known);
  }

  /** Where a run folder keeps its copy of the labels. The ending says how to read it. */
  public static String copy(Labels labels) {
    return Stage.TASKS.file(
        "inputs/labels" + labels.file().substring(labels.file().lastIndexOf('.')));
  }

  public List<String> columns() {
    return columns;
  }

  /** The cells that name a trajectory. */
  public List<String> name(TaskInfo task, Cell cell, String trial) {
    return columns.stream()
        .map(
            column ->
                switch (column) {
                  case Columns.TASK -> task.id();
                  case Columns.ARM -> cell.arm();
                  case Columns.TRIAL -> trial;
                  case Columns.FAMILY -> task.family();
                  default -> cell.value(column);
                })
        .toList();
  }

  /** A trajectory's name, for a message. */
  public String shown(List<String> name) {
    return IntStream.range(0, columns.size())
        .filter(i -> !name.get(i).isEmpty())
        .mapToObj(i -> columns.get(i) + " " + Problem.quote(name.get(i)))
        .collect(Collectors.joining(", "));
  }

  /** Opens a table that must have these columns and {@code label}. */
  public Table open(InputStream in, String file) {
    return Table.open(
        in,
        file,
        TableOptions.of(
            Json.object(), Stream.concat(columns.stream(), Stream.of(LABEL)).toList(), true));
  }

  /**
   * Reads the labels of some trajectories. Other rows, and rows whose label is empty, are left out.
   *
   * @throws Refusal if one of them has two labels, or an impossible one
   */
  public Map<List<String>, Given> read(InputStream in, String file, Collection<List<String>> needed)
      throws IOException {
    Function<Row, @Nullable List<String>> names = finder(file, needed);
    Map<List<String>, Long> lines = new HashMap<>();
    Map<List<String>, Given> labels = new HashMap<>();
    try (Table table = open(in, file)) {
      for (Row row = table.next(); row != null; row = table.next()) {
        List<String> name = names.apply(row);
        if (name != null) {
          Long earlier = lines.put(name, row.line());
          if (earlier != null) {
            throw Refusal.invalid(
                file,
                row.line(),
                shown(name) + " is also on line " + earlier + ". Keep one of the two rows.");
          }
          double label = label(row, file);
          if (!Double.isNaN(label)) {
            labels.put(name, new Given(label, row.trimmed(field(row, ITEM))));
          }
        }
      }
    }
    return labels;
  }

  /** Gives the one of some names that a row has, or null. It refuses a row that lacks a column. */
  public Function<Row, @Nullable List<String>> finder(String file, Collection<List<String>> names) {
    Set<List<String>> exact = Set.copyOf(names);
    Map<List<String>, List<List<String>>> respelt =
        names.stream().collect(Collectors.groupingBy(LabelTable::plainSpelling));
    return row -> {
      List<String> name = new ArrayList<>();
      for (String column : columns) {
        String field = require(row, column, file);
        name.add(
            Csv.unescapeFormula(column.equals(Columns.TASK) ? row.id(field) : row.trimmed(field)));
      }
      List<List<String>> alike = respelt.getOrDefault(plainSpelling(name), List.of());
      boolean isRespelt =
          alike.size() == 1
              && IntStream.range(0, name.size())
                  .allMatch(
                      i ->
                          name.get(i).equals(alike.get(0).get(i))
                              || !known.contains(name.get(i))
                              || columns.get(i).equals(Columns.TRIAL));
      return exact.contains(name) ? name : isRespelt ? alike.get(0) : null;
    };
  }

  /** A spreadsheet saves 007 as 7, and 0.50 as 0.5 or 0,5, and may change a word's case. */
  private static List<String> plainSpelling(List<String> name) {
    return name.stream()
        .map(Copies::folded)
        .map(
            text ->
                NUMBER.matcher(text.replace(',', '.')).matches()
                    ? new BigDecimal(text.replace(',', '.')).stripTrailingZeros().toPlainString()
                    : text)
        .toList();
  }

  private static double label(Row row, String file) {
    String field = require(row, LABEL, file);
    double label = row.number(field);
    if (label < 0 || label > 1) {
      throw Refusal.invalid(
          file,
          row.line(),
          "the label "
              + Problem.quote(row.trimmed(field))
              + " is not from 0 to 1. Give 1 for right, 0 for wrong, or a share in between.");
    }
    return label;
  }

  /** A row's own spelling of a column's name. */
  public static String field(Row row, String column) {
    return row.fields().stream()
        .filter(own -> Row.folded(own).equals(Row.folded(column)))
        .findFirst()
        .orElse(column);
  }

  private static String require(Row row, String column, String file) {
    String field = field(row, column);
    if (row.text(field) == null) {
      throw Refusal.invalid(
          file,
          row.line(),
          "there is no column "
              + Problem.quote(column)
              + ". "
              + Suggestions.forWord(column, row.fields()));
    }
    return field;
  }
}
