package dev.assay.agent;

import dev.assay.agent.memory.Fact;
import dev.assay.agent.memory.Query;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Decides which messages the agent is sent, and what is kept of each turn. The {@link TurnPolicy}
 * makes the calls.
 */
interface Context {
  /**
   * One attempt's request.
   *
   * @param positions its messages, of which the last is the new one
   * @param facts those in the messages before the last
   * @param thread the conversation that it belongs to, for an agent that keeps state
   */
  record Draft(List<Integer> positions, Supplier<Stream<Fact>> facts, int thread) {}

  /**
   * The attempts at one message.
   *
   * @param retries how many may follow the first
   * @param prompt gives the request for an attempt, counted from 0
   */
  record Tries(int retries, IntFunction<Draft> prompt) {}

  /** Plans the attempts at a turn's message, in which {@code question} is the task's own text. */
  Tries plan(int turn, String message, String question, Query query);

  /** The request for a message that is no part of the task, such as a probe's. */
  Draft aside(int turn, String message);

  /**
   * Stores a message that asks nothing, without a call. Returns false if the agent is to be sent
   * it.
   */
  boolean takeIn(int turn, String message, List<Fact> stated);

  /** Keeps the messages of a finished exchange, of which {@code purpose} is that of the calls. */
  void keep(int turn, String purpose, List<Integer> exchange, List<Fact> stated);

  /** The positions of the messages that the agent holds between turns. */
  List<Integer> positions();

  void endSession(int turn);

  /** Starts again from the system prompt and this text. */
  void restart(int turn, String resume);
}
