package dev.assay.family.evidence;

import dev.assay.family.scoring.BatchScorer;
import dev.assay.outcome.Layout;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.study.Spec;
import dev.assay.study.TaskSet;
import java.util.List;

/** Compares each arm's assessments with those of a task set's {@code baseline} arm. */
public final class EvidenceScorer implements BatchScorer {
  @Override
  public String family() {
    return EvidenceFamily.NAME;
  }

  @Override
  public List<Finding> check(Spec spec, TaskSet set, String pointer) {
    String baseline = BaselineComparison.baselineOf(set);
    return baseline == null || spec.arms().containsKey(baseline)
        ? List.of()
        : List.of(
            Finding.invalid(
                pointer + "/baseline",
                "unknown arm "
                    + Problem.quote(baseline)
                    + ". "
                    + Suggestions.forWord(baseline, spec.arms().keySet())));
  }

  @Override
  public Batch open(Layout layout) {
    return new BaselineComparison(layout);
  }
}
