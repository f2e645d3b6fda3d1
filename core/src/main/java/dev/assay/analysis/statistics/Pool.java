package dev.assay.analysis.statistics;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes a {@link Column} a ratio of sums over the tasks, whose values are then the numerators.
 *
 * @param denominators each task's
 * @param scores every trajectory that is not missing, if the term ranks them or shows its base
 *     rate; otherwise none
 */
public record Pool(Kind kind, double[] denominators, List<Scored> scores) {
  /** What is pooled. */
  public enum Kind {
    /** Each trajectory adds 0 or 1 to the denominator, and no more to the numerator. */
    PROPORTION,
    /** As a proportion, but a hit counts twice in both. */
    F1,
    /** A mean of values that have no range. */
    MEAN,
    /**
     * Average precision, whose denominator is the positives and whose numerator is no plain sum.
     */
    RANKING;

    /** The most that one trajectory adds to the numerator. */
    double most() {
      return this == MEAN ? Double.POSITIVE_INFINITY : this == F1 ? 2 : 1;
    }
  }

  /** One trajectory, and the position of its task in the column. */
  public record Scored(int task, double score, boolean positive) {}

  /**
   * The pool if every missing trajectory were a hit, or else if none were. In a ranking they come
   * first, where they count for most.
   */
  Pool filled(int[] missing, boolean best) {
    double each = best ? kind.most() : kind == Kind.RANKING ? 0 : 1;
    double[] more = denominators.clone();
    List<Scored> all = new ArrayList<>(scores);
    for (int task = 0; task < more.length; task++) {
      for (int i = 0; i < missing[task]; i++) {
        more[task] += each;
        if (kind == Kind.RANKING) {
          all.add(new Scored(task, Double.POSITIVE_INFINITY, best));
        }
      }
    }
    return new Pool(kind, more, all);
  }

  /** Only the tasks at these positions, which rise. */
  Pool only(int[] tasks) {
    Map<Integer, List<Integer>> positions =
        scores.isEmpty()
            ? Map.of()
            : IntStream.range(0, tasks.length)
                .boxed()
                .collect(Collectors.groupingBy(position -> tasks[position]));
    List<Scored> kept = new ArrayList<>();
    for (Scored scored : scores) {
      positions
          .getOrDefault(scored.task(), List.of())
          .forEach(position -> kept.add(new Scored(position, scored.score(), scored.positive())));
    }
    return new Pool(kind, Column.pick(denominators, tasks), kept);
  }
}
