package dev.assay.provider.simulated;

import dev.assay.io.digest.Draws;
import dev.assay.provider.Tokens;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Request;
import dev.assay.reducer.spi.Passage;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Draws which statements of one kind the simulated model recalls on a call.
 *
 * <p>Every statement in the context gets one draw, at its own position. That includes the latest
 * message, or an arm could buy perfect recall by packing its history into one. It includes the
 * model's earlier answers, right or wrong, because they are text that it reads like any other.
 */
final class RecallSampler<S> {
  private final Function<Message, List<Passage<S>>> reader;
  private final RecallCurve curve;
  private final String purpose;

  /** A request mostly repeats the messages of the one before. */
  private final IdentityHashMap<Message, List<Passage<S>>> parsed = new IdentityHashMap<>();

  private int longestRequest;

  /** A statement, and the position of its message in the request. */
  record Recalled<S>(Passage<S> passage, int message) {}

  RecallSampler(Function<Message, List<Passage<S>>> reader, RecallCurve curve, String purpose) {
    this.reader = reader;
    this.curve = curve;
    this.purpose = purpose;
  }

  /** The statements recalled on this call, in order. */
  List<Recalled<S>> recall(Request request) {
    longestRequest = Math.max(longestRequest, request.messages().size());
    // Beyond this, most of the parsed messages belong to conversations that have ended.
    if (parsed.size() > 4 * longestRequest) {
      parsed.clear();
    }
    long length = Tokens.in(request.messages());
    double atEdge = curve.atLength(length + Tokens.PER_CALL);
    UniformRandomProvider draws = Draws.of(request.seed(), purpose);
    List<Recalled<S>> recalled = new ArrayList<>();
    long before = 0;
    for (int i = 0; i < request.messages().size(); i++) {
      Message message = request.messages().get(i);
      for (Passage<S> passage : parsed.computeIfAbsent(message, reader)) {
        double midpoint = before + (passage.start() + passage.end()) / 2.0 / Tokens.CHARACTERS_EACH;
        if (draws.nextDouble() < atEdge * curve.atPosition(midpoint / length)) {
          recalled.add(new Recalled<>(passage, i));
        }
      }
      before += Tokens.in(message.content());
    }
    return recalled;
  }
}
