package dev.assay.analysis.standing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.lock.Lock;
import dev.assay.signal.Signals;
import dev.assay.study.Columns;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prereg;
import dev.assay.study.estimate.Term;
import dev.assay.study.schema.Format;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Collects a hypothesis and every setting that it depends on, in one version of a study. {@link
 * Standings} compares two versions to see whether an amendment affected the hypothesis.
 */
final class HypothesisDependencies {
  private final Lock lock;
  private final JsonNode spec;
  private final JsonNode prereg;
  private final ReferenceExpander references;
  private final Map<String, Integer> revisions;
  private final Prereg judged;

  /** Differs between the two versions if the later one changed the reference labels. */
  private final int labelsVersion;

  /**
   * Prepares {@code lock}'s dependencies for comparison with those of the version {@code other}.
   */
  HypothesisDependencies(Lock lock, Lock other) {
    this.lock = lock;
    this.spec = lock.specByContent(lock.inputs());
    this.prereg = Format.named("prereg").resolve(lock.prereg()).tree();
    this.judged = lock.judged();
    this.labelsVersion =
        (lock.version() > other.version() ? lock : other).changesLabels() ? lock.version() : 0;
    this.references = ReferenceExpander.named(spec, lock.components());
    this.revisions = new TreeMap<>(lock.components());
    // A component that only one version has shows in the settings of the arms that use it. A
    // provider matters only to the arms whose models use it, and a signal only to its terms.
    revisions
        .keySet()
        .removeIf(
            name ->
                !other.components().containsKey(name)
                    || name.startsWith("provider/")
                    || name.startsWith("signal/"));
  }

  /**
   * Equal for two versions when nothing that bears on the hypothesis differs; empty if it is
   * absent.
   */
  Map<String, List<Object>> of(String id) {
    Map<String, List<Object>> found = new HashMap<>();
    collect(id, found);
    return found;
  }

  private void collect(String id, Map<String, List<Object>> found) {
    Optional<JsonNode> written =
        prereg
            .path("hypotheses")
            .valueStream()
            .filter(each -> each.path("id").asText().equals(id))
            .findFirst();
    if (written.isEmpty() || found.containsKey(id)) {
      return;
    }
    Hypothesis hypothesis = Json.bind(written.get(), Hypothesis.class);
    List<Object> used =
        new ArrayList<>(
            List.of(
                written.get(),
                analysis(hypothesis),
                spec.path("seed"),
                spec.path("trials"),
                spec.path("recurring"),
                references.withJudges(spec.path("tasks")),
                revisions));
    hypothesis.terms().forEach(term -> used.add(term(term)));
    if (hypothesis.terms().stream().anyMatch(judged::isLabelled)) {
      used.add(labelsVersion);
    }
    found.put(id, used);
    hypothesis.dependencies().forEach(other -> collect(other, found));
  }

  private JsonNode analysis(Hypothesis hypothesis) {
    ObjectNode analysis = prereg.path("analysis").deepCopy();
    return hypothesis.terms().stream().anyMatch(Term::scoresSignal)
        ? analysis
        : analysis.without("window");
  }

  /** Its metric or signal, its arm, and the arm's models or recorded files. */
  private List<Object> term(Term term) {
    JsonNode arm = spec.path("arms").path(term.arm());
    String signal = term.signal();
    String only = term.selector().getOrDefault(Columns.MODEL, arm.path(Columns.MODEL).textValue());
    Object reader =
        signal == null ? metric(term.metric()) : Signals.frozen(spec, lock.components(), signal);
    return List.of(
        reader,
        references.arm(arm),
        references.watchers(arm, Json.tree(reader)),
        spec.path("models")
            .propertyStream()
            .filter(model -> only == null || only.equals(model.getKey()))
            .collect(Collectors.toMap(Map.Entry::getKey, model -> withRevision(model.getValue()))),
        spec.path("recorded")
            .valueStream()
            .filter(file -> file.path("arm").asText(term.arm()).equals(term.arm()))
            .toList());
  }

  /** A metric, and any that says whether its trials succeed. */
  private List<JsonNode> metric(String name) {
    JsonNode own = prereg.path("metrics").path(name);
    return List.of(own, prereg.path("metrics").path(own.path("of").asText()));
  }

  private List<Object> withRevision(JsonNode model) {
    return Arrays.asList(
        model, lock.components().get("provider/" + model.path("provider").asText()));
  }
}
