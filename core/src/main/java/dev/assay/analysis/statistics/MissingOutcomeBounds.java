package dev.assay.analysis.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * Fills in a sample's missing outcomes so as to make its estimate lowest, and then highest. The two
 * results show whether missing data could change a verdict.
 */
public final class MissingOutcomeBounds {
  private MissingOutcomeBounds() {}

  /** Whether an outcome is missing that could have been anything. */
  public static boolean unbounded(Sample sample) {
    return sample.columns().stream()
        .flatMap(column -> Stream.of(column.worst(), column.best()))
        .anyMatch(values -> !Arrays.stream(values).allMatch(Double::isFinite));
  }

  /**
   * The completed samples with the lowest and the highest estimate; none when nothing is missing or
   * when the missing outcomes are {@link #unbounded}.
   */
  public static List<Sample> of(Sample sample) {
    if (sample.columns().stream().allMatch(Column::isComplete) || unbounded(sample)) {
      return List.of();
    }
    double[] worst = new Units(filled(sample, term -> false)).means();
    double[] best = new Units(filled(sample, term -> true)).means();
    double[] middle = new double[worst.length];
    Arrays.setAll(middle, term -> (worst[term] + best[term]) / 2);
    BitSet rising = new BitSet();
    for (int term = 0; term < middle.length; term++) {
      double[] point = middle.clone();
      point[term] = best[term];
      rising.set(term, sample.estimate().evaluate(point) >= sample.estimate().evaluate(middle));
    }
    return List.of(filled(sample, term -> !rising.get(term)), filled(sample, rising::get));
  }

  private static Sample filled(Sample sample, IntPredicate takesBest) {
    List<Column> columns = new ArrayList<>();
    for (Column column : sample.columns()) {
      columns.add(column.filled(takesBest.test(columns.size())));
    }
    return new Sample(sample.estimate(), sample.tasks(), sample.clusters(), columns, 0);
  }
}
