package dev.assay.study.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.spi.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Turns a file's format into one standard JSON Schema, for editors. An editor does not know {@code
 * x-component}, so each such place gets the names of the components on the class path, and a rule
 * of the form "if it names this component, then it has these settings" for each of them.
 */
public final class EditorSchema {
  /** The keywords whose value maps names, which may be anything, to schemas. */
  private static final Set<String> NAMED =
      Set.of("properties", "patternProperties", "dependentSchemas", "$defs", "definitions");

  /** The keywords whose value is data, which only looks like a schema. */
  private static final Set<String> DATA =
      Set.of("default", "const", "enum", "examples", "dependentRequired");

  private final ObjectNode definitions = Json.object();
  private final List<List<String>> hosts = new ArrayList<>();

  private EditorSchema() {}

  /** The schema of a format such as {@code spec}, as a file that refers to no other. */
  public static String text(String format) {
    EditorSchema editor = new EditorSchema();
    ObjectNode root = (ObjectNode) Format.named(format).tree();
    editor.convert(root, "#");
    root.withObjectProperty("$defs").setAll(editor.definitions);
    return Json.pretty(root);
  }

  /** Rewrites part of a schema file in place. That file will stand at {@code base}. */
  private void convert(JsonNode part, String base) {
    if (!(part instanceof ObjectNode schema)) {
      part.forEach(each -> convert(each, base));
      return;
    }
    JsonNode component = schema.path("x-component");
    boolean shorthand = schema.path("x-shorthand").equals(component.path("by"));
    schema.properties().removeIf(keyword -> keyword.getKey().startsWith("x-"));
    schema.forEachEntry(
        (keyword, value) -> {
          if (NAMED.contains(keyword)) {
            value.forEach(each -> convert(each, base));
          } else if (!DATA.contains(keyword)) {
            convert(value, base);
          }
        });
    if (schema.has("$ref")) {
      schema.put("$ref", base + schema.path("$ref").asText().substring(1));
    }
    if (component.isObject()) {
      addComponents(
          schema, component.path("kind").asText(), component.path("by").asText(), shorthand);
    }
  }

  private void addComponents(ObjectNode host, String kind, String by, boolean shorthand) {
    List<String> hostKeys = Format.keys(host);
    ObjectNode chooser = host.withObjectProperty("properties").withObjectProperty(by);
    ArrayNode rules = host.withArrayProperty("allOf");
    ArrayNode bare = host.arrayNode();
    for (Component component : Components.ofKind(kind)) {
      Format format = Format.named(kind + "/" + component.name());
      ObjectNode name =
          Json.object()
              .put("const", component.name())
              .put("description", format.schema().path("description").asText());
      chooser.withArrayProperty("anyOf").add(name);
      if (shorthand && !needsSettings(format.schema())) {
        bare.add(name);
      }
      ObjectNode rule = rules.addObject();
      ObjectNode named = rule.putObject("if").put("type", "object");
      named.putObject("properties").putObject(by).put("const", component.name());
      if (!chooser.path("default").asText().equals(component.name())) {
        named.putArray("required").add(by);
      }
      rule.putObject("then").put("$ref", define(component, format, hostKeys));
    }
    if (shorthand) {
      bare.addObject().put("type", "object");
      rules.addObject().set("anyOf", bare);
    }
  }

  /** Whether the component's name alone is not enough. */
  private static boolean needsSettings(JsonNode schema) {
    return !schema.path("required").isEmpty()
        || (schema.has("oneOf")
            && schema.path("oneOf").valueStream().allMatch(EditorSchema::needsSettings));
  }

  /** Adds a component's schema, which then also allows its host's keys, and returns its address. */
  private String define(Component component, Format format, List<String> hostKeys) {
    if (!hosts.contains(hostKeys)) {
      hosts.add(hostKeys);
    }
    String name = component.kind() + "." + component.name() + "." + hosts.indexOf(hostKeys);
    String address = "#/$defs/" + name;
    if (!definitions.has(name)) {
      ObjectNode schema = (ObjectNode) format.tree();
      schema.remove(List.of("$schema", "$id"));
      // It is added before it is converted, since a component may hold others of its own kind.
      definitions.set(name, schema);
      convert(schema, address);
      hostKeys.forEach(key -> schema.withObjectProperty("properties").put(key, true));
    }
    return address;
  }
}
