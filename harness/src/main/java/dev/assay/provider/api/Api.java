package dev.assay.provider.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.io.json.Json;
import dev.assay.io.json.Nesting;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Toolbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The wire formats in which a model can be called. */
enum Api {
  CHAT("/chat/completions", "a chat completion"),
  RESPONSES("/responses", "a response of the Responses API"),
  MESSAGES("/messages", "a message of the Messages API"),
  EMBEDDINGS("/embeddings", "a list with one embedding for each text");

  /** What is added to the base URL. */
  final String path;

  /** What a reply is called in messages. */
  final String noun;

  /** Encodes one thread's requests. A body is good until the next is asked for. */
  interface Encoder {
    ByteBuffer of(List<Message> messages, @Nullable Toolbox toolbox);
  }

  Api(String path, String noun) {
    this.path = path;
    this.noun = noun;
  }

  Encoder encoder(Options options) {
    return switch (this) {
      case CHAT -> new ChatRequest(options);
      case RESPONSES -> new ResponsesFormat(options);
      case MESSAGES -> new MessagesFormat(options);
      case EMBEDDINGS -> new EmbeddingsFormat(options);
    };
  }

  /** Empty unless the body is a whole reply in this format. */
  Optional<Completion> decode(byte[] body) {
    return switch (this) {
      case CHAT -> ChatResponse.read(body);
      case RESPONSES -> tree(body).flatMap(ResponsesFormat::read);
      case MESSAGES -> tree(body).flatMap(MessagesFormat::read);
      case EMBEDDINGS -> Optional.empty();
    };
  }

  /** Wraps what must go back to the server, so that a server of another format is never sent it. */
  String echo(JsonNode data) {
    return Json.object().set(name().toLowerCase(Locale.ROOT), data).toString();
  }

  /** What {@link #echo} wrapped; a missing node if the message has none in this format. */
  JsonNode echoOf(Message message) {
    String echo = message.echo();
    return echo == null
        ? MissingNode.getInstance()
        : tree(echo.getBytes(UTF_8))
            .orElse(MissingNode.getInstance())
            .path(name().toLowerCase(Locale.ROOT));
  }

  static Optional<JsonNode> tree(byte[] json) {
    try {
      return Optional.of(Json.read(json, JsonNode.class)).filter(Nesting::allows);
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
