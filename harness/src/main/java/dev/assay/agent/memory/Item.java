package dev.assay.agent.memory;

import dev.assay.provider.Tokens;
import java.util.List;

/**
 * A piece of text that may be put in a context, and the facts in it.
 *
 * @param messages the positions of the messages that it stands for; empty if it is sent as one user
 *     message
 */
public record Item(String text, List<Fact> facts, List<Integer> messages) {
  public Item(String text, List<Fact> facts) {
    this(text, facts, List.of());
  }

  long tokens() {
    return Tokens.in(text);
  }
}
