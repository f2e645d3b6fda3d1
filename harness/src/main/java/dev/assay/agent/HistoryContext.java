package dev.assay.agent;

import dev.assay.agent.memory.Fact;
import dev.assay.agent.memory.Query;
import dev.assay.provider.spi.Message;
import java.util.ArrayList;
import java.util.List;

/**
 * The context of an arm without memory. It sends the agent every message since the start, the last
 * reset, or the opening of the current session.
 */
final class HistoryContext implements Context {
  private static final String ACKNOWLEDGEMENT = "Understood. I am ready for the next turn.";

  private final TranscriptRecorder recorder;
  private final Facts facts;
  private final List<Integer> system;
  private final int retries;
  private final List<Integer> since = new ArrayList<>();
  private final List<Fact> told = new ArrayList<>();
  private final List<Fact> held = new ArrayList<>();
  private int thread;

  HistoryContext(TranscriptRecorder recorder, Facts facts, List<Integer> system, int retries) {
    this.recorder = recorder;
    this.facts = facts;
    this.system = system;
    this.retries = retries;
  }

  @Override
  public Tries plan(int turn, String message, String question, Query query) {
    List<Integer> request = aside(turn, message).positions();
    // An agent that keeps state would remember a rejected answer, so a retry is a new conversation.
    return new Tries(
        retries, attempt -> new Draft(request, held::stream, attempt == 0 ? thread : ++thread));
  }

  @Override
  public Draft aside(int turn, String message) {
    List<Integer> request = positions();
    request.add(recorder.add(Message.Role.USER, message, turn));
    return new Draft(request, held::stream, thread);
  }

  @Override
  public boolean takeIn(int turn, String message, List<Fact> stated) {
    return false;
  }

  @Override
  public void keep(int turn, String purpose, List<Integer> exchange, List<Fact> stated) {
    since.addAll(exchange);
    told.addAll(stated);
    held.addAll(stated);
  }

  @Override
  public List<Integer> positions() {
    List<Integer> all = new ArrayList<>(system);
    all.addAll(since);
    return all;
  }

  @Override
  public void endSession(int turn) {
    since.clear();
    held.clear();
    thread++;
  }

  @Override
  public void restart(int turn, String resume) {
    endSession(turn);
    since.add(recorder.add(Message.Role.USER, resume, turn));
    since.add(recorder.add(Message.Role.ASSISTANT, ACKNOWLEDGEMENT, turn));
    held.addAll(facts.in(resume, told));
  }
}
