package dev.assay.analysis.statistics;

import static java.util.Objects.requireNonNullElse;

import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Range;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Estimates a bounded mean by the reference labels of some units, and narrows its interval with the
 * judge's marks on all of them. This is PPI++, by Angelopoulos, Duchi and Zrnic.
 */
public final class PredictionPowered implements Estimation {
  /** The variance is padded as if the labels had missed this many complete disagreements. */
  private static final int UNSEEN_DISAGREEMENTS = 3;

  private final Range range;
  private final int labelled;
  private final double value;
  private final double variance;

  /** Takes a labelled sample whose estimate is a {@linkplain Sample#boundedMean bounded mean}. */
  public PredictionPowered(Sample sample) {
    range = sample.boundedMean().orElseThrow();
    UnitMeans all = UnitMeans.of(sample);
    UnitMeans known =
        UnitMeans.of(
            sample,
            sample.columns().stream()
                .map(column -> requireNonNullElse(column.labelled(), column))
                .toList());
    int[] drawn =
        IntStream.range(0, all.count())
            .filter(unit -> !Double.isNaN(known.means()[unit]))
            .toArray();
    labelled = drawn.length;
    UnitMeans truth = known.only(drawn);
    UnitMeans judged = all.only(drawn);
    double[] e = deviations(truth);
    double[] g = deviations(judged);
    double trust = dot(g, g) > Estimate.TOLERANCE ? Range.UNIT.clip(dot(e, g) / dot(g, g)) : 0;
    value = truth.mean() + trust * (all.mean() - judged.mean());
    double[] residuals =
        IntStream.range(0, labelled).mapToDouble(i -> e[i] - trust * g[i]).toArray();
    double widest = widestDisagreement(sample);
    variance =
        ((1.0 / labelled - 1.0 / all.count()) * dot(residuals, residuals)
                + dot(e, e) / all.count()
                + UNSEEN_DISAGREEMENTS * widest * widest / labelled)
            / (labelled - 1);
  }

  private static double[] deviations(UnitMeans units) {
    double mean = units.mean();
    double size = dot(units.sizes(), Units.ones(units.count())) / units.count();
    return IntStream.range(0, units.count())
        .mapToDouble(i -> units.sizes()[i] / size * (units.means()[i] - mean))
        .toArray();
  }

  /** The most that the judge's error in one term can move a task's estimate. */
  private static double widestDisagreement(Sample sample) {
    List<Double> weights = sample.estimate().linear().orElseThrow().weights();
    return IntStream.range(0, weights.size())
        .filter(term -> weights.get(term) != 0 && sample.columns().get(term).labelled() != null)
        .mapToDouble(
            term -> Math.abs(weights.get(term)) * sample.columns().get(term).range().width())
        .max()
        .orElse(0);
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** The number of usable units that have labels. */
  int labelled() {
    return labelled;
  }

  @Override
  public Method method() {
    return Method.PPI;
  }

  @Override
  public double value() {
    return range.clip(value);
  }

  @Override
  public Range interval(double alpha) {
    double margin = Formulas.t(labelled - 2, alpha) * Math.sqrt(variance);
    return new Range(range.clip(value - margin), range.clip(value + margin));
  }
}
