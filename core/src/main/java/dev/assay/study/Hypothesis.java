package dev.assay.study;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.EstimateException;
import dev.assay.study.estimate.Term;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes one pre-registered hypothesis. It has either an estimate of its own, or a list of other
 * hypotheses ({@code allOf}) that must all hold.
 *
 * @param predict absent when the figure is only reported
 * @param varies the settings or factors in which the compared arms may differ
 * @param by the dimensions that each get a row of their own
 * @param where for each label, the values of which a task must have one
 * @param pool the dimensions over which cells are averaged rather than given a row each
 * @param requires hypotheses that must be SUPPORTED for this one to be judged
 * @param ecological why its comparison may be unmatched
 */
public record Hypothesis(
    String id,
    String statement,
    @Nullable String estimate,
    @Nullable Prediction predict,
    List<String> varies,
    List<String> by,
    @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        Map<String, SortedSet<String>> where,
    List<String> pool,
    List<String> requires,
    List<String> allOf,
    @Nullable String ecological,
    boolean exploratory) {

  /** One that no author registered, and that Assay judges for a purpose of its own. */
  public static Hypothesis of(String id, String estimate, @Nullable Prediction predict) {
    return new Hypothesis(
        id, "", estimate, predict, List.of(), List.of(), Map.of(), List.of(), List.of(), List.of(),
        null, false);
  }

  /** The estimate of a valid hypothesis that is not {@code allOf} others. */
  public Estimate parsed() {
    try {
      return Estimate.parse(requireNonNull(estimate));
    } catch (EstimateException e) {
      throw new IllegalStateException("the estimate of " + id + " was not checked", e);
    }
  }

  public List<Term> terms() {
    return estimate == null ? List.of() : parsed().terms();
  }

  /** The hypotheses whose verdicts bear on this one's. */
  public List<String> dependencies() {
    return Stream.concat(requires.stream(), allOf.stream()).toList();
  }

  /** Whether its rows take a share of alpha. One that cannot be adjudicated still does. */
  public boolean sharesAlpha() {
    return predict != null && !exploratory;
  }
}
