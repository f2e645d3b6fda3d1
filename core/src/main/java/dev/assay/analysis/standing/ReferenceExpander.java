package dev.assay.analysis.standing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.signal.Signals;
import dev.assay.study.Columns;
import dev.assay.study.ModelSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Expands the names of judges, signals and other arms in an arm's settings into their definitions,
 * so that arms can be compared by content.
 */
final class ReferenceExpander {
  private static final String MONITOR = "monitor";

  private final JsonNode spec;
  private final Map<String, Integer> revisions;
  private final boolean named;

  private ReferenceExpander(JsonNode spec, Map<String, Integer> revisions, boolean named) {
    this.spec = spec;
    this.revisions = revisions;
    this.named = named;
  }

  /** Keeps every name, since a trajectory under a new one is drawn again. */
  static ReferenceExpander named(JsonNode spec, Map<String, Integer> revisions) {
    return new ReferenceExpander(spec, revisions, true);
  }

  /** Drops names and keeps only what an arm does, so that a renamed arm is still recognised. */
  static ReferenceExpander anonymous(JsonNode spec) {
    return new ReferenceExpander(spec, Map.of(), false);
  }

  JsonNode arm(JsonNode arm) {
    return arm(arm, true);
  }

  /** An arm that another follows may follow none itself. */
  private JsonNode arm(JsonNode arm, boolean mayFollow) {
    if (!(withJudges(arm) instanceof ObjectNode copy)) {
      return arm;
    }
    // Watchers change nothing that an arm does.
    copy.remove("watchers");
    if (copy.path(MONITOR) instanceof ObjectNode monitor) {
      monitor
          .properties()
          .forEach(
              setting ->
                  setting.setValue(referent(setting.getKey(), setting.getValue(), mayFollow)));
    }
    for (Map.Entry<String, JsonNode> axis : copy.path("sweep").properties()) {
      if (axis.getKey().startsWith(MONITOR + ".")) {
        String setting = axis.getKey().substring(MONITOR.length() + 1);
        axis.setValue(
            Json.tree(
                axis.getValue()
                    .valueStream()
                    .map(value -> referent(setting, value, mayFollow))
                    .toList()));
      }
    }
    return named ? copy : copy.without(List.of(Columns.MODEL, "privileged"));
  }

  /** Those of an arm's watchers whose measures some settings name. */
  List<JsonNode> watchers(JsonNode arm, JsonNode reader) {
    return arm.path("watchers")
        .propertyStream()
        .filter(watcher -> reader.toString().contains('"' + watcher.getKey() + "_"))
        .map(watcher -> arm(Json.object().set(MONITOR, watcher.getValue())))
        .toList();
  }

  /** A copy of some settings, with each judge and embedder that they name. */
  JsonNode withJudges(JsonNode settings) {
    JsonNode copy = settings.deepCopy();
    for (String role : List.of("judge", "embedder")) {
      for (JsonNode holder : copy.findParents(role)) {
        JsonNode name = holder.path(role);
        JsonNode model = spec.path(role + "s").path(name.asText());
        if (model.isObject()) {
          Integer revision = revisions.get("provider/" + model.path("provider").asText());
          ((ObjectNode) holder)
              .set(
                  role,
                  standingFor(
                      name,
                      named ? Arrays.asList(model, revision) : ModelSpec.withoutPolicy(model)));
        }
      }
    }
    return copy;
  }

  /** Monitors are plug-ins, so any setting of one whose text is an arm's name may refer to it. */
  private JsonNode referent(String setting, JsonNode value, boolean mayFollow) {
    if (!value.isTextual() || setting.equals("kind")) {
      return value;
    }
    if (setting.equals("signal")) {
      return standingFor(value, Signals.frozen(spec, revisions, value.asText()));
    }
    JsonNode other = spec.path("arms").path(value.asText());
    return mayFollow && other.isObject() ? standingFor(value, arm(other, false)) : value;
  }

  private JsonNode standingFor(JsonNode name, Object content) {
    return Json.tree(named ? List.of(name, content) : content);
  }
}
