package dev.assay.study;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.study.estimate.Term;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Holds a study's pre-registration, which says what is predicted and how it will be judged. */
public record Prereg(
    int format,
    String question,
    Analysis analysis,
    SortedMap<String, Metric> metrics,
    List<Hypothesis> hypotheses,
    List<Caveat> caveats,
    @Nullable Utility utility,
    @Nullable Sensitivity sensitivity,
    @Nullable Labels labels,
    @Nullable Ranking ranking,
    List<JsonNode> forbiddenClaims,
    Map<String, String> dropped) {

  /**
   * Only a lock fills in {@code dropped}, which gives the reason for each hypothesis that was
   * dropped after outcomes existed.
   */
  public Prereg {
    dropped = requireNonNullElse(dropped, Map.of());
  }

  /** A declared or built-in metric that a valid estimate names. */
  public Metric metric(String name) {
    Metric metric = requireNonNull(written(name), name);
    Metric.OverTrials trials = metric.overTrials();
    return trials == null ? metric : requireNonNull(written(trials.of()), name).over(trials);
  }

  @Nullable Metric written(String name) {
    return metrics.getOrDefault(name, Metric.BUILT_IN.get(name));
  }

  /** The names of the declared and built-in metrics. */
  SortedSet<String> metricNames() {
    SortedSet<String> names = new TreeSet<>(Metric.BUILT_IN.keySet());
    names.addAll(metrics.keySet());
    return names;
  }

  /** Whether a term depends on the measure that reference labels stand in for. */
  public boolean isLabelled(Term term) {
    return labels != null
        && (term.scoresSignal() ? Set.of(Columns.CORRECT) : metric(term.metric()).measures())
            .contains(labels.measure());
  }

  public Optional<Hypothesis> hypothesis(String id) {
    return hypotheses.stream().filter(hypothesis -> hypothesis.id().equals(id)).findFirst();
  }

  /** What a hypothesis predicts; null if it only reports a figure, or is not registered. */
  public @Nullable Prediction prediction(String id) {
    return hypothesis(id).map(Hypothesis::predict).orElse(null);
  }

  /** The metrics that an estimate, the utility, the ranking or the labels use, by name. */
  public SortedMap<String, Metric> usedMetrics() {
    SortedMap<String, Metric> used = new TreeMap<>();
    hypotheses.forEach(
        hypothesis ->
            hypothesis.terms().stream()
                .filter(term -> !term.scoresSignal())
                .forEach(term -> used.put(term.metric(), metric(term.metric()))));
    if (utility != null) {
      utility.metrics().values().forEach(name -> used.put(name, metric(name)));
    }
    if (ranking != null) {
      used.put(ranking.metric(), metric(ranking.metric()));
    }
    if (labels != null) {
      used.put(Labels.JUDGED, Metric.plain(Metric.Reduction.MEAN, labels.measure()));
    }
    return used;
  }

  /** The labels of tasks that some hypothesis names in {@code by} or {@code where}. */
  public SortedSet<String> usedLabels() {
    SortedSet<String> used = new TreeSet<>();
    for (Hypothesis hypothesis : hypotheses) {
      used.addAll(hypothesis.by());
      used.addAll(hypothesis.where().keySet());
    }
    used.removeAll(List.of(Columns.FAMILY, Columns.MODEL, Columns.CLUSTER));
    return used;
  }
}
