package dev.assay.study;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the pre-registered statistical rules, such as alpha and the interval method, by which every
 * hypothesis of a study is judged.
 *
 * @param window the longest lead with which a signal's alarm is a hit; absent for any
 * @param stopping absent when every task is run
 */
public record Analysis(
    double alpha,
    Multiplicity multiplicity,
    Interval interval,
    int resamples,
    int minTasks,
    Missing missing,
    List<Integer> looks,
    @Nullable Integer window,
    @Nullable Stopping stopping) {
  public Analysis {
    looks = requireNonNullElse(looks, List.of());
  }

  /** Which look, from 1, a run of this many trials is; 0 if it is none that was registered. */
  public int look(int trials) {
    return looks.isEmpty() ? 1 : looks.indexOf(trials) + 1;
  }

  /** These rules, with one look's share of alpha. */
  public Analysis atOneLook() {
    return new Analysis(
        alpha / Math.max(1, looks.size()),
        multiplicity,
        interval,
        resamples,
        minTasks,
        missing,
        List.of(),
        window,
        stopping);
  }

  /**
   * The most alpha that a row may ever be given, by which its futility is forecast.
   *
   * @param first its alpha in the first round of the correction
   */
  public double mostAlpha(double first) {
    return multiplicity == Multiplicity.BONFERRONI ? first : alpha;
  }

  /** These rules for rows that are each judged alone, at this alpha. */
  public Analysis alone(double own, int mostResamples) {
    return new Analysis(
        own,
        Multiplicity.NONE,
        interval,
        Math.min(resamples, mostResamples),
        minTasks,
        missing,
        List.of(),
        window,
        stopping);
  }

  /**
   * Ends a run once its predictions are settled.
   *
   * @param every how many tasks, or clusters, are run between two looks at the verdicts
   */
  public record Stopping(int every) {}

  /** How alpha is shared among the rows that predict something. */
  public enum Multiplicity {
    @JsonProperty("none")
    NONE,
    @JsonProperty("bonferroni")
    BONFERRONI,
    @JsonProperty("holm")
    HOLM
  }

  /** Which interval methods may be used. */
  public enum Interval {
    @JsonProperty("auto")
    AUTO,
    @JsonProperty("expanded")
    EXPANDED,
    @JsonProperty("percentile")
    PERCENTILE,
    @JsonProperty("exact")
    EXACT
  }

  /**
   * What to do about trajectories that have no outcome.
   *
   * @param atMost the largest share that may be missing, under either rule
   */
  public record Missing(Rule rule, double atMost) {}

  /** The missing-data rules. */
  public enum Rule {
    @JsonProperty("drop-task")
    DROP_TASK,
    @JsonProperty("count-as-failure")
    COUNT_AS_FAILURE
  }
}
