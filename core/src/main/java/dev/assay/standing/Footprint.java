package dev.assay.standing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.estimate.Term;
import dev.assay.json.Json;
import dev.assay.lock.Lock;
import dev.assay.schema.Format;
import dev.assay.signal.Signals;
import dev.assay.study.Columns;
import dev.assay.study.Hypothesis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a version of a study says about one hypothesis, and about everything that it uses. */
final class Footprint {
  private final Lock lock;
  private final JsonNode spec;
  private final JsonNode prereg;

  Footprint(Lock lock) {
    this.lock = lock;
    this.spec = lock.specByContent(lock.inputs());
    this.prereg = Format.named("prereg").resolve(lock.prereg()).tree();
  }

  /**
   * Equal for two versions when nothing that bears on the hypothesis differs; empty if it is
   * absent.
   */
  List<Object> of(String id) {
    Optional<JsonNode> written =
        prereg
            .path("hypotheses")
            .valueStream()
            .filter(each -> each.path("id").asText().equals(id))
            .findFirst();
    if (written.isEmpty()) {
      return List.of();
    }
    Hypothesis hypothesis = Json.bind(written.get(), Hypothesis.class);
    List<Object> used =
        new ArrayList<>(
            List.of(
                written.get(),
                analysis(hypothesis),
                spec.path("seed"),
                spec.path("trials"),
                spec.path("tasks"),
                spec.path("judges")));
    Map<String, Integer> revisions = new TreeMap<>(lock.components());
    // A provider matters only to the arms whose models use it, and a signal only to its terms.
    revisions.keySet().removeIf(name -> name.startsWith("provider/") || name.startsWith("signal/"));
    used.add(revisions);
    for (Term term : hypothesis.terms()) {
      JsonNode arm = spec.path("arms").path(term.arm());
      String signal = term.signal();
      used.addAll(
          List.of(
              signal == null ? prereg.path("metrics").path(term.metric()) : signal(signal), arm));
      Stream.of(arm.at("/monitor/signal"), arm.path("sweep").path("monitor.signal"))
          .flatMap(named -> named.isTextual() ? Stream.of(named) : named.valueStream())
          .forEach(live -> used.add(signal(live.asText())));
      String only = term.selector().getOrDefault(Columns.MODEL, arm.path("model").textValue());
      spec.path("models").properties().stream()
          .filter(model -> only == null || only.equals(model.getKey()))
          .sorted(Map.Entry.comparingByKey())
          .forEach(
              model ->
                  used.add(
                      Arrays.asList(
                          model.getKey(),
                          model.getValue(),
                          lock.components()
                              .get("provider/" + model.getValue().path("provider").asText()))));
      spec.path("recorded")
          .valueStream()
          .filter(file -> file.path("arm").asText(term.arm()).equals(term.arm()))
          .forEach(used::add);
    }
    hypothesis.dependencies().forEach(other -> used.add(of(other)));
    return used;
  }

  private JsonNode analysis(Hypothesis hypothesis) {
    ObjectNode analysis = prereg.path("analysis").deepCopy();
    return hypothesis.terms().stream().anyMatch(Term::scoresSignal)
        ? analysis
        : analysis.without("window");
  }

  /** The settings and revisions of a signal, and of those from which it is built. */
  private List<Object> signal(String name) {
    return Signals.frozen(spec, lock.components(), name);
  }
}
