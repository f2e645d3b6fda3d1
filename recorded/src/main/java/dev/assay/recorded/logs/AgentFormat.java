package dev.assay.recorded.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.file.Gzip;
import dev.assay.io.json.Json;
import dev.assay.recorded.messages.Replies;
import dev.assay.recorded.spi.LogFormat;
import dev.assay.signal.spi.Reading;
import dev.assay.study.Columns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds what the readers of agent benchmarks' logs have in common. */
abstract class AgentFormat implements LogFormat {
  static final String PROMPT_TOKENS = "prompt_tokens";
  static final String COMPLETION_TOKENS = "completion_tokens";

  @Override
  public int revision() {
    return 1;
  }

  /** Recognises a file whose first bytes hold all of some JSON keys. */
  static Optional<ObjectNode> withKeys(byte[] head, String... keys) {
    String text = new String(head, UTF_8);
    return Stream.of(keys)
            .allMatch(key -> Pattern.compile("\"" + key + "\"\\s*:").matcher(text).find())
        ? Optional.of(Json.object())
        : Optional.empty();
  }

  /** The tools write 0 tokens, and a cost of 0, when they did not count any. */
  static Map<String, Double> usage(double prompt, double completion, double cost) {
    boolean counted = prompt > 0 || completion > 0;
    Map<String, Double> usage = new HashMap<>();
    usage.put(PROMPT_TOKENS, counted ? prompt : Double.NaN);
    usage.put(COMPLETION_TOKENS, counted ? completion : Double.NaN);
    usage.put(Columns.TOKENS, counted ? prompt + completion : Double.NaN);
    usage.put("cost", counted || cost > 0 ? cost : Double.NaN);
    return usage;
  }

  /** The sum of a field over the items that have it, or NaN if none does. */
  static double sum(List<? extends JsonNode> items, String pointer) {
    return items.stream()
        .mapToDouble(item -> Sample.amount(item.at(pointer)))
        .filter(amount -> !Double.isNaN(amount))
        .reduce(Double::sum)
        .orElse(Double.NaN);
  }

  /** The texts that the study reads of the agent's chat messages; none if it reads no text. */
  static List<Map<String, String>> turns(
      Reading reading, long line, List<? extends JsonNode> replies) {
    if (reading.texts().isEmpty()) {
      return List.of();
    }
    return new Replies(reading.name(), line)
        .read(Json.tree(replies), true).stream()
            .map(reply -> reply.texts(reading.texts()))
            .toList();
  }

  /** A record for the viewer, which finds a conversation under this name. */
  static JsonNode withMessages(ObjectNode record, List<? extends JsonNode> messages) {
    return Json.object()
        .<ObjectNode>setAll(record)
        .set("messages", record.arrayNode().addAll(messages));
  }

  /** A chat message of the agent's. */
  static ObjectNode reply(JsonNode content, Stream<String> tools) {
    ObjectNode reply = Json.object().put("role", "assistant");
    reply.set("content", content);
    ArrayNode calls = reply.putArray("tool_calls");
    tools.forEach(tool -> calls.addObject().put("name", tool));
    return reply;
  }

  /** Ends a log that has the agent's messages, and gives the names of what it offers. */
  static Set<String> finishWithTexts(SampleConverter samples) {
    Set<String> offered = samples.finish();
    offered.addAll(List.of(Columns.REPLY_TEXT, Columns.TOOL_NAMES));
    return offered;
  }

  /** The names in a file's path, from the outermost folder to the file's own. */
  static List<String> pathOf(Reading reading) {
    return List.of(Gzip.plainName(reading.name()).split("[/\\\\]"));
  }
}
