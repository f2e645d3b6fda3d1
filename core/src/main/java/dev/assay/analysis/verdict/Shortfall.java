package dev.assay.analysis.verdict;

import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.Sample;
import dev.assay.study.Analysis;
import dev.assay.study.Labels;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Term;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Finds why a row's data allow no verdict at any level, before any interval is computed. */
final class Shortfall {
  /** A resampled quantile needs this many units beyond it, or it takes too few values. */
  private static final int FEWEST_BEYOND_A_QUANTILE = 5;

  private Shortfall() {}

  /** The reason in one sentence, or null if there is none. */
  static @Nullable String of(Analysis analysis, Sample sample, int effective) {
    double atMost = analysis.missing().atMost();
    String limit = ", more than the " + percent(atMost) + " allowed.";
    int tasks = sample.tasks().size();
    if (tasks > 0 && (double) sample.missingTasks() / tasks > atMost + Estimate.TOLERANCE) {
      return "Outcomes are missing for "
          + sample.missingTasks()
          + " of "
          + tasks
          + " tasks"
          + limit;
    }
    for (int i = 0; i < sample.columns().size(); i++) {
      Column column = sample.columns().get(i);
      String behind = "Of the trajectories behind " + sample.estimate().terms().get(i) + ", ";
      if (column.missingShare() > atMost + Estimate.TOLERANCE) {
        return behind + percent(column.missingShare()) + " are missing" + limit;
      }
      Column.Declared declared = column.declared();
      if (declared != null && declared.outside() != null) {
        return behind
            + "one has %s, outside the declared range [%s, %s]."
                .formatted(
                    plain(declared.outside()),
                    plain(declared.range().low()),
                    plain(declared.range().high()));
      }
    }
    int least = fewest(analysis, sample);
    if (effective >= least) {
      return null;
    }
    boolean pooled = sample.columns().stream().anyMatch(column -> column.pool() != null);
    return "The row has "
        + effective
        + (sample.isLabelled() ? " labelled " : " usable ")
        + unit(sample)
        + (effective == 1 ? "" : "s")
        + (pooled ? " in a denominator" : "")
        + ", fewer than the "
        + least
        + " required.";
  }

  private static int fewest(Analysis analysis, Sample sample) {
    int least = Math.max(sample.isLabelled() ? Labels.FEWEST : 1, analysis.minTasks());
    for (Term term : sample.estimate().terms()) {
      Double share = term.quantile();
      if (share != null && !sample.estimate().isLoneQuantile()) {
        least =
            Math.max(
                least,
                (int) Math.ceil(FEWEST_BEYOND_A_QUANTILE / Math.min(share, 1 - share) - 1e-9));
      }
    }
    return least;
  }

  static String unit(Sample sample) {
    return sample.clusters().isEmpty() ? "task" : "cluster";
  }

  static String percent(double share) {
    return Figures.round(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  private static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
