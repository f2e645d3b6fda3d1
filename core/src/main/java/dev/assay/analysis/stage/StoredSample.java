package dev.assay.analysis.stage;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.Sample;
import dev.assay.io.digest.Sha256;
import dev.assay.io.file.AtomicOutput;
import dev.assay.io.json.Json;
import dev.assay.run.Run;
import dev.assay.run.Stage;
import dev.assay.study.Prereg;
import dev.assay.study.estimate.Estimate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code 3-scores/samples.jsonl}: the per-task values behind one row. Except in attempts
 * of release 0.1.0, a line leaves out the tasks and columns that an earlier line has.
 *
 * @param sameTasksAs the line, from 0, that has this row's tasks and clusters; absent if this does
 * @param terms for each term, the number of its column among all the file's, from 0; absent if the
 *     line has a column for each
 */
record StoredSample(
    String hypothesis,
    String stratum,
    List<String> tasks,
    List<String> clusters,
    List<Column> columns,
    int missingTasks,
    @Nullable Integer sameTasksAs,
    @Nullable List<Integer> terms) {
  private static final String FILE = Stage.SCORES.file("samples.jsonl");

  /** The sample of a line that leaves nothing out. */
  Sample whole(Estimate estimate) {
    return new Sample(estimate, tasks, clusters, columns, missingTasks);
  }

  static List<Sample> read(Run run) throws IOException {
    Decoder decoder = new Decoder(run.prereg());
    run.store().forEach(FILE, StoredSample.class, decoder::add);
    return decoder.samples;
  }

  /** Stores whole samples as they come, and returns what {@link #read} would. */
  static List<Sample> write(
      Run run, List<PlannedRow> rows, Function<PlannedRow, StoredSample> whole) throws IOException {
    Encoder encoder = new Encoder();
    Decoder decoder = new Decoder(run.prereg());
    try (AtomicOutput out = run.store().create(FILE)) {
      for (int line = 0; line < rows.size(); line++) {
        StoredSample sample = whole.apply(rows.get(line));
        StoredSample stored = run.attempt().isStrict() ? encoder.shorten(sample, line) : sample;
        out.writeLine(stored);
        decoder.add(stored);
      }
      out.commit();
    }
    return decoder.samples;
  }

  /** Replaces what earlier lines hold with references to it. It knows them by their digests. */
  private static final class Encoder {
    private final Map<String, Integer> lines = new HashMap<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    StoredSample shorten(StoredSample whole, int line) {
      Integer earlier = lines.putIfAbsent(digest(List.of(whole.tasks, whole.clusters)), line);
      List<Column> added = new ArrayList<>();
      List<Integer> terms = new ArrayList<>();
      for (Column column : whole.columns) {
        int next = numbers.size();
        Integer known = numbers.putIfAbsent(digest(column), next);
        terms.add(known == null ? next : known);
        if (known == null) {
          added.add(column);
        }
      }
      return new StoredSample(
          whole.hypothesis,
          whole.stratum,
          earlier == null ? whole.tasks : List.of(),
          earlier == null ? whole.clusters : List.of(),
          added,
          whole.missingTasks,
          earlier,
          terms);
    }

    private static String digest(Object value) {
      return Sha256.of(Json.bytes(value));
    }
  }

  /** Makes samples of lines. What the file holds once is also in memory once. */
  private static final class Decoder {
    private final Map<String, Estimate> estimates = new HashMap<>();
    private final List<Column> columns = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();

    Decoder(Prereg prereg) {
      prereg.hypotheses().stream()
          .filter(hypothesis -> hypothesis.estimate() != null)
          .forEach(hypothesis -> estimates.put(hypothesis.id(), hypothesis.parsed()));
    }

    void add(StoredSample line) {
      line.columns.forEach(column -> columns.add(column.compact()));
      Sample earlier = line.sameTasksAs == null ? null : samples.get(line.sameTasksAs);
      samples.add(
          new Sample(
              requireNonNull(estimates.get(line.hypothesis)),
              earlier == null ? line.tasks : earlier.tasks(),
              earlier == null ? line.clusters : earlier.clusters(),
              line.terms == null
                  ? columns.subList(columns.size() - line.columns.size(), columns.size())
                  : line.terms.stream().map(columns::get).toList(),
              line.missingTasks));
    }
  }
}
