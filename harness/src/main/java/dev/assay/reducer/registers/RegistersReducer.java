package dev.assay.reducer.registers;

import dev.assay.reducer.spi.Passage;
import dev.assay.reducer.spi.Reducer;
import dev.assay.reducer.spi.Store;
import java.util.ArrayList;
import java.util.List;

/** Folds the statements of a registers task into the registers' values. */
public final class RegistersReducer implements Reducer<Statement> {
  @Override
  public boolean asks(String message) {
    return !Wording.asked(message).isEmpty();
  }

  @Override
  public List<Passage<Statement>> statements(String message) {
    return Wording.statements(message);
  }

  @Override
  public List<Passage<Statement>> claims(String reply) {
    List<Passage<Statement>> claims = new ArrayList<>();
    for (Answer answer : Answer.in(reply)) {
      if (answer.value().isPresent()) {
        Statement claim = new Statement.Holds(answer.register(), answer.value().getAsLong());
        claims.add(new Passage<>(claim, answer.start(), answer.end()));
      }
    }
    return claims;
  }

  @Override
  public Store<Statement> newStore() {
    return new RegistersStore();
  }
}
