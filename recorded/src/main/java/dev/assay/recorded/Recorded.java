package dev.assay.recorded;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.analysis.stage.HypothesisTable;
import dev.assay.analysis.stage.Scores;
import dev.assay.io.yaml.Document;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.Trace;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.recorded.spi.LogFormat;
import dev.assay.run.Run;
import dev.assay.signal.Signals;
import dev.assay.spi.Inputs;
import dev.assay.study.Columns;
import dev.assay.study.Metric;
import dev.assay.study.Prereg;
import dev.assay.study.RecordedFile;
import dev.assay.study.Spec;
import dev.assay.study.schema.Components;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Checks, imports and scores a study's recorded files. Importing them takes the place of the two
 * stages that generate tasks and run arms.
 */
public final class Recorded {
  private static final long BYTES_PER_BATCH = 4L << 20;
  private static final int MOST_BATCHES = 512;

  private Recorded() {}

  static LogFormat format(RecordedFile file) {
    return Components.get(LogFormat.class, LogFormat.KIND, file.format(), file.settings());
  }

  /** The files that a pilot reads, or those that the real run does. */
  public static List<RecordedFile> files(Spec spec, boolean pilot) {
    return spec.recorded().stream().filter(file -> file.pilot() == pilot).toList();
  }

  /**
   * Checks every row of some files, and writes nothing.
   *
   * @throws Refusal with the first faults found
   */
  public static TaskIndex survey(Spec spec, Prereg prereg, List<RecordedFile> files, Inputs inputs)
      throws IOException {
    return new RecordedReader(spec, prereg, (row, cell) -> {}).read(files, inputs, 1);
  }

  /** The earliest date that each of the real run's files gives itself, where it gives any. */
  public static Map<String, Instant> ownDates(Spec spec, Prereg prereg, Inputs inputs)
      throws IOException {
    RecordedReader reader = new RecordedReader(spec, prereg, (row, cell) -> {});
    reader.read(
        files(spec, false).stream().filter(file -> format(file).hasDates()).toList(), inputs, 1);
    return reader.dates();
  }

  /** Settings in {@code columns} that nothing would read. */
  public static List<Finding> unusedColumns(Spec spec, Prereg prereg) {
    Set<String> known = new TreeSet<>(Columns.IDENTITY);
    known.addAll(prereg.usedLabels());
    known.addAll(spec.sweptNames());
    known.addAll(Signals.texts(spec, prereg));
    spec.signals().keySet().forEach(name -> known.addAll(Signals.named(spec, name).measures()));
    known.addAll(List.of(Columns.GRADED, Columns.TASK_CONTENT));
    Stream.concat(Metric.BUILT_IN.values().stream(), prereg.metrics().values().stream())
        .forEach(metric -> known.addAll(metric.measures()));
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.recorded().size(); i++) {
      RecordedFile file = spec.recorded().get(i);
      Set<String> own = new TreeSet<>(known);
      own.addAll(format(file).ownColumns());
      findings.addAll(unused(file.columns(), own, "/spec/recorded/" + i + "/columns"));
      if (file.join() != null) {
        findings.addAll(
            unused(file.join().columns(), known, "/spec/recorded/" + i + "/join/columns"));
      }
    }
    return findings;
  }

  private static List<Finding> unused(Map<String, String> columns, Set<String> known, String at) {
    return columns.keySet().stream()
        .filter(ours -> !known.contains(ours))
        .map(
            ours ->
                Finding.invalid(
                    Document.child(at, ours),
                    "nothing reads a column "
                        + Problem.quote(ours)
                        + ". Write Assay's name first, then the file's. "
                        + Suggestions.forWord(ours, known)))
        .toList();
  }

  /** The paths of those files and of their joins, as the spec gives them. */
  public static List<String> paths(Spec spec, boolean pilot) {
    return files(spec, pilot).stream().flatMap(file -> file.paths().stream()).toList();
  }

  /** Writes the first two stages from the recorded files. */
  public static void read(Run run) throws IOException {
    List<RecordedFile> files = files(run.spec(), run.attempt().pilot());
    long bytes = 0;
    for (String path :
        files.stream().flatMap(file -> run.inputs().matching(file.file()).stream()).toList()) {
      try (InputStream in = run.inputs().content(path)) {
        bytes += in.transferTo(OutputStream.nullOutputStream());
      }
    }
    int batches = (int) Math.min(MOST_BATCHES, 1 + bytes / BYTES_PER_BATCH);
    try (Shards shards =
        new Shards(run.store(), RecordedReader.measures(run.spec(), run.prereg()), batches)) {
      TaskIndex taskIndex =
          new RecordedReader(run.spec(), run.prereg(), shards::add)
              .read(files, run.inputs(), batches);
      shards.commit();
      HypothesisTable.publish(run, taskIndex);
    }
    HypothesisTable.read(run).armsFinished();
  }

  /** Scores one batch. */
  public static void score(Run run, int batch) throws IOException {
    Scores.write(run, batch, Shards.read(run.store(), batch));
  }

  /**
   * A record of a log, as its format shows it, and the trajectory or turn that was read from it.
   */
  public record Shown(String task, Cell cell, String trial, int turn, JsonNode record) {}

  /** Reads the run's copies of the logs again, for their records. */
  public static void forEachRecord(Run run, Consumer<Shown> action) throws IOException {
    Deque<JsonNode> last = new ArrayDeque<>();
    new RecordedReader(
            run.spec(),
            run.prereg(),
            (row, cell) -> {
              if (!last.isEmpty()) {
                action.accept(
                    new Shown(row.task().key(), cell, row.trial(), row.turn(), last.remove()));
              }
            })
        .showing(
            record -> {
              last.clear();
              last.add(record);
            })
        .read(files(run.spec(), run.attempt().pilot()), run.inputs(), 1);
  }

  /** The stored traces of one task. */
  public static List<Trace> traces(Run run, String task) throws IOException {
    return Shards.read(run.store(), Shards.batchOf(task, Layout.read(run.store()).batches()))
        .stream()
        .filter(trace -> trace.task().key().equals(task))
        .toList();
  }
}
