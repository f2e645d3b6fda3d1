package dev.assay.provider.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.ToolCall;
import dev.assay.provider.spi.Usage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Parses the body of a chat completion in one pass, skipping unknown fields. */
final class ChatResponse {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(64).build())
          .build()
          .setCodec(new ObjectMapper());

  /**
   * The fields of a message that the API defines. Any other belongs to the server, and is echoed.
   */
  private static final Set<String> STANDARD =
      Set.of("role", "content", "refusal", "tool_calls", "function_call", "annotations", "audio");

  private final List<ToolCall> calls = new ArrayList<>();
  private final ObjectNode echo = Json.object();
  private boolean hasMessage;
  private String content = "";
  private String reasoning = "";
  private String refusal = "";
  private String model = "";
  private String finishReason = "";
  private String nativeReason = "";
  private String fingerprint = "";
  private long cachedTokens;
  private long cacheWriteTokens;
  private long reasoningTokens;
  private long promptTokens = -1;
  private long completionTokens = -1;
  private long totalTokens = -1;

  /** Reads the value at which the parser stands, or leaves it to be skipped. */
  private interface FieldReader<T> {
    void read(T target, String name, JsonParser in) throws IOException;
  }

  private ChatResponse() {}

  /** Empty unless the body is whole JSON, with a message or the reason why there is none. */
  static Optional<Completion> read(byte[] body) {
    ChatResponse response = new ChatResponse();
    try (JsonParser in = JSON.createParser(body)) {
      in.nextToken();
      fields(in, response, ChatResponse::top);
      return in.nextToken() == null ? response.completion() : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private Optional<Completion> completion() {
    String ending = Ending.either(finishReason, nativeReason);
    if (!hasMessage && Ending.of(ending) == Ending.FINISHED) {
      return Optional.empty();
    }
    // Some servers bill reasoning as output, and count it only in the total.
    long output = Math.max(completionTokens, totalTokens - promptTokens);
    long thought = Math.max(reasoningTokens, completionTokens < 0 ? 0 : output - completionTokens);
    return Optional.of(
        new Completion(
            // A refusal is what the model said, and so is its answer.
            content.isEmpty() ? refusal : content,
            reasoning,
            calls,
            ending,
            model,
            fingerprint,
            new Usage(promptTokens, output, cachedTokens, cacheWriteTokens, thought),
            echo.isEmpty() ? "" : Api.CHAT.echo(echo)));
  }

  private void top(String name, JsonParser in) throws IOException {
    switch (name) {
      case "system_fingerprint" -> fingerprint = text(in);
      case "model" -> model = text(in);
      case "usage" -> fields(in, this, ChatResponse::count);
      case "choices" -> {
        if (in.isExpectedStartArrayToken() && in.nextToken() != JsonToken.END_ARRAY) {
          fields(in, this, ChatResponse::choice);
          while (in.nextToken() != JsonToken.END_ARRAY) {
            in.skipChildren();
          }
        }
      }
      default -> {}
    }
  }

  private void count(String name, JsonParser in) throws IOException {
    if (in.currentToken() == JsonToken.VALUE_NUMBER_INT) {
      switch (name) {
        case "prompt_tokens" -> promptTokens = in.getIntValue();
        case "completion_tokens" -> completionTokens = in.getIntValue();
        case "total_tokens" -> totalTokens = in.getIntValue();
        case "prompt_cache_hit_tokens" -> cachedTokens = in.getIntValue();
        case "cache_creation_input_tokens" -> cacheWriteTokens = in.getIntValue();
        default -> {}
      }
    } else if (name.equals("prompt_tokens_details") || name.equals("completion_tokens_details")) {
      fields(in, this, ChatResponse::detail);
    }
  }

  private void detail(String name, JsonParser in) throws IOException {
    switch (name) {
      case "cached_tokens" -> cachedTokens = in.getValueAsLong(cachedTokens);
      case "cache_write_tokens" -> cacheWriteTokens = in.getValueAsLong(cacheWriteTokens);
      case "reasoning_tokens" -> reasoningTokens = in.getValueAsLong();
      default -> {}
    }
  }

  private void choice(String name, JsonParser in) throws IOException {
    if (name.equals("finish_reason")) {
      finishReason = text(in);
    } else if (name.equals("native_finish_reason")) {
      nativeReason = text(in);
    } else if (name.equals("message")) {
      fields(in, this, ChatResponse::message);
    }
  }

  private void message(String name, JsonParser in) throws IOException {
    hasMessage = true;
    switch (name) {
      case "content" -> content = parts(in);
      case "refusal" -> refusal = text(in);
      case "tool_calls" -> readCalls(in);
      case "reasoning_content", "reasoning" ->
          reasoning = reasoning.isEmpty() ? text(in) : reasoning;
      default -> {}
    }
    if (!STANDARD.contains(name) && in.currentToken() != JsonToken.VALUE_NULL) {
      echo.withObjectProperty("message").set(name, in.readValueAsTree());
    }
  }

  private void readCalls(JsonParser in) throws IOException {
    if (!in.isExpectedStartArrayToken()) {
      return;
    }
    ArrayNode echoes = Json.object().arrayNode();
    for (JsonNode call : in.<JsonNode>readValueAsTree()) {
      JsonNode function = call.path("function");
      JsonNode arguments = function.path("arguments");
      // Some servers give a call's arguments as an object, where the API has text.
      calls.add(
          new ToolCall(
              call.path("id").asText(""),
              function.path("name").asText(""),
              arguments.isContainerNode() ? arguments.toString() : arguments.asText("")));
      ObjectNode own = echoes.addObject();
      keepOthers(call, Set.of("id", "type", "index", "function"), own, "call");
      keepOthers(function, Set.of("name", "arguments"), own, "function");
    }
    if (echoes.valueStream().anyMatch(own -> !own.isEmpty())) {
      echo.set("calls", echoes);
    }
  }

  private static void keepOthers(
      JsonNode fields, Set<String> standard, ObjectNode to, String name) {
    fields.forEachEntry(
        (key, value) -> {
          if (!standard.contains(key) && !value.isNull()) {
            to.withObjectProperty(name).set(key, value);
          }
        });
  }

  /** The text of content that is a string, null or a list of parts. Other parts are set aside. */
  private String parts(JsonParser in) throws IOException {
    if (in.currentToken() == JsonToken.VALUE_STRING || in.currentToken() == JsonToken.VALUE_NULL) {
      return text(in);
    }
    if (!in.isExpectedStartArrayToken()) {
      throw new JsonParseException(in, "content is not text");
    }
    StringBuilder answer = new StringBuilder();
    StringBuilder thinking = new StringBuilder();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      Map<String, String> part = new HashMap<>(Map.of("text", text(in)));
      fields(
          in,
          part,
          (map, name, value) ->
              map.put(name, name.equals("thinking") ? parts(value) : text(value)));
      switch (part.getOrDefault("type", "text")) {
        case "text", "output_text" -> answer.append(part.get("text"));
        case "refusal" -> answer.append(part.getOrDefault("refusal", ""));
        case "thinking", "reasoning" ->
            thinking.append(part.getOrDefault("thinking", part.get("text")));
        default -> {}
      }
    }
    reasoning += thinking;
    return answer.toString();
  }

  private static <T> void fields(JsonParser in, T target, FieldReader<T> reader)
      throws IOException {
    if (!in.isExpectedStartObjectToken()) {
      in.skipChildren();
      return;
    }
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      in.nextToken();
      reader.read(target, name, in);
      in.skipChildren();
    }
  }

  private static String text(JsonParser in) throws IOException {
    return in.currentToken() == JsonToken.VALUE_STRING ? in.getText() : "";
  }
}
