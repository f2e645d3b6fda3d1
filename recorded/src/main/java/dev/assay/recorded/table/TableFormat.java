package dev.assay.recorded.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.file.Glob;
import dev.assay.io.file.Gzip;
import dev.assay.io.json.Json;
import dev.assay.outcome.TaskInfo;
import dev.assay.outcome.Trace;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.problem.Suggestions;
import dev.assay.recorded.spi.LogFormat;
import dev.assay.recorded.spi.Observation;
import dev.assay.signal.spi.Reading;
import dev.assay.study.Columns;
import dev.assay.study.RecordedFile;
import dev.assay.table.Row;
import dev.assay.table.Table;
import dev.assay.table.TableOptions;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Reads recorded outcomes from a table that has a row for each turn or trajectory. The table may be
 * CSV, TSV, a workbook, JSON Lines or a JSON array.
 */
public final class TableFormat implements LogFormat {
  private static final int LAST_TURN = 1_000_000;
  private static final int MOST_COLUMNS_OFFERED = 1000;

  @Override
  public String name() {
    return "table";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Collection<String> read(InputStream in, Reading reading, Sink sink) throws IOException {
    boolean records = mayBeOneRecord(reading.file(), reading.name());
    try (Table table =
        records
            ? Table.ofRecords(in, reading.name())
            : Table.open(in, reading.name(), options(reading))) {
      Set<String> offered = new TreeSet<>();
      boolean fixed = !table.header().isEmpty();
      Header header = fixed ? new Header(reading, table.header(), table.headerLine()) : null;
      Header counted = null;
      for (Row row = table.next(); row != null; row = table.next()) {
        if (header == null || (!fixed && !header.fits(row))) {
          header = new Header(reading, row.fields(), row.line());
        }
        if (!header.equals(counted) && offered.size() < MOST_COLUMNS_OFFERED) {
          offered.addAll(header.offered(row));
          counted = fixed ? header : null;
        }
        try {
          emit(row, header, reading, sink);
        } catch (Refusal refusal) {
          refusal.problems().forEach(sink::reject);
        }
      }
      if (offered.isEmpty()) {
        throw Refusal.invalid(
            reading.name(),
            table.headerLine(),
            "the table has no rows. Give a row for each turn or trajectory.");
      }
      if (records && Glob.in(reading.file().file()).isPresent()) {
        // One trajectory may lack a field, so the caller looks for it in all the files together.
        return offered;
      }
      Map<String, String> unseen = new TreeMap<>(reading.file().columns());
      unseen.keySet().removeAll(offered);
      for (String column : unseen.values()) {
        sink.reject(
            Problem.invalid(
                reading.name(),
                table.headerLine(),
                "'columns' names "
                    + Problem.quote(column)
                    + ", which the file does not have. "
                    + Suggestions.forWord(column, requireNonNull(header).names())));
      }
      return offered;
    }
  }

  /** Whether a file that holds one JSON object is one trajectory, and not a wrapper of rows. */
  public static boolean mayBeOneRecord(RecordedFile entry, String name) {
    return Gzip.plainName(name).toLowerCase(Locale.ROOT).endsWith(".json")
        && entry.settings().tree().isEmpty()
        && (entry.format().equals("messages")
            || (entry.format().equals("table") && Glob.in(entry.file()).isPresent()));
  }

  private static TableOptions options(Reading reading) {
    List<String> expected =
        Stream.concat(Stream.of(Columns.TASK, Columns.ARM), reading.measures().stream())
            .map(ours -> reading.file().columns().getOrDefault(ours, ours))
            .toList();
    // A signal searches its texts, so there a wrong code page would change a figure.
    return TableOptions.of(reading.file().settings().tree(), expected, reading.texts().isEmpty());
  }

  private static void emit(Row row, Header header, Reading reading, Sink sink) {
    String arm = reading.file().arm();
    if (arm == null) {
      arm = required(row, header, Columns.ARM, reading);
    }
    if (!reading.arms().contains(arm)) {
      refuseMisspeltArm(arm, row, reading);
      sink.skip(arm);
      return;
    }
    Map<String, String> labels = new HashMap<>();
    reading.labels().forEach(label -> labels.put(label, header.text(row, label)));
    String cluster = header.text(row, Columns.CLUSTER);
    TaskInfo task =
        new TaskInfo(
            header.text(row, Columns.FAMILY),
            required(row, header, Columns.TASK, reading),
            cluster.isEmpty() ? null : cluster,
            labels);
    String error = header.text(row, Columns.ERROR);
    double[] measures = new double[reading.measures().size()];
    Arrays.setAll(measures, i -> header.number(row, reading.measures().get(i)));
    Map<String, String> texts = new HashMap<>();
    for (String name : reading.texts()) {
      String text = header.raw(row, name);
      if (text != null) {
        texts.put(
            name,
            name.equals(Columns.TOOL_NAMES)
                ? ToolNames.inCell(text, reading.name(), row.line())
                : text);
      }
    }
    if (sink.showsRecords()) {
      ObjectNode record = Json.object();
      row.fields().forEach(field -> record.put(field, row.text(field)));
      sink.show(record);
    }
    sink.accept(
        new Observation(
            row.line(),
            task,
            header.text(row, Columns.TASK_CONTENT),
            arm,
            header.text(row, Columns.MODEL),
            header.text(row, Columns.TRIAL),
            turn(row, header, reading),
            Observation.errorIn(error),
            measures,
            texts));
  }

  /**
   * Refuses an arm that nearly matches a listed one, such as "Plain" for "plain". Skipping it would
   * lose a row that its author meant to count.
   */
  private static void refuseMisspeltArm(String arm, Row row, Reading reading) {
    String bare = Normalizer.normalize(arm, Normalizer.Form.NFKC).replaceFirst("\\.$", "");
    for (String listed : reading.arms()) {
      if (listed.equalsIgnoreCase(bare)) {
        throw Refusal.invalid(
            reading.name(),
            row.line(),
            "the arm "
                + Problem.quote(arm)
                + " is nearly the spec's "
                + Problem.quote(listed)
                + ". Spell them alike or, if it is another arm, list it too.");
      }
    }
  }

  private static int turn(Row row, Header header, Reading reading) {
    double turn = header.number(row, Columns.TURN);
    if (Double.isNaN(turn)) {
      return Trace.WHOLE;
    }
    if (turn < 0 || turn > LAST_TURN || turn != Math.rint(turn)) {
      throw Refusal.invalid(
          reading.name(),
          row.line(),
          "the turn is "
              + Problem.quote(header.text(row, Columns.TURN))
              + ". Give a whole number, up to "
              + LAST_TURN
              + ".");
    }
    return (int) turn;
  }

  private static String required(Row row, Header header, String column, Reading reading) {
    String text = header.text(row, column);
    if (text.isEmpty()) {
      throw Refusal.invalid(
          reading.name(),
          row.line(),
          "this row has no " + column + ". Fill it in, or remove the row.");
    }
    return text;
  }
}
