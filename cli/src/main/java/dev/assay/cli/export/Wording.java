package dev.assay.cli.export;

import static java.util.Objects.requireNonNull;

import dev.assay.cli.report.Numerals;
import dev.assay.lock.Change;
import dev.assay.lock.Lock;
import dev.assay.study.Analysis;
import dev.assay.study.ModelSpec;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;

/** Describes a frozen plan in plain sentences, for both a paper's methods and a registration. */
record Wording(Lock lock, Spec spec, Prereg prereg) {
  String design() {
    String arms = (spec.arms().size() == 1 ? "the arm " : "the arms ") + list(spec.arms().keySet());
    if (spec.isRecorded()) {
      return "The study analyses outcomes that were recorded outside Assay, for " + arms + ".";
    }
    return "The study runs %s on the same tasks, with %s of each task, on %s."
        .formatted(
            arms,
            Numerals.counted(spec.trials(), "trial"),
            list(spec.subjects().stream().map(this::model).toList()));
  }

  private String model(String name) {
    ModelSpec model = spec.callee(name);
    String served = model.settings().tree().path("model").asText();
    return "%s (%s, through the %s provider)"
        .formatted(name, served, model.provider())
        .replace("(, ", "(");
  }

  String analysis() {
    Analysis rules = prereg.analysis();
    String interval =
        rules.stopping() != null
            ? "Its interval is valid at every look, and the run may stop after every "
                + Numerals.counted(rules.stopping().every(), "task")
                + " once all predictions are settled."
            : switch (rules.interval()) {
              case AUTO ->
                  "Its interval is Wilson's for one proportion, Bonett and Price's for the difference of two, a bound from the metric's range where nothing varies, and otherwise an expanded percentile bootstrap of %d resamples."
                      .formatted(rules.resamples());
              case EXPANDED ->
                  "Its interval is an expanded percentile bootstrap of %d resamples."
                      .formatted(rules.resamples());
              case PERCENTILE ->
                  "Its interval is a percentile bootstrap of %d resamples."
                      .formatted(rules.resamples());
              case EXACT -> "Its interval is exact, given the range of the metric.";
            };
    return "Each estimate treats tasks, or their clusters, as the independent units. "
        + interval
        + " The error rate alpha is "
        + plain(rules.alpha())
        + switch (rules.multiplicity()) {
          case NONE -> " for each prediction, with no correction for their number.";
          case BONFERRONI -> ", shared among the predictions by Bonferroni's correction.";
          case HOLM -> ", shared among the predictions by Holm's method.";
        }
        + (rules.looks().isEmpty()
            ? ""
            : " It is divided equally among looks at " + list(rules.looks()) + " trials.")
        + (prereg.labels() == null
            ? ""
            : " Estimates that use the judge's marks have prediction-powered intervals instead,"
                + " corrected by reference labels on "
                + Numerals.counted(prereg.labels().count(), "task")
                + " or clusters, drawn at random.");
  }

  String criteria() {
    return "A prediction is supported if its interval lies wholly inside the predicted region,"
        + " refuted if it lies wholly outside, and otherwise inconclusive. No verdict is"
        + " given on fewer than "
        + Numerals.counted(prereg.analysis().minTasks(), "task")
        + ".";
  }

  String missing() {
    Analysis.Missing missing = prereg.analysis().missing();
    return (missing.rule() == Analysis.Rule.DROP_TASK
            ? "A task that lacks an outcome in a compared arm is dropped from the comparison"
            : "A missing outcome counts as a failure")
        + ", and no verdict is given if the missing share exceeds "
        + plain(missing.atMost())
        + ".";
  }

  /** A sentence or two for each amendment, with every field that it changed. */
  List<String> amendments() {
    return lock.versions().stream()
        .filter(version -> version.amendment() != null)
        .map(
            version -> {
              Lock.Amendment amendment = requireNonNull(version.amendment());
              return "Amendment %d was made %s outcomes existed, and changed %s. Its reason was: %s"
                  .formatted(
                      version.version() - 1,
                      amendment.outcomesExisted() ? "after" : "before",
                      list(amendment.changes().stream().map(Change::field).toList()),
                      sentence(amendment.reason()));
            })
        .toList();
  }

  List<String> caveats() {
    return prereg.caveats().stream()
        .map(
            caveat ->
                "Registered caveat for "
                    + list(caveat.hypotheses())
                    + ": "
                    + sentence(caveat.text()))
        .toList();
  }

  static String sentence(String text) {
    return text.strip().replaceFirst("(?<![.!?])$", ".");
  }

  static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** As in "a, b and c". */
  static String list(Collection<?> items) {
    List<String> words = items.stream().map(String::valueOf).toList();
    int last = words.size() - 1;
    return last < 1
        ? String.join("", words)
        : String.join(", ", words.subList(0, last)) + " and " + words.get(last);
  }
}
