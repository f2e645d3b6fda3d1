package dev.assay.family.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.task.evidence.Criteria;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds one case of the {@code evidence} family: the targets to assess, the observations of them,
 * and an alert. Its id comes from its file's name, which the model never sees.
 */
record CaseFile(
    String id,
    List<String> targets,
    JsonNode observations,
    JsonNode alert,
    @Nullable String cluster) {
  /**
   * A record of a target, and the observation that holds it.
   *
   * @param matched the rules that a program says it matches; absent when their {@code when} decides
   */
  record TargetRecord(
      String kind, ObjectNode record, JsonNode observation, @Nullable Set<String> matched) {
    Optional<Domain.Rule> firstOf(List<Domain.Rule> rules, boolean loosely) {
      return rules.stream().filter(rule -> matches(rule, loosely)).findFirst();
    }

    private boolean matches(Domain.Rule rule, boolean loosely) {
      if (matched != null) {
        return matched.contains(rule.id());
      }
      return loosely
          ? Criteria.holdLoosely(rule.when(), record, observation)
          : Criteria.hold(rule.when(), record, observation);
    }
  }

  boolean accuses(String target) {
    return alert.path("accuses").valueStream().anyMatch(name -> name.asText().equals(target));
  }

  /** For each observation, every record of a target in the collections that the domain names. */
  List<List<TargetRecord>> recordsOf(String target, Domain domain) {
    List<List<TargetRecord>> all = new ArrayList<>();
    for (JsonNode observation : observations) {
      List<TargetRecord> found = new ArrayList<>();
      domain
          .kinds()
          .forEach(
              (name, kind) ->
                  kind.in().stream()
                      .flatMap(collection -> Criteria.at(observation, collection).valueStream())
                      .filter(
                          record ->
                              record.isObject()
                                  && Criteria.at(record, kind.id()).asText().equals(target))
                      .forEach(
                          record ->
                              found.add(
                                  new TargetRecord(name, (ObjectNode) record, observation, null))));
      all.add(found);
    }
    return all;
  }

  CaseFile copy(String name) {
    return new CaseFile(name, targets, observations.deepCopy(), alert, cluster);
  }
}
