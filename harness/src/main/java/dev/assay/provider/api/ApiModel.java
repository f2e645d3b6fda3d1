package dev.assay.provider.api;

import dev.assay.problem.Problem;
import dev.assay.provider.http.Connection;
import dev.assay.provider.http.Redactor;
import dev.assay.provider.http.Response;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.CallFailure.Kind;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.ToolCall;
import dev.assay.provider.spi.Toolbox;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sends one thread's requests to a server, and turns each response into a reply or a {@link
 * CallFailure}.
 */
final class ApiModel implements Model {
  static final String JSON = "application/json";

  private final Api api;
  private final Access access;
  private final Redactor redactor;
  private final Connection connection;
  private final FailureClassifier classifier;
  private final Api.Encoder encoder;

  ApiModel(Options options, Access access, Connection connection, FailureClassifier classifier) {
    this.api = options.wire();
    this.access = access;
    this.redactor = access.redactor();
    this.connection = connection;
    this.classifier = classifier;
    this.encoder = api.encoder(options);
  }

  Api api() {
    return api;
  }

  @Override
  public Reply reply(Request request) {
    if (api == Api.EMBEDDINGS) {
      return embed(request.messages());
    }
    return read(request, post(api.path, JSON, encode(request)));
  }

  private Reply embed(List<Message> texts) {
    Response response = post(api.path, JSON, encoder.of(texts, null));
    Reply reply =
        Api.tree(response.body())
            .filter(body -> response.succeeded())
            .flatMap(
                body ->
                    EmbeddingsFormat.read(
                        body, texts.size(), optional(body.path("model").asText(""))))
            .orElseThrow(() -> classifier.of(response));
    classifier.replied();
    return reply;
  }

  ByteBuffer encode(Request request) {
    return encoder.of(History.sendable(request.messages()), tools(request));
  }

  /** The APIs refuse an empty list of tools, so that counts as none. */
  private static @Nullable Toolbox tools(Request request) {
    Toolbox toolbox = request.toolbox();
    return toolbox == null || toolbox.tools().isEmpty() ? null : toolbox;
  }

  Response post(String route, String contentType, ByteBuffer body) {
    try {
      return connection.post(access.target(route), contentType, body);
    } catch (Connection.Broken broken) {
      throw classifier.of(broken);
    }
  }

  Response get(String route, Connection.@Nullable BodyReader reader) {
    try {
      return connection.get(access.target(route), reader);
    } catch (Connection.Broken broken) {
      throw classifier.of(broken);
    }
  }

  FailureClassifier classifier() {
    return classifier;
  }

  /** The reply that a response holds, whether it came at once or in a batch. */
  Reply read(Request request, Response response) {
    boolean tools = tools(request) != null;
    Optional<Completion> read =
        response.succeeded() ? api.decode(response.body()) : Optional.empty();
    if (read.isEmpty()) {
      Optional<String> written =
          tools ? ErrorBody.read(response.body()).malformedCall() : Optional.empty();
      return new Reply(
          "", null, null, List.of(malformed(written.orElseThrow(() -> classifier.of(response)))));
    }
    classifier.replied();
    Completion completion = read.get();
    Ending ending = Ending.of(completion.ending());
    requireGradable(request, completion, ending);
    List<ToolCall> calls = new ArrayList<>(completion.calls());
    calls.replaceAll(this::scrubbed);
    if (ending == Ending.MALFORMED_CALL && calls.isEmpty()) {
      calls.add(malformed(""));
    }
    return new Reply(
        redactor.scrub(completion.content()),
        completion.usage(),
        new Reply.Receipt(
            optional(completion.model()),
            ending == Ending.TRUNCATED,
            optional(completion.reasoning()),
            optional(completion.fingerprint())),
        calls.isEmpty() ? null : calls,
        // Without tools, chat servers ignore earlier reasoning, and some refuse it.
        tools || api != Api.CHAT ? optional(completion.echo()) : null);
  }

  private void requireGradable(Request request, Completion completion, Ending ending) {
    switch (ending) {
      case FILTERED -> throw rejected("a content filter stopped the reply.");
      case UNKNOWN ->
          throw rejected(
              "the reply ended with "
                  + Problem.quote(redactor.quote(completion.ending()))
                  + ", which is not known to mean that the model finished.");
      case ABANDONED ->
          throw new CallFailure(
              Kind.TRANSIENT,
              "the server gave up on the reply, with finish_reason " + completion.ending() + ".",
              true,
              null);
      default -> {}
    }
    List<Message> messages = request.messages();
    // After its tools have done the work, a model may well have nothing to add.
    if (ending == Ending.FINISHED
        && completion.content().isBlank()
        && completion.calls().isEmpty()
        && messages.get(messages.size() - 1).role() != Message.Role.TOOL) {
      if (!completion.reasoning().isBlank()) {
        throw rejected(
            "the reply holds reasoning and no answer. Check the server's reasoning parser.");
      }
      if (completion.ending().isEmpty()) {
        throw rejected("the reply is empty, and the server does not say why.");
      }
    }
  }

  private static CallFailure rejected(String why) {
    return new CallFailure(Kind.REJECTED, why, true, null);
  }

  private ToolCall malformed(String written) {
    return new ToolCall("", ToolCall.MALFORMED, redactor.scrub(written));
  }

  private ToolCall scrubbed(ToolCall call) {
    return new ToolCall(
        redactor.scrub(call.id()), redactor.scrub(call.name()), redactor.scrub(call.arguments()));
  }

  private @Nullable String optional(String text) {
    return text.isEmpty() ? null : redactor.scrub(text);
  }

  @Override
  public void close() {
    connection.close();
  }
}
