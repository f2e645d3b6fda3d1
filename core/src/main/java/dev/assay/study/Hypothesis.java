package dev.assay.study;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One registered hypothesis: either an estimate, or {@code allOf} other hypotheses.
 *
 * @param predict absent when the figure is only reported
 * @param varies the settings or factors in which the compared arms may differ
 * @param by the dimensions that each get a row of their own
 * @param where the labels that a task must have
 * @param pool the dimensions over which cells are averaged rather than given a row each
 * @param requires hypotheses that must be SUPPORTED for this one to be judged
 */
public record Hypothesis(
    String id,
    String statement,
    @Nullable String estimate,
    @Nullable Prediction predict,
    List<String> varies,
    List<String> by,
    Map<String, String> where,
    List<String> pool,
    List<String> requires,
    List<String> allOf,
    boolean exploratory) {}
