package dev.assay.verdict;

import dev.assay.statistics.Replicates;
import dev.assay.statistics.Sample;
import dev.assay.study.Hypothesis;
import org.jspecify.annotations.Nullable;

/**
 * One row to be judged. A hypothesis has one for each stratum.
 *
 * @param replicates all of the sample's replicates, joined
 * @param fault what governance found wrong with the row, which makes it UNADJUDICATED
 */
public record Case(
    Hypothesis hypothesis, Sample sample, Replicates replicates, @Nullable String fault) {}
