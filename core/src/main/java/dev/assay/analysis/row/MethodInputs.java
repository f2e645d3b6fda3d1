package dev.assay.analysis.row;

import dev.assay.outcome.Layout;
import dev.assay.outcome.MeasureRanges;
import dev.assay.outcome.TaskIndex;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.study.Analysis;
import dev.assay.study.Hypothesis;
import dev.assay.study.Labels;
import dev.assay.study.Metric;
import dev.assay.study.Prereg;
import dev.assay.study.Ranking;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Range;
import dev.assay.study.estimate.Term;
import dev.assay.study.schema.Revisions;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the settings that a statistical method cannot support on a study's measures and tasks.
 * {@code MethodRules} checks what the two files alone show.
 */
public final class MethodInputs {
  private static final int MOST_RANKED = 50;

  private MethodInputs() {}

  /** The cells of each entry of a ranking, by its name. */
  public static SortedMap<String, List<Layout.Source>> entries(Ranking ranking, Layout layout) {
    SortedMap<String, List<Layout.Source>> entries =
        layout.cells().stream()
            .collect(
                Collectors.groupingBy(
                    source -> ranking.isOfModels() ? source.cell().model() : source.cell().arm(),
                    TreeMap::new,
                    Collectors.toList()));
    entries.remove("");
    return entries;
  }

  /** Finds the estimates that need to be a mean of bounded values, and are not. */
  public static List<Finding> unbounded(Prereg prereg, MeasureRanges ranges, Revisions revisions) {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < prereg.hypotheses().size(); i++) {
      Hypothesis hypothesis = prereg.hypotheses().get(i);
      String setting = needsBounds(prereg, hypothesis);
      String why =
          setting == null
              ? null
              : whyNot(
                  prereg, hypothesis.parsed(), metric -> ranges.forIntervals(metric, revisions));
      if (why != null) {
        findings.add(
            Finding.invalid(
                "/prereg/hypotheses/" + i + "/estimate",
                "%s needs a sum or difference of means whose metrics have a range, and %s %s, or remove %s."
                    .formatted(setting, hypothesis.id(), why, setting)));
      }
    }
    Ranking ranking = prereg.ranking();
    if (ranking != null
        && prereg.analysis().interval() == Analysis.Interval.EXACT
        && !ranges.forIntervals(prereg.metric(ranking.metric()), revisions).bounded()) {
      findings.add(
          Finding.invalid(
              "/prereg/ranking/metric",
              "'interval: exact' needs a range, and "
                  + ranking.metric()
                  + " has none. Rank a metric with 'range: [LOW, HIGH]', or remove 'interval'."));
    }
    return findings;
  }

  /** The setting by which a hypothesis needs a bounded mean, if any does. */
  public static @Nullable String needsBounds(Prereg prereg, Hypothesis hypothesis) {
    if (hypothesis.terms().stream().anyMatch(prereg::isLabelled)) {
      return "'labels'";
    }
    if (hypothesis.predict() == null) {
      return null;
    }
    if (prereg.analysis().stopping() != null) {
      return "'stopping'";
    }
    return prereg.analysis().interval() == Analysis.Interval.EXACT
            && !hypothesis.parsed().isLoneQuantile()
        ? "'interval: exact'"
        : null;
  }

  private static @Nullable String whyNot(
      Prereg prereg, Estimate estimate, Function<Metric, Range> ranges) {
    String advice = ". Rewrite its estimate";
    if (estimate.terms().stream().anyMatch(Term::scoresSignal)) {
      return "scores a signal" + advice;
    }
    if (estimate.terms().stream().anyMatch(term -> term.quantile() != null)) {
      return "has a quantile" + advice;
    }
    if (estimate.linear().isEmpty()) {
      return "multiplies or divides its terms" + advice;
    }
    List<Range> own =
        estimate.terms().stream().map(term -> ranges.apply(prereg.metric(term.metric()))).toList();
    if (estimate.boundedMean(own).isPresent()) {
      return null;
    }
    int open = own.indexOf(Range.ALL);
    return open < 0
        ? "has terms that cancel" + advice
        : "uses "
            + estimate.terms().get(open).metric()
            + ", which has none. Declare a metric with 'range: [LOW, HIGH]'";
  }

  /** Checks the ranking and the labels against the tasks and cells. A pilot draws no labels. */
  public static List<Finding> check(Prereg prereg, TaskIndex index, boolean pilot) {
    List<Finding> findings = new ArrayList<>();
    Labels labels = prereg.labels();
    long units = labels == null ? 0 : index.units().count();
    if (labels != null && !pilot && labels.count() > units) {
      findings.add(
          Finding.invalid(
              "/prereg/labels/count",
              "%d are to be drawn, and the study has only %d %s. Lower 'count'."
                  .formatted(
                      labels.count(),
                      units,
                      units == index.tasks().size() ? "tasks" : "clusters")));
    }
    Ranking ranking = prereg.ranking();
    if (ranking != null) {
      SortedMap<String, List<Layout.Source>> entries = entries(ranking, index.layout());
      if (entries.size() < 2 || entries.size() > MOST_RANKED) {
        findings.add(
            Finding.invalid(
                "/prereg/ranking/over",
                "a ranking takes from 2 to %d %s, and the study has %d. Change them, or remove 'ranking'."
                    .formatted(MOST_RANKED, ranking.over(), entries.size())));
      }
      for (String measure : prereg.metric(ranking.metric()).measures()) {
        entries.values().stream()
            .flatMap(List::stream)
            .filter(source -> !source.columns().contains(measure))
            .findFirst()
            .ifPresent(
                source ->
                    findings.add(
                        Finding.invalid(
                            "/prereg/ranking/metric",
                            ranking.metric()
                                + " reads "
                                + Problem.quote(measure)
                                + ", which "
                                + source.cell()
                                + " does not have. Rank another metric.")));
      }
    }
    return findings;
  }
}
