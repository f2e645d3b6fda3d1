package dev.assay.execution.arms;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Holds back the conversations that have failed on one model since one that called it last
 * succeeded. If the model may be to blame, it gives a reason to stop the run, so that they can be
 * run again instead of being stored as missing.
 */
final class FailureStreak<T> {
  private static final int MOST_IN_A_ROW = 20;

  /** One faulty task is refused in each arm, so a pair of refusals says nothing of the account. */
  private static final int MOST_REFUSED_AT_THE_END = 2;

  private final List<T> held = new ArrayList<>();

  /** Those that failed in an earlier start too may be at fault themselves, and are not counted. */
  private int firstFailures;

  private int firstRefusals;
  private boolean everEnded;
  private String lastError = "";

  /** Holds one more, and says why the run must stop, if it must. */
  Optional<String> add(T conversation, boolean failedBefore, boolean refused, String error) {
    held.add(conversation);
    firstFailures += failedBefore ? 0 : 1;
    firstRefusals += refused && !failedBefore ? 1 : 0;
    lastError = error;
    return firstFailures >= MOST_IN_A_ROW ? reason("") : Optional.empty();
  }

  /**
   * Ends the streak once the model is seen to work, and returns the conversations to store as
   * missing.
   */
  List<T> end() {
    List<T> missing = List.copyOf(held);
    held.clear();
    firstFailures = 0;
    firstRefusals = 0;
    everEnded = true;
    return missing;
  }

  /**
   * Why the run must stop, if it must, when no conversation is left to show that the model works.
   *
   * @param resumed whether an earlier start finished any conversation
   * @param interim whether more tasks may follow, so that an outage need not cost these their
   *     outcomes
   * @param allowed how many may be missing before the study can have no verdict
   */
  Optional<String> atTheEnd(boolean resumed, boolean interim, double allowed) {
    if (held.size() >= MOST_IN_A_ROW && held.size() > allowed) {
      return reason(" They are more than 'missing.at_most' allows, so none is stored as missing.");
    }
    if ((interim ? firstFailures : firstRefusals) > MOST_REFUSED_AT_THE_END) {
      return reason(" If they fail again, they will be missing.");
    }
    return held.isEmpty() || everEnded || (resumed && firstFailures == 0)
        ? Optional.empty()
        : reason("");
  }

  private Optional<String> reason(String more) {
    return Optional.of(
        (held.size() == 1 ? "a conversation" : held.size() + " conversations in a row")
            + " failed, so the model may be down or wrongly set up."
            + more
            + " The last error: "
            + lastError);
  }
}
