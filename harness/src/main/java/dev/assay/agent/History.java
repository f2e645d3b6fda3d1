package dev.assay.agent;

import dev.assay.provider.spi.Message;
import dev.assay.task.Notes;
import dev.assay.trajectory.Call;
import java.util.ArrayList;
import java.util.List;

/**
 * The plain context: every message since the start, the last reset, or the opening of a session.
 */
final class History implements Context {
  private static final String ACKNOWLEDGEMENT = "Understood. I am ready for the next turn.";

  private final Dialogue dialogue;
  private final String model;
  private final List<Notes> notes;
  private final List<Integer> system;
  private final List<Integer> since = new ArrayList<>();
  private int thread;

  History(Dialogue dialogue, String model, List<Integer> system, List<Notes> notes) {
    this.dialogue = dialogue;
    this.model = model;
    this.notes = notes;
    this.system = system;
  }

  @Override
  public int take(int turn, String text) {
    if (turn > 1 && !notes.isEmpty() && notes.get(turn - 1).opensSession()) {
      clear();
    }
    return say(turn, Call.TASK, text);
  }

  /** One exchange that stays in the context. It gives the position of the reply. */
  int say(int turn, String purpose, String text) {
    since.add(dialogue.add(Message.Role.USER, text, turn));
    int reply = dialogue.ask(turn, purpose, model, positions(), thread).reply();
    since.add(reply);
    return reply;
  }

  @Override
  public List<Integer> positions() {
    List<Integer> all = new ArrayList<>(system);
    all.addAll(since);
    return all;
  }

  @Override
  public void restart(int turn, String resume) {
    clear();
    since.add(dialogue.add(Message.Role.USER, resume, turn));
    since.add(dialogue.add(Message.Role.ASSISTANT, ACKNOWLEDGEMENT, turn));
  }

  private void clear() {
    since.clear();
    thread++;
  }
}
