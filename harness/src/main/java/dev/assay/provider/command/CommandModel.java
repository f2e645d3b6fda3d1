package dev.assay.provider.command;

import dev.assay.process.JsonProcess;
import dev.assay.process.Launch;
import dev.assay.process.ProcessFailure;
import dev.assay.process.Program;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.CallFailure.Kind;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.ToolCall;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One lane's agent. Its process starts at the first call, and again at the call after a failure.
 */
final class CommandModel implements Model {

  private final CommandSettings agent;
  private final Launch launch;
  private final Duration timeout;
  private @Nullable JsonProcess process;
  private long sent;
  private boolean everReplied;

  /**
   * The conversation that was last given content. A lane finishes one before it starts the next.
   */
  private @Nullable Long underWay;

  /** Why the process that knew that conversation has gone, if it has. */
  private @Nullable String lost;

  CommandModel(CommandSettings agent, Launch launch) {
    this.agent = agent;
    this.launch = launch;
    this.timeout = Duration.ofMillis(Math.round(agent.timeout() * 1000));
  }

  @Override
  public Reply reply(Request request) {
    if (!agent.stateless() && lost != null && Objects.equals(underWay, request.conversation())) {
      // A new process would answer without the old one's memory, and be scored as the same agent.
      throw new CallFailure(
          Kind.REJECTED,
          "a new process cannot take up this conversation, since the model does not say 'stateless:"
              + " true'. Midway, "
              + lost,
          false,
          null);
    }
    Protocol.Answer answer = ask(request);
    everReplied = true;
    if (answer instanceof Protocol.Declined declined) {
      throw new CallFailure(
          declined.retry() ? Kind.TRANSIENT : Kind.REJECTED,
          "the agent gave an error: " + launch.excerpt(declined.error()),
          true,
          null);
    }
    underWay = request.conversation();
    lost = null;
    Protocol.Content content = (Protocol.Content) answer;
    String model = content.model();
    return new Reply(
        scrub(content.text()),
        content.usage(),
        model == null ? null : new Reply.Receipt(scrub(model), false, null),
        content.calls().isEmpty()
            ? null
            : content.calls().stream()
                .map(
                    call ->
                        new ToolCall(scrub(call.id()), scrub(call.name()), scrub(call.arguments())))
                .toList());
  }

  private String scrub(String text) {
    return launch.scrub(text, Program.SHORTEST_SECRET_IN_REPLY);
  }

  private Protocol.Answer ask(Request request) {
    long id = ++sent;
    try {
      if (process == null) {
        process = JsonProcess.start(launch);
      }
      return process.exchange(
          Protocol.Question.of(id, request, agent.maxTokens()),
          timeout,
          line -> Protocol.answer(line, id, request.toolbox() != null));
    } catch (ProcessFailure failure) {
      process = null;
      lost = "the agent " + failure.getMessage();
      throw switch (failure.reason()) {
        case NOT_STARTED -> new CallFailure(Kind.FATAL, lost, false, null);
        case CANCELLED -> new CallFailure(Kind.FATAL, lost, true, null);
        case TIMED_OUT, MALFORMED -> new CallFailure(Kind.TRANSIENT, lost, true, null);
        case EXITED ->
            everReplied
                ? new CallFailure(Kind.TRANSIENT, lost, true, null)
                : new CallFailure(Kind.FATAL, "before its first reply, " + lost, true, null);
      };
    }
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
    }
  }
}
