package dev.assay.analysis.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.file.AtomicOutput;
import dev.assay.io.json.Json;
import dev.assay.run.RunStore;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Writes and reads a CSV file in the run folder as a list of records. The record type must be flat
 * and public, and each of its components is a column.
 */
public record RecordCsv<T extends Record>(String path, Class<T> type) {
  public void write(RunStore store, List<T> rows) throws IOException {
    List<RecordComponent> columns = List.of(type.getRecordComponents());
    try (AtomicOutput table = store.create(path)) {
      table.write(Csv.record(columns.stream().map(RecordCsv::header).toList()).getBytes(UTF_8));
      for (T row : rows) {
        table.write(
            Csv.record(columns.stream().map(column -> cell(column, row)).toList()).getBytes(UTF_8));
      }
      table.commit();
    }
  }

  /** The file's text, if the run has it. */
  public Optional<String> text(RunStore store) throws IOException {
    return store.exists(path)
        ? Optional.of(new String(store.bytes(path), UTF_8))
        : Optional.empty();
  }

  /** A run that has no such file has no rows. */
  public List<T> read(RunStore store) throws IOException {
    return parse(text(store).orElse(""), store.shown(path));
  }

  /** Reads by column name. An error names the source. */
  public List<T> parse(String text, String source) throws IOException {
    List<RecordComponent> columns = List.of(type.getRecordComponents());
    try (CSVParser records =
        CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(text))) {
      List<T> rows = new ArrayList<>();
      for (CSVRecord record : records) {
        ObjectNode row = Json.object();
        for (RecordComponent column : columns) {
          String cell = Csv.unescapeFormula(record.get(header(column)));
          if (!cell.isEmpty() || column.getType() == String.class) {
            row.put(header(column), cell);
          }
        }
        rows.add(Json.bind(row, type));
      }
      return rows;
    } catch (IllegalArgumentException | UncheckedIOException e) {
      throw new IOException(source + " is not as Assay wrote it", e);
    }
  }

  private static String header(RecordComponent column) {
    return SnakeCaseStrategy.INSTANCE.translate(column.getName());
  }

  private static String cell(RecordComponent column, Record row) {
    try {
      Object value = column.getAccessor().invoke(row);
      return value instanceof BigDecimal figure
          ? figure.toPlainString()
          : value instanceof Enum<?> ? Json.tree(value).asText() : Objects.toString(value, "");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
