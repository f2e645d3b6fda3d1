package dev.assay.trajectory;

import dev.assay.call.Answer;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request to a model, and its reply.
 *
 * @param turn from 1
 * @param purpose what it was for, such as {@link #TASK}
 * @param model the spec's name for the model or judge
 * @param context the request's messages, as pairs of positions: from, and up to but not including
 * @param reply the position of the reply among the trajectory's messages
 * @param cost in dollars, where the price and the usage are known
 */
public record Call(
    int turn,
    String purpose,
    String model,
    List<Integer> context,
    int reply,
    @Nullable Usage usage,
    Reply.@Nullable Receipt receipt,
    @Nullable Double cost) {
  /** The purpose of the call whose reply is graded. */
  public static final String TASK = "task";

  /** A call whose context is the messages from {@code from} up to its reply. */
  public static Call of(
      int turn, String purpose, String model, int from, int reply, Answer answer) {
    return new Call(
        turn,
        purpose,
        model,
        List.of(from, reply),
        reply,
        answer.reply().usage(),
        answer.reply().receipt(),
        answer.cost());
  }

  public boolean isTruncated() {
    return receipt != null && receipt.truncated();
  }
}
