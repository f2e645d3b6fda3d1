package dev.assay.agent.memory;

import dev.assay.study.Limits;
import org.jspecify.annotations.Nullable;

/**
 * Counts what one episode has spent against its limits. A charge is recorded even if it passes a
 * limit, and is never undone.
 */
public final class Budget {
  private final Limits limits;
  private long tokens;
  private long steps;
  private long toolCalls;
  private double seconds;

  public Budget(Limits limits) {
    this.limits = limits;
  }

  /** Charges one step, which took so many tokens and so long. */
  public void charge(long stepTokens, double stepSeconds) {
    steps++;
    tokens += Math.max(0, stepTokens);
    seconds += Math.max(0, stepSeconds);
  }

  public void chargeToolCall() {
    toolCalls++;
  }

  public long tokensSpent() {
    return tokens;
  }

  public boolean limitsTokens() {
    return limits.tokens() != null;
  }

  public long tokensLeft() {
    return limits.tokens() == null ? Long.MAX_VALUE : Math.max(0, limits.tokens() - tokens);
  }

  public boolean hasToolCallsLeft() {
    return share(limits.toolCalls(), toolCalls) > 0;
  }

  /** Whether any dimension has nothing left, which ends the episode. */
  public boolean isSpent() {
    return share() == 0;
  }

  /** The smallest share that is left of any dimension, which is 1 less the pressure. */
  double share() {
    return Math.min(
        Math.min(share(limits.tokens(), tokens), share(limits.steps(), steps)),
        Math.min(share(limits.toolCalls(), toolCalls), share(limits.seconds(), seconds)));
  }

  private static double share(@Nullable Number limit, Number spent) {
    return limit == null
        ? 1
        : Math.max(0, limit.doubleValue() - spent.doubleValue()) / limit.doubleValue();
  }
}
