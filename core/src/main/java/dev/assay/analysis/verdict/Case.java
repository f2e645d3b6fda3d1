package dev.assay.analysis.verdict;

import dev.assay.analysis.statistics.Sample;
import dev.assay.analysis.statistics.Schedule;
import dev.assay.study.Hypothesis;
import org.jspecify.annotations.Nullable;

/**
 * Holds what is needed to judge one row. A hypothesis has one case for each stratum.
 *
 * @param fault what governance found wrong with the row, which makes it UNADJUDICATED
 * @param schedule absent when the study has no rule for stopping early
 */
public record Case(
    Hypothesis hypothesis, Sample sample, @Nullable String fault, @Nullable Schedule schedule) {
  public Case(Hypothesis hypothesis, Sample sample, @Nullable String fault) {
    this(hypothesis, sample, fault, null);
  }
}
