package dev.assay.execution.grading;

import static java.util.Objects.requireNonNull;

import dev.assay.study.estimate.Estimate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses the turns to reset after, from continuations that each reset once. If what follows a
 * reset depends only on its turn, any schedule's marks can be pieced together from theirs.
 */
final class BestSchedule {
  /** Each turn's mark, by the turn after which the continuation resets; under 0, with no reset. */
  private final NavigableMap<Integer, double[]> marks;

  private final Map<List<Integer>, Plan> known = new HashMap<>();

  private record Plan(double total, List<Integer> turns) {}

  private BestSchedule(NavigableMap<Integer, double[]> marks) {
    this.marks = marks;
  }

  /** The schedule with the highest sum of marks, and among those the one with the fewest resets. */
  static List<Integer> of(NavigableMap<Integer, double[]> marks, int most) {
    return new BestSchedule(marks).after(0, Math.min(most, marks.size())).turns;
  }

  /** The best way on from a reset after one turn, with so many more allowed. */
  private Plan after(int reset, int left) {
    Plan best = known.get(List.of(reset, left));
    if (best != null) {
      return best;
    }
    double[] own = requireNonNull(marks.get(reset));
    best = new Plan(sum(own, reset, own.length), List.of());
    for (int next : left == 0 ? Set.<Integer>of() : marks.tailMap(reset, false).keySet()) {
      Plan rest = after(next, left - 1);
      double gain = sum(own, reset, next) + rest.total - best.total;
      if (gain > Estimate.TOLERANCE
          || (gain > -Estimate.TOLERANCE && rest.turns.size() + 1 < best.turns.size())) {
        best =
            new Plan(
                best.total + gain, Stream.concat(Stream.of(next), rest.turns.stream()).toList());
      }
    }
    known.put(List.of(reset, left), best);
    return best;
  }

  private static double sum(double[] marks, int from, int to) {
    return Arrays.stream(marks, from, to)
        .filter(mark -> !Double.isNaN(mark))
        .reduce(0, Double::sum);
  }
}
