package dev.assay.study.schema;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.Document;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.spi.Component;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Walks a document together with its schema, and applies the keywords that a validator ignores.
 *
 * <ul>
 *   <li>{@code default} is filled in.
 *   <li>{@code x-shorthand: KEY} turns a bare text into an object with that key.
 *   <li>{@code x-component} hands the keys that the schema does not list to the named component's.
 *   <li>{@code x-presets} gives, for each value of a setting, other defaults for the settings
 *       beside it.
 *   <li>{@code x-input} marks the path of a file, or of a {@code folder}, that the lock pins.
 *   <li>{@code x-unfrozen} marks a setting that the lock leaves out.
 *   <li>{@code x-since: RELEASE} marks a setting that was added after the first release. The lock
 *       leaves it out while it has its default, so adding it changes no digest.
 *   <li>{@code x-revision: N} marks a component's setting that its earlier revisions do not read.
 * </ul>
 */
final class Resolver {
  private final boolean validating;
  private final Revisions revisions;
  private final List<Violation> violations = new ArrayList<>();
  private final SortedMap<String, Integer> components = new TreeMap<>();
  private final List<Resolved.Input> inputs = new ArrayList<>();
  private final Set<String> unfrozen = new HashSet<>();

  Resolver(boolean validating, Revisions revisions) {
    this.revisions = revisions;
    this.validating = validating;
  }

  List<Violation> violations(Format format, JsonNode tree) {
    enter(format, tree, "", List.of());
    return violations;
  }

  Resolved resolve(Format format, JsonNode tree) {
    enter(format, tree, "", List.of());
    JsonNode frozen = tree.deepCopy();
    unfrozen.forEach(pointer -> remove(frozen, pointer));
    return new Resolved(tree, frozen, components, inputs, revisions);
  }

  static void remove(JsonNode tree, String pointer) {
    JsonPointer at = JsonPointer.compile(pointer);
    if (!at.matches() && tree.at(at.head()) instanceof ObjectNode parent) {
      parent.remove(at.last().getMatchingProperty());
    }
  }

  private void enter(Format format, JsonNode tree, String pointer, List<String> hostKeys) {
    if (validating) {
      violations.addAll(Violation.in(format, tree, pointer, hostKeys));
    }
    walk(format, format.schema(), tree, pointer);
  }

  private JsonNode walk(Format format, JsonNode part, JsonNode written, String pointer) {
    JsonNode schema = format.expand(part);
    JsonNode node = written;
    if (node.isTextual() && schema.has("x-shorthand")) {
      node = Json.object().set(schema.path("x-shorthand").asText(), written);
    }
    if (schema.has("x-unfrozen")) {
      unfrozen.add(pointer);
    }
    if (schema.has("x-input") && node.isTextual()) {
      String kind = schema.path("x-input").asText();
      inputs.add(
          new Resolved.Input(
              pointer, node.asText(), kind.equals("awaited"), kind.equals("folder")));
    }
    if (node instanceof ArrayNode list) {
      for (int i = 0; i < list.size(); i++) {
        list.set(i, walk(format, schema.path("items"), list.get(i), Document.child(pointer, i)));
      }
    } else if (node instanceof ObjectNode map) {
      members(format, schema, map, pointer);
      if (schema.has("x-component")) {
        component(schema, map, pointer);
      }
    }
    if (schema.has("x-since") && isDefault(format, schema, node)) {
      unfrozen.add(pointer);
    }
    return node;
  }

  /** The default may hold defaults of its own, and 1 is the same number as 1.0. */
  private boolean isDefault(Format format, JsonNode schema, JsonNode value) {
    if (!schema.has("default")) {
      return false;
    }
    JsonNode unmarked = schema.<ObjectNode>deepCopy().without("x-since");
    JsonNode filled =
        new Resolver(false, revisions).walk(format, unmarked, schema.get("default").deepCopy(), "");
    return Sha256.ofJson(List.of(filled)).equals(Sha256.ofJson(List.of(value)));
  }

  private void members(Format format, JsonNode schema, ObjectNode map, String pointer) {
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      String chosen = map.path(property.getKey()).asText();
      property.getValue().path("x-presets").path(chosen).forEachEntry(map::putIfAbsent);
    }
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      JsonNode fallback = format.expand(property.getValue()).get("default");
      if (fallback != null) {
        map.putIfAbsent(property.getKey(), fallback.deepCopy());
      }
    }
    for (Map.Entry<String, JsonNode> member : map.properties()) {
      JsonNode part = schema.path("properties").path(member.getKey());
      member.setValue(
          walk(
              format,
              part.isMissingNode() ? schema.path("additionalProperties") : part,
              member.getValue(),
              Document.child(pointer, member.getKey())));
    }
  }

  private void component(JsonNode host, ObjectNode map, String pointer) {
    String kind = host.at("/x-component/kind").asText();
    String by = host.at("/x-component/by").asText();
    if (!map.path(by).isTextual()) {
      return;
    }
    String name = map.path(by).asText();
    Optional<Component> component = Components.find(kind, name);
    if (component.isEmpty()) {
      List<String> known = Components.ofKind(kind).stream().map(Component::name).toList();
      violations.add(
          new Violation(
              Document.child(pointer, by),
              "there is no "
                  + kind
                  + " named "
                  + Problem.quote(name)
                  + ". "
                  + Suggestions.forWord(name, known)));
      return;
    }
    String id = kind + "/" + name;
    components.put(id, revisions.of(id));
    List<String> hostKeys = Format.keys(host);
    ObjectNode settings = map.deepCopy().without(hostKeys);
    enter(Format.named(id), settings, pointer, hostKeys);
    map.setAll(settings);
    removeUnread(id, map, pointer);
  }

  /** Removes the settings that came after the pinned revision, and refuses any that are in use. */
  private void removeUnread(String id, ObjectNode settings, String pointer) {
    for (Map.Entry<String, JsonNode> setting :
        Format.named(id).schema().path("properties").properties()) {
      int needed = setting.getValue().path("x-revision").asInt();
      String at = Document.child(pointer, setting.getKey());
      if (needed > revisions.of(id)
          && settings.remove(setting.getKey()) != null
          && !unfrozen.contains(at)) {
        violations.add(
            new Violation(
                at,
                "this setting needs revision %d of %s, and the study is frozen with revision %d. Remove it, or adopt the newer revision with 'assay amend --upgrade'."
                    .formatted(needed, id, revisions.of(id))));
      }
    }
  }
}
