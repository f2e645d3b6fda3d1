package dev.assay.reducer.registers;

import dev.assay.reducer.spi.Tripwire;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Flags a reply to a registers task that leaves out a value that was asked for, or that changes the
 * value of a register which no statement has mentioned since the agent last gave it.
 */
final class RegistersTripwire implements Tripwire {
  private final Map<String, OptionalLong> unmentioned = new HashMap<>();

  @Override
  public boolean trips(String task, String reply) {
    Wording.statements(task)
        .forEach(passage -> passage.statement().named().forEach(unmentioned::remove));
    Map<String, OptionalLong> given = new HashMap<>();
    Answer.in(reply).forEach(answer -> given.put(answer.register(), answer.value()));
    boolean tripped = !given.keySet().containsAll(Wording.QUESTION.meanings(task));
    for (Map.Entry<String, OptionalLong> claim : given.entrySet()) {
      OptionalLong before = unmentioned.put(claim.getKey(), claim.getValue());
      tripped |= before != null && !before.equals(claim.getValue());
    }
    return tripped;
  }
}
