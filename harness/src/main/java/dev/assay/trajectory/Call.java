package dev.assay.trajectory;

import dev.assay.call.Answer;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records one request to a model and its reply, by the positions of their messages in the
 * transcript.
 *
 * @param turn from 1
 * @param purpose what it was for, such as {@link #TASK}
 * @param model the spec's name for the model or judge
 * @param context the request's messages, as pairs of positions: from, and up to but not including
 * @param reply the position of the reply among the trajectory's messages
 * @param cost in dollars, where the price and the usage are known
 * @param measures the latency and the agent's own measures; absent unless the study reads some
 */
public record Call(
    int turn,
    String purpose,
    String model,
    List<Integer> context,
    int reply,
    @Nullable Usage usage,
    Reply.@Nullable Receipt receipt,
    @Nullable Double cost,
    @Nullable Map<String, Double> measures) {
  /** The purpose of the call whose reply is graded. */
  public static final String TASK = "task";

  /** The purpose of a call to an embedder. */
  public static final String EMBEDDING = "embedding";

  /** The purpose of a call in which a model rewrites the query for memory. */
  public static final String REFORMULATION = "reformulation";

  /** A call whose request held the messages at these positions. */
  public static Call of(
      int turn, String purpose, String model, List<Integer> positions, int reply, Answer answer) {
    List<Integer> spans = new ArrayList<>();
    int end = -1;
    for (int position : positions) {
      if (position != end) {
        if (end >= 0) {
          spans.add(end);
        }
        spans.add(position);
      }
      end = position + 1;
    }
    if (end >= 0) {
      spans.add(end);
    }
    return new Call(
        turn,
        purpose,
        model,
        spans,
        reply,
        answer.reply().usage(),
        answer.reply().receipt(),
        answer.cost(),
        answer.measures());
  }

  /** The messages of its request, given all those of its transcript. */
  public List<Message> sent(List<Message> messages) {
    List<Message> sent = new ArrayList<>();
    for (int span = 0; span < context.size(); span += 2) {
      sent.addAll(messages.subList(context.get(span), context.get(span + 1)));
    }
    return sent;
  }

  public boolean isTruncated() {
    return receipt != null && receipt.truncated();
  }
}
