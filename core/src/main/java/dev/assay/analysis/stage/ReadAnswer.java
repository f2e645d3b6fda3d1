package dev.assay.analysis.stage;

import dev.assay.outcome.Cell;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a grader read as the answer of one reply. A run whose graders do not say what they
 * read has none of these files.
 *
 * @param answer absent when the reply gives no answer, or several
 */
public record ReadAnswer(
    String task, Cell cell, String trial, int turn, @Nullable String answer, boolean correct) {
  private static final String COUNTS = Stage.SCORES.file("unreadable.jsonl");

  /** Counts a cell's replies, and those among them with no readable answer. */
  public record Count(Cell cell, long replies, long unreadable) {
    public Count plus(Count other) {
      return new Count(cell, replies + other.replies, unreadable + other.unreadable);
    }
  }

  /** This reply alone, as a count. */
  public Count count() {
    return new Count(cell, 1, answer == null ? 1 : 0);
  }

  public static void write(RunStore store, int batch, List<ReadAnswer> answers) throws IOException {
    if (!answers.isEmpty()) {
      store.writeLines(file(batch), answers);
      store.writeLines(part(batch), sum(answers.stream().map(ReadAnswer::count).toList()));
    }
  }

  public static void forEach(RunStore store, int batches, Consumer<ReadAnswer> action)
      throws IOException {
    for (int batch = 0; batch < batches; batch++) {
      read(store, batch).forEach(action);
    }
  }

  public static List<ReadAnswer> read(RunStore store, int batch) throws IOException {
    return store.exists(file(batch)) ? store.lines(file(batch), ReadAnswer.class) : List.of();
  }

  static void writeCounts(RunStore store, int batches) throws IOException {
    List<Count> counts = new ArrayList<>();
    for (int batch = 0; batch < batches; batch++) {
      if (store.exists(part(batch))) {
        counts.addAll(store.lines(part(batch), Count.class));
      }
    }
    if (!counts.isEmpty()) {
      store.writeLines(COUNTS, sum(counts));
    }
  }

  /** Whether any reply of the run has no readable answer. */
  public static boolean anyUnreadable(RunStore store) throws IOException {
    return store.exists(COUNTS)
        && store.lines(COUNTS, Count.class).stream().anyMatch(count -> count.unreadable > 0);
  }

  private static Collection<Count> sum(List<Count> counts) {
    Map<Cell, Count> sums = new HashMap<>();
    counts.forEach(count -> sums.merge(count.cell, count, Count::plus));
    return new TreeMap<>(sums).values();
  }

  private static String part(int batch) {
    return RunFolder.PARTS + "/unreadable-" + batch + ".jsonl";
  }

  private static String file(int batch) {
    return Stage.SCORES.part("answers", batch);
  }
}
