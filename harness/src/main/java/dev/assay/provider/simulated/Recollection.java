package dev.assay.provider.simulated;

import dev.assay.digest.Draws;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Request;
import dev.assay.reducer.spi.Passage;
import dev.assay.reducer.spi.Reducer;
import dev.assay.reducer.spi.Store;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * What the model recalls of one family's statements.
 *
 * <p>Every statement in the context gets one draw, at its own position. That includes the latest
 * message, or an arm could buy perfect recall by packing its history into one. It includes the
 * model's earlier answers, right or wrong, because they are text that it reads like any other.
 */
final class Recollection<S> {
  private final Reducer<S> reducer;
  private final RecallCurve curve;

  /** The last request, parsed. The next one usually repeats it and adds two messages. */
  private final List<Parsed<S>> context = new ArrayList<>();

  private record Parsed<S>(Message message, List<Passage<S>> passages) {}

  Recollection(Reducer<S> reducer, RecallCurve curve) {
    this.reducer = reducer;
    this.curve = curve;
  }

  boolean recognises(String message) {
    return reducer.asks(message);
  }

  /** The state that follows from the statements recalled on this call. */
  Store<S> recall(Request request) {
    read(request.messages());
    long length = Tokens.in(request.messages());
    double atEdge = curve.atLength(length + Tokens.PER_CALL);
    UniformRandomProvider draws = Draws.of(request.seed(), "recall");
    Store<S> store = reducer.newStore();
    long before = 0;
    for (Parsed<S> parsed : context) {
      for (Passage<S> passage : parsed.passages()) {
        double midpoint = before + (passage.start() + passage.end()) / 2.0 / Tokens.CHARACTERS_EACH;
        if (draws.nextDouble() < atEdge * curve.atPosition(midpoint / length)) {
          store.apply(passage.statement());
        }
      }
      before += Tokens.in(parsed.message().content());
    }
    return store;
  }

  private void read(List<Message> messages) {
    int kept = 0;
    int shared = Math.min(context.size(), messages.size());
    while (kept < shared && context.get(kept).message().equals(messages.get(kept))) {
      kept++;
    }
    context.subList(kept, context.size()).clear();
    for (Message message : messages.subList(kept, messages.size())) {
      String text = message.content();
      boolean own = message.role() == Message.Role.ASSISTANT;
      context.add(new Parsed<>(message, own ? reducer.claims(text) : reducer.statements(text)));
    }
  }
}
