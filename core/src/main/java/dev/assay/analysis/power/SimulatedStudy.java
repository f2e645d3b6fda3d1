package dev.assay.analysis.power;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.statistics.AnytimeInterval;
import dev.assay.analysis.statistics.Estimation;
import dev.assay.analysis.verdict.Verdict;
import dev.assay.study.Analysis;
import dev.assay.study.Prediction;
import org.jspecify.annotations.Nullable;

/**
 * Says how one simulated study ends.
 *
 * @param units how many of its tasks, or clusters, were run
 */
record SimulatedStudy(Verdict verdict, int units) {
  /** A study that runs every unit. It has no estimation if its data allow no verdict. */
  static SimulatedStudy whole(
      @Nullable Estimation estimation, Prediction predict, double alpha, int units) {
    return new SimulatedStudy(
        estimation == null ? Verdict.UNADJUDICATED : Verdict.of(predict, estimation, alpha), units);
  }

  /**
   * A study that stops at the first look at which its row is decided or futile.
   *
   * @param usable for each number of units from 0, how many of them have an outcome
   */
  static SimulatedStudy stopping(
      AnytimeInterval all, int[] usable, Prediction predict, Analysis analysis, double mostAlpha) {
    int units = usable.length - 1;
    int every = requireNonNull(analysis.stopping()).every();
    for (int run = every; run < units; run += every) {
      if (usable[run] >= analysis.minTasks()) {
        AnytimeInterval look = all.earlier(usable[run], units - run);
        Verdict verdict = Verdict.of(predict, look, analysis.alpha());
        if (verdict.decides() || look.isFutile(predict, mostAlpha)) {
          return new SimulatedStudy(verdict, run);
        }
      }
    }
    return whole(all, predict, analysis.alpha(), units);
  }
}
