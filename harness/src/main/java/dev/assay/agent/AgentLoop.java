package dev.assay.agent;

import dev.assay.digest.Draws;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.study.Arm;
import dev.assay.task.Task;
import dev.assay.trajectory.Call;
import java.util.ArrayList;
import java.util.List;

/** Plays one task with one arm's settings. */
public final class AgentLoop {
  private final List<Message> messages = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  private final Arm arm;
  private final Model model;
  private final long seed;

  /**
   * Prepares a conversation.
   *
   * @param seed particular to the task, cell and trial
   */
  public AgentLoop(Arm arm, Model model, long seed) {
    this.arm = arm;
    this.model = model;
    this.seed = seed;
  }

  public void play(Task task) {
    String system = arm.system() == null ? null : arm.system().text();
    if (system != null) {
      messages.add(new Message(Message.Role.SYSTEM, system));
    }
    for (int turn = 1; turn <= task.turns().size(); turn++) {
      String opening = turn == 1 && !task.briefing().isEmpty() ? task.briefing() + "\n\n" : "";
      messages.add(new Message(Message.Role.USER, opening + task.turns().get(turn - 1)));
      Reply reply =
          model.reply(
              new Request(
                  List.copyOf(messages), Draws.seed(seed, "reply", Integer.toString(turn))));
      calls.add(new Call(turn, List.of(0, messages.size()), messages.size(), reply.usage()));
      messages.add(new Message(Message.Role.ASSISTANT, reply.content()));
    }
  }

  public List<Message> messages() {
    return List.copyOf(messages);
  }

  public List<Call> calls() {
    return List.copyOf(calls);
  }
}
