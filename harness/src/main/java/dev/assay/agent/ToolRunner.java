package dev.assay.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.agent.memory.Budget;
import dev.assay.call.ModelCaller;
import dev.assay.environment.EnvironmentProgram;
import dev.assay.environment.Observation;
import dev.assay.environment.Operation;
import dev.assay.environment.Parameters;
import dev.assay.environment.Status;
import dev.assay.environment.Step;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.Tool;
import dev.assay.provider.spi.ToolCall;
import dev.assay.provider.spi.Toolbox;
import dev.assay.scene.ToolUse;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Trajectory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Offers the environment's tools to the agent in one trajectory, checks and executes the agent's
 * calls, and records each result.
 */
final class ToolRunner {
  private static final int MOST_IN_A_BATCH = 128;

  private final TranscriptRecorder recorder;
  private final ModelCaller caller;
  private final EnvironmentProgram host;
  private final int batches;
  private final List<ToolUse> uses = new ArrayList<>();
  private List<Tool> tools = List.of();
  private int turn;

  ToolRunner(
      TranscriptRecorder recorder, ModelCaller caller, EnvironmentProgram host, int batches) {
    this.recorder = recorder;
    this.caller = caller;
    this.host = host;
    this.batches = batches;
  }

  void start(String setup) {
    recorder.guard(setup, "the task's setup", 0);
    act(Operation.start(setup));
  }

  void openTurn(int now) {
    turn = now;
    uses.clear();
    tools = requireNonNull(act(Operation.ofTurn(turn)).tools());
  }

  /** The tools for the task's request. They are callable until the turn's batches are used up. */
  Toolbox offer(int done) {
    return new Toolbox(tools, done < batches);
  }

  /** The tools for any other request that holds the conversation. They cannot be called. */
  Toolbox display() {
    return new Toolbox(tools, false);
  }

  /** Runs a batch in order, and gives the positions of the messages that hold its results. */
  List<Integer> execute(List<ToolCall> calls, Budget budget) {
    List<Integer> positions = new ArrayList<>();
    for (ToolCall call : calls) {
      Observation result =
          positions.size() >= MOST_IN_A_BATCH
              ? refuse(call, "a reply may make " + MOST_IN_A_BATCH + " calls at most")
              : budget.hasToolCallsLeft()
                  ? execute(call)
                  : refuse(call, "the budget has no tool calls left");
      budget.chargeToolCall();
      ToolUse use =
          new ToolUse(
              call.name(),
              call.arguments(),
              requireNonNull(result.status()),
              requireNonNull(result.content()));
      uses.add(use);
      positions.add(recorder.addResult(call, use.content()));
    }
    return positions;
  }

  private Observation execute(ToolCall call) {
    if (call.name().equals(ToolCall.MALFORMED)) {
      return refuse(call, "it could not be parsed");
    }
    Optional<Tool> tool =
        tools.stream().filter(each -> each.name().equals(call.name())).findFirst();
    if (tool.isEmpty()) {
      return refuse(call, "no tool of that name is on offer");
    }
    Optional<ObjectNode> arguments = call.parsed();
    if (arguments.isEmpty()) {
      return refuse(call, "the arguments are not a JSON object");
    }
    Optional<String> mismatch;
    try {
      mismatch = Parameters.mismatch(tool.get(), arguments.get());
    } catch (RuntimeException | StackOverflowError unusable) {
      // As when a schema is only a reference to itself.
      throw new TranscriptRecorder.Ended(
          Trajectory.BROKEN + "the parameters of " + call.name() + " could not be checked.");
    }
    return mismatch.isPresent()
        ? refuse(call, "the arguments do not fit the schema: " + mismatch.get())
        : act(Operation.call(call.name(), arguments.get()));
  }

  private Observation refuse(ToolCall call, String why) {
    Observation result = Observation.result(Status.INVALID_CALL, "Invalid call: " + why + ".");
    recorder.record(new Step(turn, Operation.Op.CALL, call.name(), true, result));
    return result;
  }

  /** Ends a turn in which so many batches were run. */
  void closeTurn(int done) {
    act(Operation.STATE);
    recorder.note(Measures.TOOL_CALLS, turn, uses.size());
    recorder.note(Measures.INVALID_CALLS, turn, count(Status.INVALID_CALL));
    recorder.note(Measures.EXECUTION_FAILURES, turn, count(Status.EXECUTION_FAILURE));
    recorder.note(Measures.TOOL_LIMIT, turn, done < batches ? 0 : 1);
  }

  /** The calls of the latest turn. */
  List<ToolUse> uses() {
    return List.copyOf(uses);
  }

  private double count(Status status) {
    return (double) uses.stream().filter(use -> use.status() == status).count();
  }

  private Observation act(Operation operation) {
    Observation reply = caller.act(host, operation);
    recorder.record(new Step(turn, operation.op(), operation.name(), null, reply));
    if (reply.failure() != null) {
      throw new TranscriptRecorder.Ended(Trajectory.BROKEN + reply.failure());
    }
    recorder.guard(
        new String(Json.bytes(reply), UTF_8),
        turn == 0 ? "the environment's reply" : "the environment's reply on turn ",
        turn);
    return reply;
  }
}
