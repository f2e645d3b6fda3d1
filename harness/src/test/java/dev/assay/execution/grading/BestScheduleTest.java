package dev.assay.execution.grading;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BestScheduleTest {
  private static double total(NavigableMap<Integer, double[]> marks, List<Integer> turns) {
    return IntStream.range(0, marks.get(0).length)
        .mapToDouble(
            turn ->
                marks
                    .get(
                        turns.stream()
                            .filter(reset -> reset <= turn)
                            .max(Integer::compare)
                            .orElse(0))[turn])
        .sum();
  }

  @Property(seed = "1", tries = 200)
  void equalsAnExhaustiveSearch(@ForAll long seed) {
    Random random = new Random(seed);
    int horizon = 2 + random.nextInt(6);
    int most = 1 + random.nextInt(3);
    NavigableMap<Integer, double[]> marks = new TreeMap<>();
    IntStream.range(0, horizon)
        .forEach(reset -> marks.put(reset, random.ints(horizon, 0, 2).asDoubleStream().toArray()));
    List<Integer> best =
        IntStream.range(0, 1 << (horizon - 1))
            .mapToObj(
                set ->
                    IntStream.range(1, horizon)
                        .filter(turn -> ((set >> (turn - 1)) & 1) == 1)
                        .boxed()
                        .toList())
            .filter(turns -> turns.size() <= most)
            .min(
                Comparator.comparingDouble((List<Integer> turns) -> -total(marks, turns))
                    .thenComparing(List::size))
            .orElseThrow();

    List<Integer> found = BestSchedule.of(marks, most);

    assertThat(total(marks, found)).isEqualTo(total(marks, best));
    assertThat(found).hasSameSizeAs(best).isSorted();
  }
}
