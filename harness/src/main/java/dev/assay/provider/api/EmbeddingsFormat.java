package dev.assay.provider.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Toolbox;
import dev.assay.provider.spi.Usage;
import dev.assay.task.Embedding;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes requests to OpenAI's embeddings API, and reads its replies. Each message of a request is
 * one text, and a reply's content has one line for each vector. That lets embeddings be journalled,
 * stored and replayed as any reply is.
 */
final class EmbeddingsFormat implements Api.Encoder {
  private final Options options;

  EmbeddingsFormat(Options options) {
    this.options = options;
  }

  @Override
  public ByteBuffer of(List<Message> messages, @Nullable Toolbox toolbox) {
    ObjectNode body = Json.object().put("model", options.model()).setAll(options.extra());
    body.set("input", Json.tree(messages.stream().map(Message::content).toList()));
    return ByteBuffer.wrap(Json.bytes(body));
  }

  /**
   * Empty unless the body has one vector for each text, all of one length and each with a
   * direction.
   */
  static Optional<Reply> read(JsonNode body, int texts, @Nullable String model) {
    JsonNode data = body.path("data");
    SortedMap<Integer, String> lines = new TreeMap<>();
    for (int i = 0; i < data.size(); i++) {
      JsonNode parts = data.path(i).path("embedding");
      int index = data.path(i).path("index").asInt(i);
      double[] vector =
          parts
              .valueStream()
              .mapToDouble(part -> part.isNumber() ? part.asDouble() : Double.NaN)
              .toArray();
      double squares = Arrays.stream(vector).map(part -> part * part).sum();
      if (index >= 0
          && index < texts
          && squares > 0
          && Double.isFinite(squares)
          && parts.size() == data.path(0).path("embedding").size()) {
        lines.put(index, Embedding.of(vector).text());
      }
    }
    long tokens = Completion.count(body.path("usage"), "/prompt_tokens");
    return lines.size() != texts || data.size() != texts
        ? Optional.empty()
        : Optional.of(
            new Reply(
                String.join("\n", lines.values()),
                tokens > 0 ? new Usage(tokens, 0) : null,
                new Reply.Receipt(model, false, null)));
  }
}
