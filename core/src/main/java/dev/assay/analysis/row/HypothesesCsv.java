package dev.assay.analysis.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.ledger.Attempt;
import dev.assay.run.RunStore;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Writes and reads hypotheses.csv. */
public final class HypothesesCsv {
  private HypothesesCsv() {}

  /**
   * An attempt of release 0.1.0 keeps that release's columns, and so gives the same bytes as then.
   */
  public static String text(Attempt attempt, List<Line> lines) {
    Set<Field> fields =
        attempt.isStrict()
            ? EnumSet.allOf(Field.class)
            : EnumSet.range(Field.STUDY, Field.LOCK_SHA256);
    StringBuilder text = new StringBuilder(Csv.record(fields.stream().map(Field::header).toList()));
    lines.forEach(line -> text.append(Csv.record(fields.stream().map(line::get).toList())));
    return text.toString();
  }

  /** Reads by column name, so that columns of a later release do no harm. */
  public static List<Line> read(RunStore store, String path) throws IOException {
    return parse(new String(store.bytes(path), UTF_8));
  }

  public static List<Line> parse(String text) {
    CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
    try (CSVParser records = format.parse(new StringReader(text))) {
      List<Line> lines = new ArrayList<>();
      for (CSVRecord record : records) {
        Map<Field, String> fields = new EnumMap<>(Field.class);
        Stream.of(Field.values())
            .filter(field -> record.isSet(field.header()))
            .forEach(field -> fields.put(field, Csv.unescapeFormula(record.get(field.header()))));
        lines.add(new Line(fields));
      }
      return lines;
    } catch (IOException | UncheckedIOException e) {
      throw new IllegalArgumentException("hypotheses.csv is not valid CSV", e);
    }
  }
}
