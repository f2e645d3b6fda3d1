package dev.assay.provider.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.ToolCall;
import dev.assay.provider.spi.Toolbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one thread's requests as JSON. A request usually extends the previous one, so only its
 * new messages are encoded.
 */
final class ChatRequest implements Api.Encoder {
  private static final JsonFactory JSON = new JsonFactory();

  private final Buffer buffer = new Buffer();
  private final List<Encoded> encoded = new ArrayList<>();
  private final JsonGenerator out;
  private final int headEnd;

  private record Encoded(Message message, int end) {}

  ChatRequest(Options options) {
    byte[] head = Json.bytes(options.fields(requireNonNull(options.maxTokensField())));
    buffer.write(head, 0, head.length - 1);
    buffer.writeBytes(",\"messages\":[".getBytes(UTF_8));
    headEnd = buffer.size();
    try {
      out = JSON.createGenerator(buffer).setRootValueSeparator(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public ByteBuffer of(List<Message> messages, @Nullable Toolbox toolbox) {
    int kept = 0;
    int shared = Math.min(encoded.size(), messages.size());
    // The loop hands over the same objects each time, and an equal copy is merely encoded again.
    while (kept < shared && encoded.get(kept).message() == messages.get(kept)) {
      kept++;
    }
    encoded.subList(kept, encoded.size()).clear();
    buffer.cut(kept == 0 ? headEnd : encoded.get(kept - 1).end());
    try {
      for (int i = kept; i < messages.size(); i++) {
        Message message = messages.get(i);
        if (!encoded.isEmpty()) {
          buffer.write(',');
        }
        write(message, out);
        out.flush();
        encoded.add(new Encoded(message, buffer.size()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    buffer.write(']');
    if (toolbox != null) {
      append(toolbox);
    }
    buffer.write('}');
    return buffer.view();
  }

  private void append(Toolbox toolbox) {
    buffer.writeBytes(",\"tools\":".getBytes(UTF_8));
    buffer.writeBytes(
        Json.bytes(
            toolbox.tools().stream()
                .map(tool -> Map.of("type", "function", "function", tool))
                .toList()));
    if (!toolbox.callable()) {
      buffer.writeBytes(",\"tool_choice\":\"none\"".getBytes(UTF_8));
    }
  }

  private static void write(Message message, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeStringField(
        "role",
        switch (message.role()) {
          case SYSTEM -> "system";
          case USER -> "user";
          case ASSISTANT -> "assistant";
          case TOOL -> "tool";
        });
    List<ToolCall> calls = message.toolCalls() == null ? null : History.calls(message);
    if (calls != null && message.content().isEmpty()) {
      out.writeNullField("content");
    } else {
      out.writeStringField("content", message.content());
    }
    JsonNode echo = Api.CHAT.echoOf(message);
    writeFields(echo.path("message"), out);
    if (calls != null) {
      out.writeArrayFieldStart("tool_calls");
      for (int i = 0; i < calls.size(); i++) {
        write(calls.get(i), echo.path("calls").path(i), out);
      }
      out.writeEndArray();
    }
    if (message.toolCallId() != null) {
      out.writeStringField("tool_call_id", message.toolCallId());
    }
    out.writeEndObject();
  }

  private static void write(ToolCall call, JsonNode echo, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeStringField("id", call.id());
    out.writeStringField("type", "function");
    writeFields(echo.path("call"), out);
    out.writeObjectFieldStart("function");
    out.writeStringField("name", call.name());
    out.writeStringField("arguments", call.arguments());
    writeFields(echo.path("function"), out);
    out.writeEndObject();
    out.writeEndObject();
  }

  private static void writeFields(JsonNode fields, JsonGenerator out) throws IOException {
    for (Map.Entry<String, JsonNode> field : fields.properties()) {
      out.writeFieldName(field.getKey());
      out.writeRawValue(field.getValue().toString());
    }
  }

  private static final class Buffer extends ByteArrayOutputStream {
    void cut(int length) {
      count = length;
    }

    ByteBuffer view() {
      return ByteBuffer.wrap(buf, 0, count);
    }
  }
}
