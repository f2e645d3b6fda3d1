package dev.assay.analysis.row;

import dev.assay.analysis.verdict.Figures;
import dev.assay.run.Stage;
import dev.assay.study.estimate.Estimate;
import java.math.BigDecimal;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code 5-verdict/agreement.csv}: how often the judge agrees with the reference labels
 * on one arm. Both count as 1 from 0.5 upwards.
 *
 * @param n the arm's labelled trajectories
 * @param kappa Cohen's; absent when the two would always agree by chance
 */
public record Agreement(String arm, int n, BigDecimal agreement, @Nullable BigDecimal kappa) {
  /** It has no rows in a run without labels. */
  public static final RecordCsv<Agreement> TABLE =
      new RecordCsv<>(Stage.VERDICT.file("agreement.csv"), Agreement.class);

  /** Takes the judge's mark and the label of each trajectory, of which there is at least one. */
  public static Agreement of(String arm, double[] judged, double[] labels) {
    int n = judged.length;
    DoublePredicate passes = value -> value >= 0.5 - Estimate.TOLERANCE;
    double same =
        (double)
                IntStream.range(0, n)
                    .filter(i -> passes.test(judged[i]) == passes.test(labels[i]))
                    .count()
            / n;
    double byJudge = (double) DoubleStream.of(judged).filter(passes).count() / n;
    double byLabels = (double) DoubleStream.of(labels).filter(passes).count() / n;
    double chance = byJudge * byLabels + (1 - byJudge) * (1 - byLabels);
    return new Agreement(
        arm,
        n,
        Figures.round(same),
        chance < 1 ? Figures.round((same - chance) / (1 - chance)) : null);
  }
}
