package dev.assay.governance;

import dev.assay.governance.RowValidity.Doubt;
import dev.assay.outcome.MeasureRanges;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prediction;
import dev.assay.study.Prereg;
import dev.assay.study.SignalMetric;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Range;
import dev.assay.study.estimate.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Finds predictions that no outcome could refute, by searching for the lowest and highest values of
 * the estimate. {@link Estimate#range} alone is too wide for this, since it gives up on a count and
 * on a divisor that may be zero, and takes two spellings of one term to be independent.
 */
final class PredictionCheck {
  /** A hundredth of the last decimal that hypotheses.csv shows. */
  private static final double TOLERANCE = 1e-8;

  private static final String ADVICE = "Predict something that an outcome could refute.";
  private static final int STARTS = 16;
  private static final int SWEEPS = 2;

  /** Values to try, where a term's range allows: steps of 0.01 up to 1, and powers of ten. */
  private static final double[] TRIED =
      DoubleStream.concat(
              IntStream.rangeClosed(0, 100).mapToDouble(step -> step / 100.0),
              IntStream.of(-30, -9, -6, -3, 1, 2, 3, 4, 6, 9, 30, 60)
                  .mapToDouble(power -> StrictMath.pow(10, power)))
          .flatMap(value -> DoubleStream.of(value, -value))
          .toArray();

  private final Prereg prereg;
  private final MeasureRanges ranges;
  private final Map<List<Object>, Optional<Doubt>> known = new HashMap<>();

  PredictionCheck(Prereg prereg, MeasureRanges ranges) {
    this.prereg = prereg;
    this.ranges = ranges;
  }

  /**
   * Why a hypothesis cannot fail, if it cannot.
   *
   * @param cells for each term, anything that is equal when two terms read the same cells
   */
  Optional<Doubt> check(Hypothesis hypothesis, List<?> cells) {
    Prediction predict = hypothesis.predict();
    if (predict == null) {
      return Optional.empty();
    }
    Estimate estimate = hypothesis.parsed();
    List<List<Object>> meanings = new ArrayList<>();
    for (Term term : estimate.terms()) {
      String signal = term.signal();
      meanings.add(
          List.of(
              signal == null ? prereg.metric(term.metric()) : List.of(term.metric(), signal),
              cells.get(meanings.size()),
              Optional.ofNullable(term.quantile())));
    }
    List<Integer> same = meanings.stream().map(meanings::indexOf).toList();
    return known.computeIfAbsent(
        List.of(hypothesis.id(), same), key -> doubt(estimate, predict, reach(estimate, same)));
  }

  private static Optional<Doubt> doubt(Estimate estimate, Prediction predict, Range reach) {
    if (reach.low() > reach.high()) {
      // The estimate is never defined, which the statistics report.
      return Optional.empty();
    }
    if (reach.low() == reach.high()) {
      return Optional.of(
          new Doubt(
              true,
              "The estimate is the same whatever the outcomes, so the prediction tests nothing.",
              ADVICE));
    }
    if (reach.low() < predict.low() - TOLERANCE || reach.high() > predict.high() + TOLERANCE) {
      return Optional.empty();
    }
    // One metric above 0 says that something happens at all, and goes unsupported if it never does.
    boolean existence =
        predict.above() != null
            && estimate.terms().size() == 1
            && estimate.evaluate(new double[1]) == predict.low();
    return Optional.of(
        new Doubt(
            !existence,
            "The prediction cannot fail: no possible outcome would refute '"
                + predict.words()
                + "'.",
            ADVICE));
  }

  /**
   * Moves one term at a time to its most extreme value, from several starts. That is exact for an
   * estimate that only rises or only falls with each term.
   *
   * @param same for each term, the first one that must have the same value
   */
  private Range reach(Estimate estimate, List<Integer> same) {
    List<Range> own = estimate.terms().stream().map(this::range).toList();
    List<double[]> tried =
        own.stream()
            .map(range -> DoubleStream.of(TRIED).map(range::clip).distinct().toArray())
            .toList();
    Random random = new Random(0);
    double[] extremes = {Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY};
    for (int start = 0; start < STARTS; start++) {
      int sign = start % 2 == 0 ? -1 : 1;
      double[] point =
          tried.stream().mapToDouble(values -> values[random.nextInt(values.length)]).toArray();
      double best = Double.NEGATIVE_INFINITY;
      for (int step = 0; step < SWEEPS * point.length; step++) {
        int term = step % point.length;
        double kept = point[term];
        for (double value : tried.get(term)) {
          point[term] = value;
          double reached =
              sign * estimate.evaluate(same.stream().mapToDouble(first -> point[first]).toArray());
          if (reached > best) {
            best = reached;
            kept = value;
          }
        }
        point[term] = kept;
      }
      extremes[start % 2] = Math.max(extremes[start % 2], best);
    }
    // Where huge terms cancel, rounding can give a value that lies outside the proven range.
    Range proven = estimate.range(own);
    return new Range(Math.max(proven.low(), -extremes[0]), Math.min(proven.high(), extremes[1]));
  }

  private Range range(Term term) {
    if (!term.scoresSignal()) {
      return ranges.of(prereg.metric(term.metric()));
    }
    return SignalMetric.of(term.metric()) == SignalMetric.LEAD
        ? new Range(0, Double.POSITIVE_INFINITY)
        : Range.UNIT;
  }
}
