package dev.assay.agent;

import static java.util.Objects.requireNonNullElse;

import dev.assay.call.Answer;
import dev.assay.call.ModelCaller;
import dev.assay.environment.Step;
import dev.assay.io.digest.Draws;
import dev.assay.outcome.Trace;
import dev.assay.provider.Tokens;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.ToolCall;
import dev.assay.provider.spi.Toolbox;
import dev.assay.task.guard.Canary;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the model calls of one running trajectory, and records its messages (once each), calls and
 * measures. Unless the arm is privileged, a message that holds an answer key's canary ends the
 * trajectory.
 */
final class TranscriptRecorder {
  private final List<Message> messages = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Integer> answers;
  private final SortedMap<String, double[]> measures = new TreeMap<>();
  private final ModelCaller caller;
  private final long seed;
  private final boolean guarded;
  private int sideThreads;

  /** Ends a trajectory with no outcome. Its message is the trajectory's error. */
  static final class Ended extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Ended(String error) {
      super(error, null, false, false);
    }
  }

  TranscriptRecorder(ModelCaller caller, long seed, boolean guarded, int turns) {
    this.caller = caller;
    this.seed = seed;
    this.guarded = guarded;
    this.answers = new ArrayList<>(Collections.nCopies(turns, Transcript.UNANSWERED));
  }

  /** Stores a message, and gives its position. */
  int add(Message.Role role, String text, int turn) {
    guard(
        text,
        role == Message.Role.SYSTEM ? "the system prompt" : "the user message of turn ",
        role == Message.Role.SYSTEM ? 0 : turn);
    messages.add(new Message(role, text));
    return messages.size() - 1;
  }

  /** Stores a message of another transcript, where it has already been checked. */
  int add(Message message) {
    messages.add(message);
    return messages.size() - 1;
  }

  /**
   * Sends some of the stored messages, and stores the reply.
   *
   * @param thread tells apart the conversations within a trajectory, for an agent that keeps state
   */
  Call ask(int turn, String purpose, String model, List<Integer> context, int thread) {
    return ask(turn, purpose, model, context, thread, null);
  }

  /** Likewise, with tools. A call that the request does not allow is dropped from the reply. */
  Call ask(
      int turn,
      String purpose,
      String model,
      List<Integer> context,
      int thread,
      @Nullable Toolbox toolbox) {
    int earlier = 0;
    for (int i = calls.size() - 1; i >= 0 && calls.get(i).turn() == turn; i--) {
      earlier += calls.get(i).purpose().equals(purpose) ? 1 : 0;
    }
    // Each purpose draws on its own, so that a monitor that only watches changes no task's reply.
    long draw =
        Draws.seed(
            seed,
            purpose.equals(Call.TASK) ? "reply" : purpose,
            turn + (earlier == 0 ? "" : "." + earlier));
    Answer answer;
    try {
      answer =
          caller.ask(
              model,
              purpose,
              new Request(
                  messages(context),
                  draw,
                  thread == 0 ? seed : Draws.seed(seed, "thread", Integer.toString(thread)),
                  toolbox));
    } catch (CallFailure failure) {
      throw new Ended(Trajectory.FAILED + failure.getMessage());
    }
    Call call = Call.of(turn, purpose, model, context, messages.size(), answer);
    calls.add(call);
    List<ToolCall> made =
        toolbox != null && toolbox.callable() ? identified(answer.reply().toolCalls()) : null;
    messages.add(
        new Message(
            Message.Role.ASSISTANT, answer.reply().content(), made, null, answer.reply().echo()));
    if (made != null) {
      guard(made.toString(), "a tool call on turn ", turn);
    }
    guard(answer.reply().content(), "the model's reply on turn ", turn);
    return call;
  }

  /** Gives each tool call a distinct id for its result to cite. Returns null if there are none. */
  private @Nullable List<ToolCall> identified(@Nullable List<ToolCall> made) {
    if (made == null || made.isEmpty()) {
      return null;
    }
    if (made.stream().map(ToolCall::id).filter(id -> !id.isBlank()).distinct().count()
        == made.size()) {
      return made;
    }
    return IntStream.range(0, made.size())
        .mapToObj(
            i ->
                new ToolCall(
                    "call_" + messages.size() + "_" + i,
                    made.get(i).name(),
                    made.get(i).arguments()))
        .toList();
  }

  /** Side conversations get negative numbers, so that none clashes with the context's own. */
  int nextSideThread() {
    return --sideThreads;
  }

  /** The tool calls of the message at a position. */
  List<ToolCall> toolCalls(int position) {
    return requireNonNullElse(messages.get(position).toolCalls(), List.of());
  }

  /** Stores the result of a tool call, and gives its position. */
  int addResult(ToolCall call, String content) {
    messages.add(new Message(Message.Role.TOOL, content, null, call.id()));
    return messages.size() - 1;
  }

  void record(Step step) {
    steps.add(step);
  }

  void guard(String text, String place, int turn) {
    if (guarded && Canary.isIn(text)) {
      throw new Ended(
          Trace.LEAKED
              + place
              + (turn == 0 ? "" : turn)
              + " holds the canary of a stored answer key. Nothing more was sent.");
    }
  }

  List<Message> messages(List<Integer> positions) {
    Message[] found = new Message[positions.size()];
    for (int i = 0; i < found.length; i++) {
      found[i] = messages.get(positions.get(i));
    }
    return List.of(found);
  }

  String text(int position) {
    return messages.get(position).content();
  }

  Reply reply(Call call) {
    return new Reply(text(call.reply()), call.usage(), call.receipt());
  }

  /** Says which message is graded for a turn. */
  void answer(int turn, int position) {
    answers.set(turn - 1, position);
  }

  void note(String measure, int turn, double value) {
    measures
            .computeIfAbsent(
                measure,
                name -> {
                  double[] values = new double[answers.size()];
                  Arrays.fill(values, Measures.unnoted(name));
                  return values;
                })[turn - 1] =
        value;
  }

  void count(String measure, int turn, double more) {
    note(measure, turn, measure(measure, turn) + more);
  }

  /**
   * The prompt tokens of a turn's last call for the task; NaN if it made none, or its usage is
   * unknown.
   */
  double contextTokens(int turn) {
    return calls.stream()
        .filter(call -> call.turn() == turn && call.purpose().equals(Call.TASK))
        .reduce((earlier, later) -> later)
        .map(Call::usage)
        .map(usage -> (double) usage.promptTokens())
        .orElse(Double.NaN);
  }

  /** Estimates the tokens of a call and its reply from the length of their text. */
  long estimate(Call call) {
    // An embedder's reply is vectors, which take no tokens.
    long reply = call.purpose().equals(Call.EMBEDDING) ? 0 : Tokens.in(text(call.reply()));
    return Tokens.PER_CALL + reply + Tokens.in(call.sent(messages));
  }

  double measure(String name, int turn) {
    double[] values = measures.get(name);
    return values == null ? Measures.unnoted(name) : values[turn - 1];
  }

  Transcript transcript(@Nullable String error) {
    return new Transcript(
        List.copyOf(messages),
        List.copyOf(calls),
        List.copyOf(answers),
        measures,
        error,
        steps.isEmpty() ? null : List.copyOf(steps));
  }
}
