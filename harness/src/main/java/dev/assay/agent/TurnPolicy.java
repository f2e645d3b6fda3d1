package dev.assay.agent;

import dev.assay.agent.memory.Control;
import dev.assay.agent.memory.Fact;
import dev.assay.agent.memory.Query;
import dev.assay.agent.memory.Threshold;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Toolbox;
import dev.assay.reducer.Reducers;
import dev.assay.task.Notes;
import dev.assay.task.Task;
import dev.assay.text.Labelled;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays each turn of every arm. Its {@link Context} chooses what the agent is sent, the {@link
 * Spending} charges the budget, the {@link ToolRunner} runs any tools, and the verifier may have
 * the turn tried again.
 */
final class TurnPolicy {
  private static final String ABSTENTION = "I could not verify an answer.";

  private final TranscriptRecorder recorder;
  private final String model;
  private final Task task;
  private final Control.@Nullable Verifier verifier;
  private final double cue;
  private final Spending spending;
  private final Facts facts;
  private final Context context;
  private final @Nullable ToolRunner tools;

  /**
   * The positions of a turn's messages, each of which may be {@link Transcript#UNANSWERED}.
   *
   * @param reply the last that the model said
   * @param answer the same, unless the verifier abstained
   */
  record Result(int reply, int answer) {
    static final Result NONE = new Result(Transcript.UNANSWERED, Transcript.UNANSWERED);
  }

  TurnPolicy(
      TranscriptRecorder recorder,
      CellSetup setup,
      Task task,
      List<Integer> system,
      @Nullable ToolRunner tools,
      long seed,
      double cue) {
    Control control = setup.control();
    this.recorder = recorder;
    this.model = setup.model();
    this.task = task;
    this.verifier = control.verifier();
    this.cue = cue;
    this.tools = tools;
    this.spending = new Spending(recorder, control);
    this.facts =
        new Facts(recorder, spending, control, Reducers.of(setup.familyOf(task)), task.notes());
    this.context =
        control.memory() == null
            ? new HistoryContext(recorder, facts, system, control.retries())
            : new MemoryContext(recorder, spending, facts, setup, task, system, seed, cue);
  }

  Context context() {
    return context;
  }

  /** Counts a call that a monitor or a recovery made for the agent. */
  void charge(Call call) {
    spending.charge(call);
  }

  boolean isSpent() {
    return spending.budget().isSpent();
  }

  /**
   * Plays a turn.
   *
   * @param answerIn gives a reply without the lines that are no part of the answer
   */
  Result take(int turn, String message, UnaryOperator<String> answerIn) {
    Result result = Result.NONE;
    if (!isSpent()) {
      Notes notes = facts.areListed() ? task.notes().get(turn - 1) : null;
      if (turn > 1 && notes != null && notes.opensSession()) {
        context.endSession(turn);
      }
      List<Fact> stated = facts.stated(turn, task.turns().get(turn - 1));
      boolean asks = notes == null || notes.query() != null;
      if (asks || tools != null || !context.takeIn(turn, message, stated)) {
        result = answer(turn, message, stated, asks ? verifier : null, answerIn);
      }
    } else if (tools != null) {
      // The turn is graded on the environment's state, so that is read even when the agent does
      // nothing.
      tools.openTurn(turn);
      tools.closeTurn(0);
    }
    spending.note(turn);
    return result;
  }

  private Result answer(
      int turn,
      String message,
      List<Fact> stated,
      Control.@Nullable Verifier check,
      UnaryOperator<String> answerIn) {
    String question = task.turns().get(turn - 1);
    Query query = facts.query(turn, question);
    Context.Tries attempts = context.plan(turn, message, question, query);
    for (int attempt = 0; ; attempt++) {
      Context.Draft prompt = attempts.prompt().apply(attempt);
      List<Integer> messages = new ArrayList<>(prompt.positions());
      int reply =
          tools == null
              ? ask(turn, Call.TASK, messages, prompt.thread(), null)
              : work(tools, turn, messages, prompt.thread());
      int answer = reply;
      if (check != null && reply != Transcript.UNANSWERED) {
        List<String> words = Labelled.words(answerIn.apply(recorder.text(reply)));
        double support =
            query.best(
                Stream.concat(prompt.facts().get(), stated.stream())
                    .filter(fact -> fact.isUsedBy(words)));
        if (!accepts(check.threshold(), support, turn, attempt)) {
          recorder.count(Measures.REJECTIONS, turn, 1);
          if (attempt < attempts.retries()) {
            continue;
          }
          answer = recorder.add(Message.Role.ASSISTANT, ABSTENTION, turn);
          messages.set(messages.size() - 1, answer);
        }
      }
      keep(turn, Call.TASK, prompt, messages, stated);
      return new Result(reply, answer);
    }
  }

  private boolean accepts(Threshold threshold, double support, int turn, int attempt) {
    if (threshold.isCalibrated() && attempt == 0) {
      recorder.note(Measures.SUPPORT, turn, support);
    }
    double least = threshold.given(cue);
    // While its threshold is being calibrated, the verifier only watches.
    return least == Double.POSITIVE_INFINITY || support >= least;
  }

  /** Runs a turn with tools, which lasts until a reply calls no tool or the budget is spent. */
  private int work(ToolRunner runner, int turn, List<Integer> messages, int thread) {
    runner.openTurn(turn);
    for (int done = 0; ; done++) {
      int reply = ask(turn, Call.TASK, messages, thread, runner.offer(done));
      if (reply == Transcript.UNANSWERED || recorder.toolCalls(reply).isEmpty()) {
        runner.closeTurn(done);
        return reply;
      }
      messages.addAll(runner.execute(recorder.toolCalls(reply), spending.budget()));
    }
  }

  /**
   * Holds one exchange that stays in the context, and gives its reply if the budget affords one.
   */
  Optional<String> say(int turn, String purpose, String message) {
    if (isSpent()) {
      return Optional.empty();
    }
    Context.Draft prompt = context.aside(turn, message);
    List<Integer> messages = new ArrayList<>(prompt.positions());
    int reply =
        ask(turn, purpose, messages, prompt.thread(), tools == null ? null : tools.display());
    keep(turn, purpose, prompt, messages, List.of());
    return reply == Transcript.UNANSWERED ? Optional.empty() : Optional.of(recorder.text(reply));
  }

  /** Sends the messages if the budget affords that, and adds the reply to them. */
  private int ask(
      int turn, String purpose, List<Integer> messages, int thread, @Nullable Toolbox toolbox) {
    if (!spending.affords(messages)) {
      return Transcript.UNANSWERED;
    }
    Call call = recorder.ask(turn, purpose, model, messages, thread, toolbox);
    spending.charge(call);
    messages.add(call.reply());
    return call.reply();
  }

  /**
   * Keeps a prompt's new message and all that followed it. What tools returned states facts too.
   */
  private void keep(
      int turn, String purpose, Context.Draft prompt, List<Integer> messages, List<Fact> stated) {
    List<Integer> exchange =
        List.copyOf(messages.subList(prompt.positions().size() - 1, messages.size()));
    List<Fact> all = new ArrayList<>(stated);
    for (Message message : recorder.messages(exchange)) {
      if (message.role() == Message.Role.TOOL) {
        all.addAll(facts.in(message.content(), List.of()));
      }
    }
    context.keep(turn, purpose, exchange, all);
  }
}
