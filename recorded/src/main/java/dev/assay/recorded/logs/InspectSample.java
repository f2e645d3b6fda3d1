package dev.assay.recorded.logs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.recorded.table.ToolNames;
import dev.assay.study.Columns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the fields that Assay needs from one Inspect sample. It skips the sample's events, which
 * make up most of a log.
 */
final class InspectSample {
  private static final Set<String> KEPT =
      Set.of(
          "id",
          "epoch",
          "input",
          "choices",
          "target",
          "scores",
          "metadata",
          "model_usage",
          "started_at",
          "error",
          "invalidation");
  private static final Pattern REFERENCE = Pattern.compile("(?:attachment|tc)://(\\w+)");

  private final ObjectNode sample = Json.object();
  private final LogJson json;

  InspectSample(LogJson json, boolean messages, boolean fallbacks) throws IOException {
    this.json = json;
    json.fields(
        key -> {
          if (KEPT.contains(key)
              || (messages && key.equals("messages"))
              || (fallbacks && key.equals("model_fallbacks"))) {
            json.put(sample, key);
          } else if (key.equals("attachments") && json.atObject()) {
            // Most attachments serve the events. Which do not is known once the texts have been
            // read.
            boolean known = sample.has("input") && (!messages || sample.has("messages"));
            Set<String> used = references(sample).collect(Collectors.toSet());
            sample.set(key, json.object(hash -> !known || used.contains(hash)));
          }
        });
  }

  private static Stream<String> references(JsonNode node) {
    if (node.isContainerNode()) {
      return node.valueStream().flatMap(InspectSample::references);
    }
    Matcher reference = REFERENCE.matcher(node.asText());
    return reference.matches() ? Stream.of(reference.group(1)) : Stream.empty();
  }

  JsonNode get(String field) {
    return sample.path(field);
  }

  /** The sample with its attachments in place. */
  JsonNode shown() {
    return attached(sample.deepCopy().without("attachments"));
  }

  private JsonNode attached(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(attached(field.getValue())));
    } else if (node instanceof ArrayNode list) {
      IntStream.range(0, list.size()).forEach(i -> list.set(i, attached(list.get(i))));
    }
    Matcher reference = REFERENCE.matcher(node.asText());
    return reference.matches() && get("attachments").has(reference.group(1))
        ? get("attachments").get(reference.group(1))
        : node;
  }

  @Nullable String error() {
    if (sample.hasNonNull("error")) {
      String message = get("error").path("message").asText("");
      return message.isBlank() ? "error" : message;
    }
    if (!get("model_fallbacks").isEmpty()) {
      JsonNode first = get("model_fallbacks").path(0);
      return first.path("model").asText()
          + " fell back to "
          + first.path("fallback_model").asText();
    }
    return sample.hasNonNull("invalidation") ? "invalidated" : null;
  }

  /** The input, choices and target, without the ids that each run gives its messages. */
  String content() {
    List<String> parts = new ArrayList<>();
    if (get("input").isArray()) {
      get("input")
          .forEach(
              message -> parts.add(message.path("role").asText() + ": " + text(message, true)));
    } else {
      parts.add("user: " + resolved(get("input")));
    }
    parts.addAll(List.of(Sample.text(get("choices")), Sample.text(get("target"))));
    return Sample.text(Json.tree(parts));
  }

  /** The texts of each assistant message, other than examples that came with the input. */
  List<Map<String, String>> turns(List<String> wanted) {
    List<Map<String, String>> turns = new ArrayList<>();
    for (JsonNode message : get("messages")) {
      if (message.path("role").asText().equals("assistant")
          && !message.path("source").asText().equals("input")) {
        Map<String, String> texts = new HashMap<>();
        if (wanted.contains(Columns.REPLY_TEXT)) {
          texts.put(Columns.REPLY_TEXT, text(message, false));
        }
        if (wanted.contains(Columns.TOOL_NAMES)) {
          texts.put(
              Columns.TOOL_NAMES,
              message
                  .path("tool_calls")
                  .valueStream()
                  .map(call -> ToolNames.word(call.path("function").asText("")))
                  .collect(Collectors.joining(" ")));
        }
        turns.add(texts);
      }
    }
    return turns;
  }

  private String text(JsonNode message, boolean media) {
    JsonNode content = message.path("content");
    if (!content.isArray()) {
      return resolved(content);
    }
    List<String> parts = new ArrayList<>();
    for (JsonNode part : content) {
      String type = part.path("type").asText();
      if (media || type.equals("text") || type.equals("reasoning")) {
        // A part keeps its body under the name of its type. Redacted reasoning is encrypted.
        parts.add(resolved(part.path(part.path("redacted").asBoolean() ? "summary" : type)));
      }
    }
    return String.join("\n", parts);
  }

  private String resolved(JsonNode value) {
    String text = value.isContainerNode() ? Sample.text(value) : value.asText("");
    Matcher reference = REFERENCE.matcher(text);
    if (!reference.matches()) {
      return text;
    }
    String attached = get("attachments").path(reference.group(1)).textValue();
    if (attached == null) {
      throw json.refusal(
          "sample "
              + Problem.quote(get("id").asText())
              + " lacks its "
              + Problem.quote(text)
              + ". Use the log as Inspect wrote it.");
    }
    return attached;
  }
}
