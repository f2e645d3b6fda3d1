package dev.assay.provider.simulated;

import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Usage;
import java.util.List;

/** Answers the latest user message as the first family whose question it finds there. */
final class SimulatedModel implements Model {
  private static final String UNRECOGNISED =
      "I am a simulated model, and I recognise no task family's question in this message.";

  private final List<Recollection<?>> families;

  SimulatedModel(List<Recollection<?>> families) {
    this.families = List.copyOf(families);
  }

  @Override
  public Reply reply(Request request) {
    String content = answer(request);
    long prompt = Tokens.in(request.messages()) + Tokens.PER_CALL;
    return new Reply(content, new Usage(prompt, Tokens.in(content)));
  }

  private String answer(Request request) {
    String latest = "";
    for (Message message : request.messages()) {
      if (message.role() == Message.Role.USER) {
        latest = message.content();
      }
    }
    for (Recollection<?> family : families) {
      if (family.recognises(latest)) {
        return family.recall(request).answer(latest);
      }
    }
    return UNRECOGNISED;
  }
}
