package dev.assay.study;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The registered rules by which every hypothesis of a study is judged. */
public record Analysis(
    double alpha,
    Multiplicity multiplicity,
    Interval interval,
    int resamples,
    int minTasks,
    Missing missing) {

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
    PERCENTILE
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
