package dev.assay.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.study.schema.Format;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the tables of a page in docs/reference/settings from the schemas. */
final class SettingsPage {
  /** A setting that this many components have alike is described once, at the end of the page. */
  private static final int SHARED_BY = 3;

  private SettingsPage() {}

  /** A table of the top level, and a section for each setting that holds others. */
  static String ofFile(String format) {
    JsonNode root = Format.named(format).tree();
    List<String> top = new ArrayList<>();
    StringBuilder sections = new StringBuilder();
    settings(root, root)
        .forEach(
            (name, setting) -> {
              List<String> inner = rows(root, setting, "");
              String link = inner.isEmpty() ? "`%s`" : "[`%1$s`](#%1$s)";
              top.add(row(root, root, name, link.formatted(name)));
              if (!inner.isEmpty()) {
                sections.append(section(name, description(name, setting), table(inner)));
              }
            });
    return section("Top level", description(format, root), table(top)) + sections;
  }

  /** A section for each of these components of one kind. */
  static String ofComponents(String kind, List<String> names) {
    Map<String, List<Block>> components = new TreeMap<>();
    names.forEach(name -> components.put(name, blocks(Format.named(kind + "/" + name).tree())));
    List<Block> all = components.values().stream().flatMap(List::stream).toList();
    Map<String, Block> shared = new TreeMap<>();
    all.stream()
        .filter(block -> !block.required() && Collections.frequency(all, block) >= SHARED_BY)
        .forEach(block -> shared.putIfAbsent(block.name(), block));
    StringBuilder page = new StringBuilder();
    components.forEach(
        (name, blocks) -> {
          List<Block> own = blocks.stream().filter(block -> !shared.containsValue(block)).toList();
          String others =
              blocks.stream()
                  .filter(shared::containsValue)
                  .map(block -> "`" + block.name() + "`")
                  .collect(Collectors.joining(", "));
          String text = description(name, Format.named(kind + "/" + name).tree());
          if (blocks.isEmpty()) {
            text += " This " + kind + " has no settings of its own.";
          } else if (!others.isEmpty()) {
            text += "\nOf the [shared settings](#shared-settings), it takes " + others + ".";
          }
          page.append(section(name, text, table(own.stream())));
        });
    if (!shared.isEmpty()) {
      page.append(
          section(
              "Shared settings",
              "Each section above says which of these settings it takes.",
              table(shared.values().stream())));
    }
    return page.toString();
  }

  /** The row of one of a component's settings, and the rows of those inside it. */
  private record Block(String name, boolean required, List<String> rows) {}

  private static List<Block> blocks(JsonNode root) {
    return settings(root, root).keySet().stream()
        .map(name -> new Block(name, required(root, name), rowsOf(root, root, "", name)))
        .toList();
  }

  /** The rows of every setting inside a schema, looking through lists and maps of names. */
  private static List<String> rows(JsonNode root, JsonNode schema, String prefix) {
    if (schema.path("items").isObject()) {
      return rows(root, expand(root, schema.get("items")), prefix);
    }
    if (schema.path("additionalProperties").isObject()) {
      JsonNode entry = expand(root, schema.get("additionalProperties"));
      return rows(root, entry, prefix.isEmpty() ? "" : prefix + "NAME.");
    }
    return settings(root, schema).keySet().stream()
        .flatMap(name -> rowsOf(root, schema, prefix, name).stream())
        .toList();
  }

  private static List<String> rowsOf(JsonNode root, JsonNode parent, String prefix, String name) {
    return Stream.concat(
            Stream.of(row(root, parent, name, "`" + prefix + name + "`")),
            rows(root, settings(root, parent).get(name), prefix + name + ".").stream())
        .toList();
  }

  private static String row(JsonNode root, JsonNode parent, String name, String shown) {
    JsonNode setting = settings(root, parent).get(name);
    JsonNode fallback = setting.get("default");
    JsonNode component = parent.path("x-component");
    return ReferenceText.row(
        shown,
        component.path("by").asText().equals(name)
            ? "the name of a [%1$s](%1$s.md)".formatted(component.path("kind").asText())
            : takes(root, setting),
        required(parent, name) ? "required" : fallback == null ? "" : literal(fallback),
        description(shown, setting)
            + (setting.has("x-unfrozen") ? " The lock leaves it out." : ""));
  }

  private static boolean required(JsonNode parent, String name) {
    return parent.path("required").valueStream().anyMatch(key -> key.asText().equals(name));
  }

  private static Map<String, JsonNode> settings(JsonNode root, JsonNode schema) {
    Map<String, JsonNode> settings = new LinkedHashMap<>();
    schema.path("properties").forEachEntry((name, part) -> settings.put(name, expand(root, part)));
    return settings;
  }

  private static JsonNode expand(JsonNode root, JsonNode part) {
    return part.has("$ref")
        ? expand(root, root.at(part.get("$ref").asText().substring(1)))
            .<ObjectNode>deepCopy()
            .setAll((ObjectNode) part)
        : part;
  }

  /** The type and the range, in words. */
  private static String takes(JsonNode root, JsonNode schema) {
    if (schema.has("const")) {
      return literal(schema.get("const"));
    }
    if (schema.has("enum")) {
      return or(schema.get("enum").valueStream().map(SettingsPage::literal));
    }
    if (schema.has("x-component")) {
      return "a [%1$s](%1$s.md)".formatted(schema.at("/x-component/kind").asText());
    }
    JsonNode type = schema.required("type");
    return or(
        (type.isArray() ? type.valueStream() : Stream.of(type))
            .map(each -> takes(root, schema, each.asText())));
  }

  private static String takes(JsonNode root, JsonNode schema, String type) {
    return switch (type) {
      case "boolean" -> "`true` or `false`";
      case "integer" -> "a whole number" + range(schema, "minimum", "maximum", " (%s)");
      case "number" -> "a number" + range(schema, "minimum", "maximum", " (%s)");
      case "string" ->
          schema.has("x-input")
              ? "a path"
              : "text" + range(schema, "", "maxLength", " (%s characters)");
      case "array" ->
          "a list of "
              + range(schema, "minItems", "maxItems", "%s ")
              + entries(root, schema.path("items"));
      default ->
          schema.has("properties")
              ? "a map"
              : "a map of "
                  + range(schema, "minProperties", "maxProperties", "%s ")
                  + entries(root, schema.path("additionalProperties"));
    };
  }

  private static String entries(JsonNode root, JsonNode entry) {
    return "entries" + (entry.isObject() ? ", each " + takes(root, expand(root, entry)) : "");
  }

  private static String range(JsonNode schema, String lowest, String highest, String form) {
    String low = number(schema.path(lowest));
    String high = number(schema.path(highest));
    String above = lowest.equals("minimum") ? number(schema.path("exclusiveMinimum")) : "";
    String range;
    if (!above.isEmpty()) {
      range = "above " + above + (high.isEmpty() ? "" : ", up to " + high);
    } else if (high.isEmpty()) {
      range = low.isEmpty() ? "" : low + " or more";
    } else {
      range = low.isEmpty() ? "up to " + high : low.equals(high) ? low : low + " to " + high;
    }
    return range.isEmpty() ? "" : form.formatted(range);
  }

  private static String number(JsonNode value) {
    NumberFormat format = NumberFormat.getInstance(Locale.US);
    format.setMaximumFractionDigits(20);
    return value.isNumber() ? format.format(value.decimalValue()) : "";
  }

  /** A value as it is written in YAML. */
  private static String literal(JsonNode value) {
    String text =
        value.isNumber()
            ? value.decimalValue().stripTrailingZeros().toPlainString()
            : value.isTextual()
                ? value.asText()
                : value.toString().replace("\"", "").replace(",", ", ");
    return "`" + text + "`";
  }

  private static String or(Stream<String> choices) {
    return choices
        .collect(Collectors.joining("\n"))
        .replaceFirst("\n(.*)$", " or $1")
        .replace("\n", ", ");
  }

  private static String description(String of, JsonNode schema) {
    return ReferenceText.sentences(of, schema.path("description").asText());
  }

  private static String table(Stream<Block> blocks) {
    return table(blocks.flatMap(block -> block.rows().stream()).toList());
  }

  private static String table(List<String> rows) {
    return ReferenceText.table(rows, "Setting", "Takes", "Default", "Meaning");
  }

  private static String section(String heading, String text, String table) {
    return "\n## " + heading + "\n\n" + text + "\n" + table;
  }
}
