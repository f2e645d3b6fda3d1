package dev.assay.study;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.study.estimate.Range;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Defines how the turns of a trajectory are reduced to one number, such as the mean of a measure.
 *
 * @param atLeast when set, the metric is 1 if the reduced value reaches it, and otherwise 0
 * @param where only turns whose measures have these values count
 * @param range the values that the author says it can take
 * @param overTrials absent when a task's value is the mean over its trials
 */
public record Metric(
    Reduction reduction,
    String measure,
    @Nullable Double atLeast,
    Map<String, Double> where,
    @Nullable Range range,
    @Nullable OverTrials overTrials) {
  private static final Metric SUCCESS =
      new Metric(Reduction.MEAN, Columns.CORRECT, 1.0, Map.of(), null, null);

  public static final Map<String, Metric> BUILT_IN =
      Map.of(
          "accuracy",
          plain(Reduction.MEAN, Columns.CORRECT),
          "success",
          SUCCESS,
          "resets",
          plain(Reduction.SUM, Columns.RESET),
          "tokens",
          plain(Reduction.SUM, Columns.TOKENS));

  /**
   * Turns the successes among a task's trials into the chance that any of k trials succeeds
   * (pass@k), or that all do (pass^k).
   *
   * @param of the metric that says whether a trial is a success
   */
  public record OverTrials(String of, int k, boolean all) {
    /** The unbiased estimate of that chance; NaN with fewer than k trials. */
    public double chance(int trials, double successes) {
      if (trials < k) {
        return Double.NaN;
      }
      double wanted = all ? successes : trials - successes;
      double every = 1;
      for (int i = 0; i < k; i++) {
        every *= Math.max(0, wanted - i) / (trials - i);
      }
      return all ? every : 1 - every;
    }
  }

  static Metric plain(Reduction reduction, String measure) {
    return new Metric(reduction, measure, null, Map.of(), null, null);
  }

  /** The metric whose trials succeed as this one says. */
  public Metric over(OverTrials trials) {
    return new Metric(reduction, measure, atLeast, where, null, trials);
  }

  /** How a measure's values become one. {@code SLOPE} is by least squares, against the turn. */
  public enum Reduction {
    MEAN,
    SUM,
    MAX,
    LAST,
    SLOPE;

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Metric of(ObjectNode entry) {
    if (entry.has("pass_at") || entry.has("pass_all")) {
      // The pre-registration, which knows the other metrics, puts the one named in place of this.
      boolean all = entry.has("pass_all");
      return SUCCESS.over(
          new OverTrials(
              entry.path("of").asText(), entry.path(all ? "pass_all" : "pass_at").asInt(), all));
    }
    JsonNode range = entry.path("range");
    Reduction reduction =
        Stream.of(Reduction.values()).filter(r -> entry.has(r.key())).findFirst().orElseThrow();
    Map<String, Double> where = new TreeMap<>();
    entry.path("where").forEachEntry((measure, value) -> where.put(measure, value.asDouble()));
    return new Metric(
        reduction,
        entry.path(reduction.key()).asText(),
        entry.has("at_least") ? entry.path("at_least").asDouble() : null,
        where,
        range.isArray() ? new Range(range.path(0).asDouble(), range.path(1).asDouble()) : null,
        null);
  }

  /** The measures that it reads. The turn number, which every table has, is not among them. */
  public SortedSet<String> measures() {
    SortedSet<String> measures = new TreeSet<>(where.keySet());
    measures.add(measure);
    measures.remove(Columns.TURN);
    return measures;
  }
}
