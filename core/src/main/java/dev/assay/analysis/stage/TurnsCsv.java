package dev.assay.analysis.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.analysis.row.Csv;
import dev.assay.io.file.AtomicOutput;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskInfo;
import dev.assay.outcome.Trace;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import dev.assay.study.Columns;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Writes {@code 3-scores/turns.csv}, which has a row for each turn. A recorded study can read that
 * file as its input.
 */
public final class TurnsCsv {
  static final String FILE = Stage.SCORES.file("turns.csv");

  private TurnsCsv() {}

  static void writePart(RunStore store, Layout layout, int batch, List<Trace> traces)
      throws IOException {
    List<String> dimensions = layout.dimensions();
    try (AtomicOutput part = store.create(part(batch))) {
      for (Trace trace : traces) {
        part.write(rows(layout, dimensions, trace).getBytes(UTF_8));
      }
      part.commit();
    }
  }

  /** Streams the parts into one file. */
  static void join(RunStore store, Layout layout) throws IOException {
    try (AtomicOutput table = store.create(FILE)) {
      table.write(
          Csv.record(
                  Stream.of(Columns.IDENTITY, layout.dimensions(), layout.measures())
                      .flatMap(List::stream)
                      .toList())
              .getBytes(UTF_8));
      for (int batch = 0; batch < layout.batches(); batch++) {
        try (InputStream part = store.open(part(batch))) {
          part.transferTo(table);
        }
      }
      table.commit();
    }
  }

  /**
   * Passes on the task's key and the cell of each turn that has something other than 0 in a column.
   */
  public static void forEachWith(
      RunStore store, Layout layout, String column, BiConsumer<String, Cell> action)
      throws IOException {
    try (CSVParser table =
        CSVFormat.RFC4180
            .builder()
            .setHeader()
            .get()
            .parse(new InputStreamReader(store.open(FILE), UTF_8))) {
      for (CSVRecord turn : table) {
        if (!turn.get(column).isEmpty() && !turn.get(column).equals("0")) {
          UnaryOperator<String> text = name -> Csv.unescapeFormula(turn.get(name));
          layout.cells().stream()
              .map(Layout.Source::cell)
              .filter(
                  cell ->
                      cell.arm().equals(text.apply(Columns.ARM))
                          && cell.coordinates().entrySet().stream()
                              .allMatch(at -> at.getValue().equals(text.apply(at.getKey()))))
              .forEach(
                  cell ->
                      action.accept(
                          new TaskInfo(
                                  text.apply(Columns.FAMILY),
                                  text.apply(Columns.TASK),
                                  null,
                                  Map.of())
                              .key(),
                          cell));
        }
      }
    }
  }

  private static String rows(Layout layout, List<String> dimensions, Trace trace) {
    TaskInfo task = trace.task();
    String before =
        cells(
            Stream.of(
                trace.cell().model(), task.family(), task.id(), trace.cell().arm(), trace.trial()));
    String after =
        cells(
            Stream.concat(
                Stream.of(task.value(Columns.CLUSTER), requireNonNullElse(trace.error(), "")),
                dimensions.stream()
                    .map(name -> trace.cell().coordinates().getOrDefault(name, task.value(name)))));
    StringBuilder rows = new StringBuilder();
    double[][] columns =
        layout.measures().stream().map(trace.measures()::get).toArray(double[][]::new);
    for (int i = 0; i < trace.turns().length; i++) {
      rows.append(before)
          .append(',')
          .append(Csv.number(trace.value(Columns.TURN, i)))
          .append(',')
          .append(after);
      for (double[] column : columns) {
        Csv.append(rows.append(','), column == null ? Double.NaN : column[i]);
      }
      rows.append('\n');
    }
    return rows.toString();
  }

  private static String cells(Stream<String> texts) {
    return texts.map(Csv::cell).collect(Collectors.joining(","));
  }

  private static String part(int batch) {
    return RunFolder.PARTS + "/turns-" + batch + ".csv";
  }
}
