package dev.assay.recorded;

import static java.util.Objects.requireNonNull;

import dev.assay.io.file.AtomicOutput;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Trace;
import dev.assay.recorded.spi.Observation;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Distributes rows among batch files by task, so that a table in any order and of any size can be
 * scored a batch at a time. Consecutive rows of one trajectory are stored as one fragment of its
 * trace.
 */
final class Shards implements Closeable {
  private final List<String> measures;
  private final List<AtomicOutput> files = new ArrayList<>();
  private final List<Observation> pending = new ArrayList<>();
  private @Nullable Cell cell;

  Shards(RunStore store, List<String> measures, int batches) throws IOException {
    this.measures = measures;
    for (int batch = 0; batch < batches; batch++) {
      files.add(store.create(file(batch)));
    }
  }

  /** Reads a batch back, with each trajectory's fragments joined in the order of their turns. */
  static List<Trace> read(RunStore store, int batch) throws IOException {
    SortedMap<Trace, List<Trace>> fragments = new TreeMap<>(Trace.ORDER);
    store.forEach(
        file(batch),
        Trace.class,
        fragment -> fragments.computeIfAbsent(fragment, key -> new ArrayList<>()).add(fragment));
    return fragments.values().stream().map(Shards::join).toList();
  }

  static int batchOf(String task, int batches) {
    return Math.floorMod(task.hashCode(), batches);
  }

  void add(Observation row, Cell of) {
    if (!pending.isEmpty() && !(of.equals(cell) && sameTrajectory(pending.get(0), row))) {
      flush();
    }
    cell = of;
    pending.add(row);
  }

  void commit() throws IOException {
    flush();
    for (AtomicOutput file : files) {
      file.commit();
    }
  }

  @Override
  public void close() throws IOException {
    for (AtomicOutput file : files) {
      file.close();
    }
  }

  /** The reader refuses a task whose labels differ between rows, so they are not compared here. */
  private static boolean sameTrajectory(Observation a, Observation b) {
    return a.task().id().equals(b.task().id())
        && a.task().family().equals(b.task().family())
        && a.trial().equals(b.trial());
  }

  private void flush() {
    if (pending.isEmpty()) {
      return;
    }
    Observation first = pending.get(0);
    Map<String, double[]> values = new TreeMap<>();
    for (int m = 0; m < measures.size(); m++) {
      int position = m;
      double[] column = pending.stream().mapToDouble(row -> row.measures()[position]).toArray();
      if (!Arrays.stream(column).allMatch(Double::isNaN)) {
        values.put(measures.get(m), column);
      }
    }
    Trace fragment =
        new Trace(
            first.task(),
            requireNonNull(cell),
            first.trial(),
            least(pending.stream().map(Observation::error)),
            pending.stream().mapToInt(Observation::turn).toArray(),
            values,
            texts(
                pending.stream().flatMap(row -> row.texts().keySet().stream()),
                pending,
                (row, name) -> row.texts().get(name)),
            pending.stream().flatMap(row -> row.whole().stream()).distinct().sorted().toList());
    pending.clear();
    try {
      files.get(batchOf(first.task().key(), files.size())).writeLine(fragment);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Trace join(List<Trace> fragments) {
    record Turn(Trace fragment, int index) {
      int number() {
        return fragment.turns()[index];
      }
    }
    List<Turn> turns =
        fragments.stream()
            .flatMap(
                fragment ->
                    IntStream.range(0, fragment.turns().length)
                        .mapToObj(i -> new Turn(fragment, i)))
            .sorted(Comparator.comparingInt(Turn::number))
            .toList();
    Map<String, double[]> values = new TreeMap<>();
    fragments.stream()
        .flatMap(fragment -> fragment.measures().keySet().stream())
        .distinct()
        .forEach(
            measure ->
                values.put(
                    measure,
                    turns.stream()
                        .mapToDouble(turn -> turn.fragment().value(measure, turn.index()))
                        .toArray()));
    Trace first = fragments.get(0);
    return new Trace(
        first.task(),
        first.cell(),
        first.trial(),
        least(fragments.stream().map(Trace::error)),
        turns.stream().mapToInt(Turn::number).toArray(),
        values,
        texts(
            fragments.stream().flatMap(fragment -> fragment.texts().keySet().stream()),
            turns,
            (turn, name) -> turn.fragment().text(name, turn.index())),
        fragments.stream()
            .flatMap(fragment -> fragment.whole().stream())
            .distinct()
            .sorted()
            .toList());
  }

  private static <T> Map<String, List<@Nullable String>> texts(
      Stream<String> names, List<T> turns, BiFunction<T, String, @Nullable String> text) {
    Map<String, List<@Nullable String>> texts = new TreeMap<>();
    names
        .distinct()
        .forEach(
            name ->
                texts.put(
                    name,
                    turns.stream().<@Nullable String>map(turn -> text.apply(turn, name)).toList()));
    return texts;
  }

  /** Picks the error that sorts first, so that the choice does not depend on the order of rows. */
  private static @Nullable String least(Stream<@Nullable String> errors) {
    return errors.filter(Objects::nonNull).min(Comparator.naturalOrder()).orElse(null);
  }

  private static String file(int batch) {
    return Stage.ARMS.part("recorded", batch);
  }
}
