package dev.assay.agent.memory;

import static java.util.Objects.requireNonNullElse;

import dev.assay.study.Arm;
import dev.assay.study.Limits;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds an arm's settings for memory, embedder, budget, planner, verifier, injected faults and
 * rollback, and plans how each question is to be answered within the budget.
 *
 * @param memory absent when the agent is sent its whole history
 * @param faults the chance that an attempt to take in a turn fails
 * @param rollback absent when a failed turn is lost, and its junk kept
 */
public record Control(
    @Nullable MemorySettings memory,
    @Nullable String embedder,
    Limits budget,
    @Nullable String planner,
    @Nullable Verifier verifier,
    double faults,
    @Nullable Rollback rollback) {
  private static final int SMALLEST_CAP = 650;
  private static final double HEADROOM = 0.15;

  /** After a failure the checkpoint is restored, and the turn tried again up to so many times. */
  public record Rollback(int retries) {}

  /** The settings of the check that an answer draws on its context. */
  public record Verifier(Threshold threshold, int retries, int retryCap, boolean reformulate) {}

  /** How one question is to be tried. */
  public record Plan(int depth, int cap, int retries, int retryCap) {
    /** Each retry looks twice as deep. */
    public int depth(int attempt) {
      return depth << attempt;
    }

    public int cap(int attempt) {
      return attempt == 0 ? cap : Math.min(cap, retryCap);
    }
  }

  public static Control of(Arm arm) {
    return new Control(
        arm.memory() == null ? null : arm.memory().as(MemorySettings.class),
        arm.embedder(),
        requireNonNullElse(arm.budget(), Limits.NONE),
        arm.planner(),
        arm.verifier() == null ? null : arm.verifier().as(Verifier.class),
        requireNonNullElse(arm.faults(), 0.0),
        arm.rollback() == null ? null : arm.rollback().as(Rollback.class));
  }

  public boolean plansByBudget() {
    return "budget-aware".equals(planner);
  }

  public boolean recordsSpending() {
    return memory != null || verifier != null || !budget.equals(Limits.NONE);
  }

  /** Whether any part needs to know the facts in a message. */
  public boolean readsFacts() {
    return verifier != null || (memory != null && !memory.stores().isEmpty());
  }

  public int retries() {
    return verifier == null ? 0 : verifier.retries;
  }

  /**
   * Plans a question for a memory.
   *
   * @param hasGap whether working memory seems to lack the answer
   * @param questions those that are left, including this one
   */
  public Plan plan(MemorySettings design, BooleanSupplier hasGap, Budget left, int questions) {
    int retryCap = verifier == null ? design.cap() : verifier.retryCap;
    double share = left.share();
    if (!plansByBudget()) {
      return new Plan(
          design.hasStoreToSearch() ? depth(design, hasGap, share) : 0,
          design.cap(),
          retries(),
          retryCap);
    }
    long affordable =
        left.limitsTokens()
            ? left.tokensLeft() / questions
            : (long) (SMALLEST_CAP + (design.cap() - SMALLEST_CAP) * share);
    return new Plan(
        Math.max(1, (int) Math.rint(design.depth() * Math.min(1, share + HEADROOM))),
        (int) Math.min(design.cap(), Math.max(SMALLEST_CAP, affordable)),
        share > HEADROOM ? retries() : 0,
        retryCap);
  }

  private static int depth(MemorySettings design, BooleanSupplier hasGap, double share) {
    return switch (design.retrieval()) {
      case OFF -> 0;
      case ALWAYS -> design.depth();
      case BUDGET_AWARE -> share <= 0 ? 0 : Math.max(1, (int) Math.rint(design.depth() * share));
      case GAP_TRIGGERED -> hasGap.getAsBoolean() ? design.depth() : 0;
    };
  }
}
