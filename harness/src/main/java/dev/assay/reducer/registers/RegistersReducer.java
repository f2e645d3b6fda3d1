package dev.assay.reducer.registers;

import dev.assay.reducer.spi.Edit;
import dev.assay.reducer.spi.Passage;
import dev.assay.reducer.spi.Reducer;
import dev.assay.reducer.spi.Store;
import dev.assay.reducer.spi.Tripwire;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the messages of a registers task, to keep track of the registers' values. */
public final class RegistersReducer implements Reducer<Statement> {
  @Override
  public boolean asks(String message) {
    return Wording.QUESTION.isIn(message) || message.contains(RegistersStore.COUNT);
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

  @Override
  public String family() {
    return "registers";
  }

  @Override
  public boolean hasEdits() {
    return true;
  }

  @Override
  public Optional<Edit> edit(Statement statement) {
    return statement instanceof Statement.Holds || statement instanceof Statement.Gone
        ? Optional.empty()
        : Optional.of(
            new Edit(
                statement.register(),
                statement instanceof Statement.Delete ? Edit.Kind.DELETE : Edit.Kind.OTHER));
  }

  @Override
  public Tripwire newTripwire() {
    return new RegistersTripwire();
  }
}
