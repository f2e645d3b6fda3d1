package dev.assay.study;

import dev.assay.io.yaml.Document;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.study.estimate.Range;
import dev.assay.study.estimate.Term;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the settings that a statistical method cannot support, so far as the two files show it.
 * {@code MethodInputs} checks what depends on the tasks.
 */
final class MethodRules {
  private final Prereg prereg;
  private final BiConsumer<String, String> faults;

  private MethodRules(Prereg prereg, BiConsumer<String, String> faults) {
    this.prereg = prereg;
    this.faults = faults;
  }

  /** Gives each fault's pointer and message to {@code faults}. Every estimate must be valid. */
  static void check(Prereg prereg, @Nullable Spec spec, BiConsumer<String, String> faults) {
    MethodRules rules = new MethodRules(prereg, faults);
    // The other rules look metrics up, which needs every name to be sound.
    if (prereg.metrics().entrySet().stream()
                .filter(metric -> !rules.metric(metric.getKey(), metric.getValue(), spec))
                .count()
            > 0
        || !rules.ranking()) {
      return;
    }
    rules.terms();
    if (prereg.analysis().stopping() != null) {
      rules.stopping(spec);
    }
    Labels labels = prereg.labels();
    if (labels != null) {
      rules.labels(labels);
    }
  }

  /** Checks a declared metric, and says whether it can be looked up. */
  private boolean metric(String name, Metric metric, @Nullable Spec spec) {
    String at = Document.child("/metrics", name);
    Range range = metric.range();
    if (range != null && !(range.low() < range.high() && Double.isFinite(range.width()))) {
      faults.accept(
          at + "/range", "a range runs from a lower number to a higher one, as in [0, 60].");
    }
    Metric.OverTrials trials = metric.overTrials();
    if (trials == null) {
      return true;
    }
    Metric of = prereg.written(trials.of());
    if (of == null || of.atLeast() == null || of.overTrials() != null) {
      faults.accept(
          at + "/of",
          Problem.quote(trials.of())
              + " does not say whether a trial succeeds. Name 'success', or a metric of yours that"
              + " has 'at_least'.");
      return false;
    }
    if (spec != null && !spec.isRecorded() && trials.k() > spec.trials()) {
      faults.accept(
          at,
          "%s needs %d trials of each task, and the spec has 'trials: %d'. Raise that, or lower this."
              .formatted(name, trials.k(), spec.trials()));
    }
    return true;
  }

  private boolean ranking() {
    Ranking ranking = prereg.ranking();
    if (ranking == null || prereg.written(ranking.metric()) != null) {
      return true;
    }
    faults.accept(
        "/ranking/metric",
        "unknown metric "
            + Problem.quote(ranking.metric())
            + ". "
            + Suggestions.forWord(ranking.metric(), prereg.metricNames()));
    return false;
  }

  private void terms() {
    for (int i = 0; i < prereg.hypotheses().size(); i++) {
      for (Term term : prereg.hypotheses().get(i).terms()) {
        if (term.quantile() != null
            && (term.scoresSignal() || prereg.metric(term.metric()).overTrials() != null)) {
          faults.accept(
              "/hypotheses/" + i + "/estimate",
              "a quantile ranges over trajectories, and "
                  + term.metric()
                  + " has no value on a single one. Use another metric, or remove the quantile.");
        }
      }
    }
    utilityMetrics()
        .filter(name -> prereg.metric(name).overTrials() != null)
        .forEach(
            name ->
                faults.accept(
                    "/utility",
                    "utility prices single trajectories, and "
                        + name
                        + " is computed over several. Name another metric."));
  }

  private Stream<String> utilityMetrics() {
    return Stream.ofNullable(prereg.utility())
        .flatMap(utility -> utility.metrics().values().stream());
  }

  private void stopping(@Nullable Spec spec) {
    BiConsumer<Boolean, String> refuse =
        (holds, why) -> {
          if (holds) {
            faults.accept("/analysis/stopping", why);
          }
        };
    refuse.accept(
        !prereg.analysis().looks().isEmpty(),
        "'stopping' and 'looks' are two ways of looking early, and neither allows for the other."
            + " Keep one.");
    refuse.accept(
        prereg.labels() != null,
        "'labels' are given after the run, so they cannot say when to stop it. Remove 'stopping' or"
            + " 'labels'.");
    refuse.accept(
        prereg.ranking() != null,
        "the intervals of a 'ranking' do not allow for an early stop. Remove 'stopping' or"
            + " 'ranking'.");
    refuse.accept(
        spec != null && spec.isRecorded(),
        "a recorded study's outcomes exist already, so there is nothing to stop. Remove"
            + " 'stopping'.");
    refuse.accept(
        prereg.analysis().interval() != Analysis.Interval.AUTO,
        "'stopping' has an interval of its own, which holds at every look. Remove 'interval'.");
    refuse.accept(
        prereg.hypotheses().stream().allMatch(hypothesis -> hypothesis.predict() == null),
        "no hypothesis predicts anything, so nothing says when to stop. Add a 'predict', or remove"
            + " 'stopping'.");
  }

  private void labels(Labels labels) {
    BiConsumer<Boolean, String> refuse =
        (holds, why) -> {
          if (holds) {
            faults.accept("/labels", why);
          }
        };
    String measure = Problem.quote(labels.measure());
    Predicate<String> reads = name -> prereg.metric(name).measures().contains(labels.measure());
    refuse.accept(
        !prereg.analysis().looks().isEmpty(),
        "labels are given once, and each of the 'looks' adds trajectories. Remove 'looks' or"
            + " 'labels'.");
    refuse.accept(
        prereg.analysis().interval() != Analysis.Interval.AUTO,
        "'labels' have an interval of their own, which corrects the judge. Remove 'interval'.");
    refuse.accept(
        Stream.ofNullable(prereg.ranking()).map(Ranking::metric).anyMatch(reads),
        "the ranking would use the judge's "
            + measure
            + " uncorrected. Rank another metric, or remove 'ranking'.");
    refuse.accept(
        utilityMetrics().anyMatch(reads),
        "the utility would use the judge's "
            + measure
            + " uncorrected. Name another metric there, or remove 'utility'.");
    refuse.accept(
        prereg.hypotheses().stream()
            .flatMap(hypothesis -> hypothesis.terms().stream())
            .noneMatch(prereg::isLabelled),
        "no estimate reads "
            + measure
            + ", so the labels would have no effect. Name the measure that your judge gives, such"
            + " as 'correct'.");
    for (String name : prereg.metrics().keySet()) {
      Metric metric = prereg.metric(name);
      if (reads.test(name)
          && (metric.reduction() != Metric.Reduction.MEAN || !metric.where().isEmpty())) {
        faults.accept(
            Document.child("/metrics", name),
            "a label stands for a trajectory's mean of "
                + measure
                + ", and "
                + name
                + " reads it in another way. Use 'mean' without 'where', or remove the metric.");
      }
    }
  }
}
