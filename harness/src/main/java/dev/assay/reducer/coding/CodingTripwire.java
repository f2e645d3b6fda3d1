package dev.assay.reducer.coding;

import dev.assay.reducer.spi.Passage;
import dev.assay.reducer.spi.Tripwire;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Flags a reply to a coding task that leaves out code or a signature that was asked for, or that
 * changes a function which the task has not mentioned since the agent last gave it.
 */
final class CodingTripwire implements Tripwire {
  private final Set<String> named = new HashSet<>();
  private final Map<String, Sentence> unmentioned = new HashMap<>();

  @Override
  public boolean trips(String task, String reply) {
    for (Passage<Sentence> passage : Sentences.in(task)) {
      named.addAll(passage.statement().named());
      passage.statement().named().forEach(unmentioned::remove);
    }
    Map<String, Sentence> defined = Signature.last(Signature.definitions(reply));
    Map<String, Sentence> answers = Signature.answers(reply);
    boolean noCode = defined.isEmpty() && !reply.contains("```") && !Sentences.due(task).isEmpty();
    boolean tripped = noCode || !answers.keySet().containsAll(Sentences.QUESTION.meanings(task));
    for (Sentence claim :
        Stream.concat(defined.values().stream(), answers.values().stream()).toList()) {
      // Helper functions that the task never named are not checked.
      if (named.contains(claim.function())) {
        Sentence before = unmentioned.put(claim.function(), claim);
        tripped |= before != null && !before.equals(claim);
      }
    }
    return tripped;
  }
}
