package dev.assay.study;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.yaml.Document;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.EstimateException;
import dev.assay.study.estimate.Term;
import dev.assay.study.schema.Format;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the rules for a pre-registration that its schema cannot express, such as that each
 * estimate names a known arm and metric.
 */
public final class PreregRules {
  private final Prereg prereg;
  private final @Nullable Spec spec;
  private final Document document;
  private final List<Problem> problems = new ArrayList<>();
  private boolean scoresSignal;

  private PreregRules(Prereg prereg, @Nullable Spec spec, Document document) {
    this.prereg = prereg;
    this.spec = spec;
    this.document = document;
  }

  /** Checks it by itself, and against its spec unless that is too broken to read. */
  public static List<Problem> check(Prereg prereg, @Nullable Spec spec, Document document) {
    PreregRules rules = new PreregRules(prereg, spec, document);
    prereg.metrics().forEach(rules::metric);
    rules.looks(prereg.analysis().looks());
    Stream.of("/hypotheses", "/caveats", "/forbidden_claims")
        .map(document::repeatedIds)
        .forEach(rules.problems::addAll);
    for (int i = 0; i < prereg.hypotheses().size(); i++) {
      rules.hypothesis(prereg.hypotheses().get(i), "/hypotheses/" + i);
    }
    for (int i = 0; i < prereg.caveats().size(); i++) {
      for (String id : prereg.caveats().get(i).hypotheses()) {
        rules.find(id, "/caveats/" + i + "/for");
      }
    }
    OutputRules.check(prereg, spec, rules::add);
    rules.window();
    if (rules.problems.isEmpty()) {
      MethodRules.check(prereg, spec, rules::add);
    }
    return rules.problems;
  }

  private void looks(List<Integer> looks) {
    String at = "/analysis/looks";
    if (!looks.equals(List.copyOf(new TreeSet<>(looks)))) {
      add(at, "the looks must rise, as in [1, 3]. Put them in order, each once.");
    } else if (spec != null && spec.isRecorded() && !looks.isEmpty()) {
      add(
          at,
          "a recorded study has no trials to top up. Remove 'looks', and divide 'alpha' by the"
              + " number of times that you will look.");
    } else if (spec != null && prereg.analysis().look(spec.trials()) == 0) {
      add(
          at,
          "the spec has 'trials: "
              + spec.trials()
              + "', which is not a registered look. Set it to one of "
              + looks
              + ".");
    }
  }

  private void window() {
    if (prereg.analysis().window() != null && !scoresSignal && problems.isEmpty()) {
      add(
          "/analysis/window",
          "'window' has no effect, since no estimate scores a signal. Remove it, or add one such as"
              + " recall(SIGNAL on ARM).");
    }
  }

  private void metric(String name, Metric metric) {
    String at = Document.child("/metrics", name);
    if (Metric.BUILT_IN.containsKey(name)) {
      add(at, Problem.quote(name) + " is a built-in metric. Give yours another name.");
    }
    for (String key :
        metric.overTrials() == null ? List.of("of") : List.of("at_least", "range", "where")) {
      JsonNode value = written(at, key);
      if (!value.isMissingNode() && !(value.isObject() && value.isEmpty())) {
        add(
            at + "/" + key,
            metric.overTrials() == null
                ? "'of' has an effect only beside 'pass_at' or 'pass_all'. Remove it."
                : "'" + key + "' has no effect here. Move it to the metric that 'of' names.");
      }
    }
    for (String measure : metric.measures()) {
      if (Columns.IDENTITY.contains(measure)) {
        add(
            at,
            Problem.quote(measure)
                + " says what a row is about, and is no measure. Name a column of numbers.");
      }
    }
  }

  private void hypothesis(Hypothesis hypothesis, String at) {
    hypothesis.requires().forEach(id -> reference(id, at + "/requires"));
    if (dependsOn(hypothesis, hypothesis.id(), new HashSet<>())) {
      add(
          at,
          hypothesis.id()
              + " depends on itself, through 'requires' or 'all_of'. Break the circle.");
    }
    if (!hypothesis.allOf().isEmpty()) {
      conjunction(hypothesis, at);
      return;
    }
    String estimate = hypothesis.estimate();
    if (estimate != null) {
      estimate(estimate, at + "/estimate");
    } else if (Stream.of("estimate", "all_of")
        .allMatch(
            key -> written(at, key).isMissingNode() || written(at, key).toString().equals("[]"))) {
      add(at, hypothesis.id() + " has neither 'estimate' nor 'all_of'. Add one.");
    }
    Prediction predict = hypothesis.predict();
    if (predict != null && predict.low() >= predict.high()) {
      add(at + "/predict", "nothing lies " + predict.words() + ". Put the lower bound first.");
    }
    dimensions(hypothesis, at);
  }

  private void dimensions(Hypothesis hypothesis, String at) {
    for (String dimension : hypothesis.pool()) {
      if (!dimension.equals(Columns.MODEL)
          && spec != null
          && !spec.sweptNames().contains(dimension)) {
        add(
            at + "/pool",
            "cannot pool over "
                + Problem.quote(dimension)
                + ". Only 'model' and swept settings have cells to pool; tasks are pooled unless"
                + " 'by' parts them.");
      } else if (hypothesis.by().contains(dimension)) {
        add(at + "/pool", Problem.quote(dimension) + " is in both 'by' and 'pool'. Keep one.");
      }
    }
    if (hypothesis.where().containsKey(Columns.MODEL)
        || (spec != null
            && !Collections.disjoint(hypothesis.where().keySet(), spec.sweptNames()))) {
      add(
          at + "/where",
          "'where' chooses tasks. To choose a model or a swept value, write it in the estimate, as"
              + " in accuracy(arm[model=NAME]).");
    }
    if (spec != null) {
      varies(hypothesis, spec, at + "/varies");
    }
  }

  private void conjunction(Hypothesis hypothesis, String at) {
    for (String key :
        List.of("estimate", "predict", "varies", "by", "where", "pool", "ecological")) {
      if (!written(at, key).isMissingNode()) {
        add(at + "/" + key, "'" + key + "' has no effect beside 'all_of'. Move it to the parts.");
      }
    }
    for (String id : hypothesis.allOf()) {
      reference(id, at + "/all_of");
      if (prereg.hypothesis(id).filter(part -> !part.allOf().isEmpty()).isPresent()) {
        add(
            at + "/all_of",
            "'all_of' cannot be nested. List the parts of " + id + " here instead.");
      }
    }
  }

  private Optional<Hypothesis> find(String id, String at) {
    Optional<Hypothesis> target = prereg.hypothesis(id);
    if (target.isEmpty()) {
      add(
          at,
          "unknown hypothesis "
              + Problem.quote(id)
              + ". "
              + Suggestions.forWord(id, prereg.hypotheses().stream().map(Hypothesis::id).toList()));
    }
    return target;
  }

  private void reference(String id, String at) {
    if (find(id, at)
        .filter(target -> target.predict() == null && target.allOf().isEmpty())
        .isPresent()) {
      add(at, id + " predicts nothing, so it can never be SUPPORTED. Give it a 'predict'.");
    }
  }

  private boolean dependsOn(Hypothesis hypothesis, String id, Set<String> visited) {
    for (String next : hypothesis.dependencies()) {
      if (next.equals(id)
          || (visited.add(next)
              && prereg.hypothesis(next).filter(h -> dependsOn(h, id, visited)).isPresent())) {
        return true;
      }
    }
    return false;
  }

  private void estimate(String text, String at) {
    List<Term> terms;
    try {
      terms = Estimate.parse(text).terms();
    } catch (EstimateException e) {
      add(at, "cannot read the estimate: " + e.getMessage());
      return;
    }
    Set<String> metrics = prereg.metricNames();
    for (Term term : terms) {
      String signal = term.signal();
      if (signal != null) {
        signal(term.metric(), signal, at);
      } else if (!metrics.contains(term.metric()) && SignalMetric.words().contains(term.metric())) {
        add(
            at,
            Problem.quote(term.metric())
                + " scores a signal. Write "
                + term.metric()
                + "(SIGNAL on "
                + term.arm()
                + "), or declare a metric of that name.");
      } else if (!metrics.contains(term.metric())) {
        add(
            at,
            "unknown metric "
                + Problem.quote(term.metric())
                + ". "
                + Suggestions.forWord(term.metric(), metrics));
      }
      if (spec != null && !spec.arms().containsKey(term.arm())) {
        add(
            at,
            "unknown arm "
                + Problem.quote(term.arm())
                + ". "
                + Suggestions.forWord(term.arm(), spec.arms().keySet()));
      }
    }
  }

  private void signal(String metric, String signal, String at) {
    scoresSignal = true;
    if (!SignalMetric.words().contains(metric)) {
      add(
          at,
          Problem.quote(metric)
              + " is no metric of a signal. "
              + Suggestions.forWord(metric, SignalMetric.words()));
    }
    if (spec != null && !spec.signals().containsKey(signal)) {
      add(
          at,
          "unknown signal "
              + Problem.quote(signal)
              + ". "
              + (spec.signals().isEmpty()
                  ? "Declare it under 'signals' in the spec."
                  : Suggestions.forWord(signal, spec.signals().keySet())));
    }
  }

  private void varies(Hypothesis hypothesis, Spec spec, String at) {
    Set<String> settings = new TreeSet<>(List.of(Columns.MODEL));
    if (spec.isRecorded()) {
      spec.arms().values().stream()
          .map(Arm::factors)
          .filter(Objects::nonNull)
          .forEach(factors -> settings.addAll(factors.keySet()));
      if (spec.recorded().stream().anyMatch(file -> !file.format().equals("table"))) {
        settings.addAll(LoggedSettings.NAMES);
      }
    } else {
      settings.addAll(Format.named("spec").keys("/$defs/arm"));
      settings.removeAll(List.of("factors", "privileged", "sweep"));
      spec.allSettings().forEach(arm -> arm.parts().forEach(settings::add));
    }
    settings.addAll(spec.sweptNames());
    for (String setting : hypothesis.varies()) {
      if (!settings.contains(setting) && !isFieldOfInput(setting, spec)) {
        add(
            at,
            "no arm has a setting or factor "
                + Problem.quote(setting)
                + ". "
                + Suggestions.forWord(setting, settings));
      }
    }
  }

  private static boolean isFieldOfInput(String setting, Spec spec) {
    return setting.startsWith(Prompt.FIELD_OF_INPUT)
        && spec.allSettings()
            .map(Arm::input)
            .filter(Objects::nonNull)
            .map(Prompt::text)
            .filter(Objects::nonNull)
            .anyMatch(
                text ->
                    !Prompt.without(text, setting.substring(Prompt.FIELD_OF_INPUT.length()))
                        .equals(text));
  }

  private JsonNode written(String at, String key) {
    return document.root().at(at).path(key);
  }

  private void add(String pointer, String message) {
    problems.add(document.invalid(pointer, message));
  }
}
