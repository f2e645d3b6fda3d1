package dev.assay.agent;

import dev.assay.agent.memory.Budget;
import dev.assay.agent.memory.Control;
import dev.assay.call.Answer;
import dev.assay.provider.Tokens;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Usage;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Measures;
import java.util.List;
import java.util.Optional;

/**
 * Makes an episode's calls, charges each to its {@link Budget}, and records what has been spent.
 */
final class Spending {
  private final TranscriptRecorder recorder;
  private final Budget budget;
  private final boolean recorded;

  /**
   * Starts far from the numbers of the agent's conversations and the monitors', so that none
   * clashes.
   */
  private int thread = Integer.MIN_VALUE;

  Spending(TranscriptRecorder recorder, Control control) {
    this.recorder = recorder;
    this.budget = new Budget(control.budget());
    this.recorded = control.recordsSpending();
  }

  Budget budget() {
    return budget;
  }

  /** Whether the episode goes on, and has the tokens for a request with these messages. */
  boolean affords(List<Integer> request) {
    return !budget.isSpent()
        && (!budget.limitsTokens()
            || Tokens.in(recorder.messages(request)) + Tokens.PER_CALL <= budget.tokensLeft());
  }

  /** Makes a call that is a conversation of its own, whatever is left of the budget. */
  Call ask(int turn, String purpose, String model, List<Integer> request) {
    Call call = recorder.ask(turn, purpose, model, request, thread++);
    charge(call);
    return call;
  }

  /** Sends one text to a model, unless the budget cannot afford that. */
  Optional<Call> consult(int turn, String purpose, String model, String text) {
    List<Integer> request = List.of(recorder.add(Message.Role.USER, text, turn));
    return affords(request) ? Optional.of(ask(turn, purpose, model, request)) : Optional.empty();
  }

  /** Where the model reports no usage, the estimate stands in, or the budget would never bind. */
  void charge(Call call) {
    if (recorded) {
      Usage usage = call.usage();
      budget.charge(
          usage != null ? usage.promptTokens() + usage.completionTokens() : recorder.estimate(call),
          call.measures() == null ? 0 : call.measures().getOrDefault(Answer.LATENCY, 0.0));
      note(call.turn());
    }
  }

  void note(int turn) {
    if (recorded) {
      recorder.note(Measures.SPENT, turn, (double) budget.tokensSpent());
    }
  }
}
