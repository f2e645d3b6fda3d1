package dev.assay.analysis.verdict;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.statistics.Bootstrap;
import dev.assay.study.Analysis;
import dev.assay.study.Prereg;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Decides whether a run may stop, which it may once every row that predicts something is settled.
 */
public final class StoppingRule {
  private final Prereg prereg;
  private final List<Case> cases;
  private final List<Ruling> rulings;
  private final Map<String, Boolean> known = new HashMap<>();

  private StoppingRule(Prereg prereg, List<Case> cases, List<Ruling> rulings) {
    this.prereg = prereg;
    this.cases = cases;
    this.rulings = rulings;
  }

  /** Judges the rows on the tasks that have been run. Takes the case of each row that predicts. */
  public static boolean isMet(Prereg prereg, List<Case> cases, long seed) {
    Analysis analysis = prereg.analysis();
    Rulings rulings =
        Adjudicator.rule(
            analysis,
            prereg.hypotheses(),
            cases,
            samples -> new Bootstrap(samples, seed, 0, analysis.resamples()));
    return IntStream.range(0, cases.size())
        .allMatch(new StoppingRule(prereg, cases, rulings.rows())::isSettled);
  }

  private boolean isSettled(int row) {
    return rulings.get(row).verdict().decides()
        || rulings.get(row).futile()
        || requireNonNull(cases.get(row).schedule()).left() == 0
        || cases.get(row).hypothesis().requires().stream().anyMatch(this::goesUnsupported);
  }

  /** Whether a hypothesis has, or depends on, a row that is settled and not SUPPORTED. */
  private boolean goesUnsupported(String id) {
    Boolean unsupported = known.get(id);
    if (unsupported == null) {
      unsupported =
          prereg.hypothesis(id).stream()
                  .flatMap(hypothesis -> hypothesis.dependencies().stream())
                  .anyMatch(this::goesUnsupported)
              || IntStream.range(0, cases.size())
                  .anyMatch(
                      row ->
                          cases.get(row).hypothesis().id().equals(id)
                              && rulings.get(row).verdict() != Verdict.SUPPORTED
                              && isSettled(row));
      known.put(id, unsupported);
    }
    return unsupported;
  }
}
