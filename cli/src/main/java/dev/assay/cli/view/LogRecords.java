package dev.assay.cli.view;

import static dev.assay.cli.report.Html.tag;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.cli.report.Html;
import dev.assay.io.json.Json;
import dev.assay.outcome.Trace;
import dev.assay.recorded.Recorded;
import dev.assay.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lays out the trajectories of a recorded study, with whatever its logs hold of them. */
final class LogRecords {
  private static final List<String> CONVERSATIONS = List.of("messages", "turns", "traj");
  private static final List<String> REASONING =
      List.of("reasoning_content", "reasoning", "thinking");
  private static final List<String> BODIES = List.of("content", "message", "text");

  private LogRecords() {}

  /**
   * Reading the logs again can take long, so without {@code logs} there are only the stored
   * measures.
   */
  static List<Side> of(Run run, String task, boolean logs, boolean raw) throws IOException {
    List<Recorded.Shown> records = new ArrayList<>();
    if (logs) {
      Recorded.forEachRecord(
          run,
          shown -> {
            if (shown.task().equals(task)) {
              records.add(shown);
            }
          });
    }
    List<Side> sides = new ArrayList<>();
    for (Trace trace : Recorded.traces(run, task)) {
      Side side = new Side(trace.cell(), trace.trial(), trace, "", new TreeMap<>());
      List<Recorded.Shown> own =
          records.stream()
              .filter(
                  shown -> shown.cell().equals(trace.cell()) && shown.trial().equals(trace.trial()))
              .toList();
      own.forEach(
          shown -> add(side, own.size() == 1 ? Trace.WHOLE : shown.turn(), shown.record(), raw));
      sides.add(side);
    }
    return sides;
  }

  /** Every text that a search looks in. */
  static Stream<String> texts(JsonNode node) {
    JsonNode value = parsed(node);
    return value.isContainerNode()
        ? value.valueStream().flatMap(LogRecords::texts)
        : Stream.of(value.asText());
  }

  /** A table's cell holds nested JSON as text. */
  private static JsonNode parsed(JsonNode value) {
    try {
      return value.asText().startsWith("[") || value.asText().startsWith("{")
          ? Json.read(value.asText().getBytes(UTF_8), JsonNode.class)
          : value;
    } catch (IOException notJson) {
      return value;
    }
  }

  private static void add(Side side, int turn, JsonNode record, boolean raw) {
    record.forEachEntry(
        (name, cell) -> {
          JsonNode value = parsed(cell);
          if (turn == Trace.WHOLE
              && value.path(0).isObject()
              && (CONVERSATIONS.contains(name)
                  || (value.path(0).has("role") && !name.equals("input")))) {
            addConversation(side, value, raw);
          } else {
            side.add(turn, () -> field(name, value, raw));
          }
        });
  }

  /** A turn ends with the assistant's message and the results of its tools. */
  private static void addConversation(Side side, JsonNode messages, boolean raw) {
    int replies = 0;
    for (JsonNode message : messages) {
      String role = message.path("role").asText(message.path("source").asText("assistant"));
      boolean reply = role.equals("assistant") || role.equals("agent");
      replies += reply ? 1 : 0;
      side.add(
          Math.max(1, reply || role.matches("tool|function") ? replies : replies + 1),
          () ->
              Side.said(
                  reply ? "reply" : "user",
                  role,
                  message
                      .propertyStream()
                      .filter(part -> !part.getKey().matches("role|source|id"))
                      .map(
                          part ->
                              role.equals("system") && part.getValue().isTextual()
                                  ? Side.systemPrompt(part.getValue().asText(), raw)
                                  : part(
                                      part.getKey(),
                                      part.getValue(),
                                      raw || role.equals("tool")))));
    }
  }

  private static Html part(String name, JsonNode value, boolean raw) {
    if (value.isTextual() && BODIES.contains(name)) {
      return RichText.of(value.asText(), raw);
    }
    if (value.isTextual() && REASONING.contains(name) && !value.asText().isEmpty()) {
      return Side.folded("Reasoning", RichText.of(value.asText(), raw));
    }
    if (value.path(0).isObject() && BODIES.contains(name)) {
      return tag(
          "div",
          value
              .valueStream()
              .flatMap(JsonNode::propertyStream)
              .filter(inner -> !inner.getKey().equals("type"))
              .map(inner -> part(inner.getKey(), inner.getValue(), raw)));
    }
    return field(name, value, raw);
  }

  private static Html field(String name, JsonNode value, boolean raw) {
    if (value.isContainerNode() ? value.isEmpty() : value.asText("").isEmpty()) {
      return Html.NONE;
    }
    String text = value.isContainerNode() ? Json.pretty(value) : value.asText();
    Html body = value.isContainerNode() ? RichText.code("json", text) : RichText.of(text, raw);
    return value.isContainerNode() && text.length() > Side.LONGEST_UNFOLDED
        ? Side.folded(name, body)
        : tag("div.field", tag("span.who", name), body);
  }
}
