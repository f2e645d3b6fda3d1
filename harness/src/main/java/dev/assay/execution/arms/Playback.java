package dev.assay.execution.arms;

import static java.util.Objects.requireNonNullElse;

import dev.assay.call.Answer;
import dev.assay.call.Failure;
import dev.assay.call.ModelCaller;
import dev.assay.environment.EnvironmentProgram;
import dev.assay.environment.Observation;
import dev.assay.environment.Operation;
import dev.assay.environment.Step;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.util.Iterator;
import java.util.List;

/**
 * Stands in for a stored conversation's models and environment, and gives their replies in order.
 */
final class Playback implements ModelCaller {
  private final Trajectory stored;
  private final Iterator<Call> calls;
  private final Iterator<Step> steps;

  /** Leaves out the calls that a fork copied, which its job copies again. */
  Playback(Trajectory stored) {
    this(stored, stored.ownCalls());
  }

  static Playback ofWhole(Trajectory stored) {
    return new Playback(stored, stored.transcript().calls());
  }

  private Playback(Trajectory stored, List<Call> calls) {
    this.stored = stored;
    this.calls = calls.iterator();
    this.steps =
        requireNonNullElse(stored.transcript().environment(), List.<Step>of()).stream()
            .filter(step -> step != null && step.refused() == null)
            .iterator();
  }

  @Override
  public Answer ask(String model, String purpose, Request request) {
    if (!calls.hasNext()) {
      throw new CallFailure(CallFailure.Kind.TRANSIENT, lastFailure(), false, null);
    }
    return answer(stored.transcript(), calls.next());
  }

  static Answer answer(Transcript transcript, Call call) {
    Message said = transcript.messages().get(call.reply());
    return new Answer(
        new Reply(said.content(), call.usage(), call.receipt(), said.toolCalls(), said.echo()),
        call.cost(),
        call.measures());
  }

  @Override
  public Observation act(EnvironmentProgram host, Operation operation) {
    Observation reply = steps.hasNext() ? steps.next().reply() : null;
    if (reply == null) {
      return Observation.failed("no reply is on record");
    }
    try {
      return reply.failure() != null
          ? Observation.failed(reply.failure())
          : Observation.read(operation.op(), Json.tree(reply));
    } catch (IllegalArgumentException edited) {
      return Observation.failed("the reply on record " + edited.getMessage());
    }
  }

  /** Only a failed attempt that is on record can excuse a call that is not. */
  private String lastFailure() {
    List<Failure> failures =
        stored.provenance() == null ? List.of() : stored.provenance().failures();
    if (failures == null || failures.isEmpty()) {
      return "no failure is on record";
    }
    return failures.get(failures.size() - 1).message();
  }
}
