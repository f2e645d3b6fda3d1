package dev.assay.analysis.verdict;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.statistics.Estimation;
import dev.assay.analysis.statistics.Replicates;
import dev.assay.analysis.statistics.Sample;
import dev.assay.study.Analysis;
import dev.assay.study.Hypothesis;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Judges all the rows of a study together, since they share its alpha. */
public final class Adjudicator {
  /**
   * Holm's rounds raise the alpha of the undecided rows. Each row keeps enough of its replicates
   * for a rise by this factor. So few rows are left by then that resampling them again costs
   * little.
   */
  private static final int ALPHA_HEADROOM = 64;

  private Adjudicator() {}

  /**
   * Rules on every case and every {@code all_of} hypothesis.
   *
   * @param hypotheses all that are registered; their {@code requires} must form no cycle
   * @param resample gives all the replicates of each of some of the cases' samples, in turn
   */
  public static Rulings rule(
      Analysis analysis,
      List<Hypothesis> hypotheses,
      List<Case> cases,
      Function<List<Sample>, Iterator<Replicates>> resample) {
    Map<RowJudge, Double> alphas = new LinkedHashMap<>();
    Analysis.Multiplicity multiplicity = analysis.multiplicity();
    long family = cases.stream().filter(row -> row.hypothesis().sharesAlpha()).count();
    for (Case row : cases) {
      boolean corrected =
          multiplicity != Analysis.Multiplicity.NONE && row.hypothesis().sharesAlpha();
      alphas.put(
          new RowJudge(analysis, row, analysis.alpha() / (corrected ? family : 1)),
          analysis.alpha());
    }
    List<RowJudge> undecided =
        new ArrayList<>(
            alphas.keySet().stream().filter(row -> row.hypothesis().sharesAlpha()).toList());
    Collection<RowJudge> unread = alphas.keySet();
    double mostAlpha = 0;
    while (true) {
      int shares = multiplicity == Analysis.Multiplicity.NONE ? 1 : undecided.size();
      double alpha = analysis.alpha() / Math.max(1, shares);
      undecided.forEach(row -> alphas.put(row, alpha));
      if (alpha > mostAlpha) {
        mostAlpha = Math.min(analysis.alpha(), alpha * ALPHA_HEADROOM);
        List<RowJudge> rows = unread.stream().filter(RowJudge::needsReplicates).toList();
        Iterator<Replicates> next = resample.apply(rows.stream().map(RowJudge::sample).toList());
        for (RowJudge row : rows) {
          if (multiplicity == Analysis.Multiplicity.HOLM && row.hypothesis().sharesAlpha()) {
            row.read(next.next(), mostAlpha);
          } else {
            row.settle(next.next(), requireNonNull(alphas.get(row)));
          }
        }
        unread = undecided;
      }
      Round round = new Round(hypotheses, alphas);
      if (multiplicity != Analysis.Multiplicity.HOLM
          || !undecided.removeIf(row -> round.verdict(row).decides())) {
        return round.rulings();
      }
    }
  }

  /**
   * Prepares cases to be judged each alone at the analysis's alpha. One that has no interval gets
   * null.
   */
  public static List<@Nullable Estimation> estimate(
      Analysis analysis, List<Case> cases, Function<List<Sample>, Iterator<Replicates>> resample) {
    List<RowJudge> rows =
        cases.stream().map(row -> new RowJudge(analysis, row, analysis.alpha())).toList();
    List<RowJudge> unread = rows.stream().filter(RowJudge::needsReplicates).toList();
    Iterator<Replicates> next = resample.apply(unread.stream().map(RowJudge::sample).toList());
    unread.forEach(row -> row.read(next.next(), analysis.alpha()));
    List<@Nullable Estimation> estimations = new ArrayList<>();
    rows.forEach(row -> estimations.add(row.estimation()));
    return estimations;
  }
}
