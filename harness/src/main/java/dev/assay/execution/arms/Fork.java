package dev.assay.execution.arms;

import dev.assay.call.Answer;
import dev.assay.call.ModelCaller;
import dev.assay.environment.EnvironmentProgram;
import dev.assay.environment.Observation;
import dev.assay.environment.Operation;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Request;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.CallTotal;
import dev.assay.trajectory.Transcript;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Answers a trajectory's first calls with the stored replies of the one that it forks from, and
 * passes on the rest. A reply is copied only for the very request that it was given for.
 */
final class Fork implements ModelCaller {
  private final Transcript reference;
  private final ModelCaller live;
  private final Deque<Call> prefix = new ArrayDeque<>();
  private int copied;

  Fork(Transcript reference, int lastTurn, ModelCaller live) {
    this.reference = reference;
    this.live = live;
    reference.calls().stream()
        .filter(call -> call.turn() <= lastTurn && !CallTotal.isForMonitor(call))
        .forEach(prefix::add);
  }

  @Override
  public Answer ask(String model, String purpose, Request request) {
    Call call = prefix.poll();
    if (call == null) {
      return live.ask(model, purpose, request);
    }
    if (!call.purpose().equals(purpose)
        || !call.sent(reference.messages()).equals(request.messages())) {
      throw new CallFailure(
          CallFailure.Kind.REJECTED,
          "the fork cannot follow its reference on turn "
              + call.turn()
              + ", as when an environment replies differently.",
          false,
          null);
    }
    copied++;
    return Playback.answer(reference, call);
  }

  /** The environment is taken through the copied turns again, since its state cannot be copied. */
  @Override
  public Observation act(EnvironmentProgram host, Operation operation) {
    return live.act(host, operation);
  }

  int copied() {
    return copied;
  }
}
