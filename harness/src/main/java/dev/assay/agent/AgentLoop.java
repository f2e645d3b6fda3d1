package dev.assay.agent;

import dev.assay.call.Answer;
import dev.assay.call.Lines;
import dev.assay.digest.Draws;
import dev.assay.guard.Canary;
import dev.assay.outcome.Trace;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.task.Task;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Trajectory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Plays one task with one arm's settings. Unless the arm is privileged, each message is checked for
 * an answer key as it joins the conversation, and a leak ends the conversation there.
 */
public final class AgentLoop {
  private final List<Message> messages = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  private final Prompts prompts;
  private final Lines lines;
  private final String model;
  private final long seed;
  private @Nullable String error;

  /**
   * Prepares a conversation.
   *
   * @param seed particular to the task, cell and trial
   */
  public AgentLoop(Prompts prompts, Lines lines, String model, long seed) {
    this.lines = lines;
    this.prompts = prompts;
    this.model = model;
    this.seed = seed;
  }

  /** Plays a task, of whose fields the arm has only those given. */
  public void play(Task task, Map<String, String> fields) {
    if (!prompts.privileged()) {
      Optional<String> place = prompts.leak(task.fingerprints(), fields);
      if (place.isPresent()) {
        error = Trace.LEAKED + place.get() + " holds this task's answer key. Nothing was sent.";
        return;
      }
    }
    String system = prompts.system();
    if (system != null) {
      if (leaks(system, "the system prompt")) {
        return;
      }
      messages.add(new Message(Message.Role.SYSTEM, system));
    }
    for (int turn = 1; turn <= task.turns().size() && error == null; turn++) {
      String opening = turn == 1 && !task.briefing().isEmpty() ? task.briefing() + "\n\n" : "";
      ask(turn, opening + prompts.user(task.turns().get(turn - 1), fields));
    }
  }

  private void ask(int turn, String text) {
    if (leaks(text, "the user message of turn " + turn)) {
      return;
    }
    messages.add(new Message(Message.Role.USER, text));
    Answer answer;
    try {
      answer =
          lines.ask(
              model,
              Call.TASK,
              new Request(
                  List.copyOf(messages), Draws.seed(seed, "reply", Integer.toString(turn)), seed));
    } catch (CallFailure failure) {
      error = Trajectory.FAILED + failure.getMessage();
      return;
    }
    Reply reply = answer.reply();
    calls.add(Call.of(turn, Call.TASK, model, 0, messages.size(), answer));
    messages.add(new Message(Message.Role.ASSISTANT, reply.content()));
    leaks(reply.content(), "the model's reply on turn " + turn);
  }

  private boolean leaks(String text, String place) {
    if (!prompts.privileged() && Canary.isIn(text)) {
      error =
          Trace.LEAKED + place + " holds the canary of a stored answer key. Nothing more was sent.";
    }
    return error != null;
  }

  public List<Message> messages() {
    return List.copyOf(messages);
  }

  public List<Call> calls() {
    return List.copyOf(calls);
  }

  /** Why the conversation was stopped, if it was. */
  public @Nullable String error() {
    return error;
  }
}
