package dev.assay.reducer.grid;

import dev.assay.reducer.spi.Edit;
import dev.assay.reducer.spi.Passage;
import dev.assay.reducer.spi.Reducer;
import dev.assay.reducer.spi.Store;
import java.util.List;
import java.util.Optional;

/** Reads the messages of a grid task, to keep track of its objects, places, jobs and robot. */
public final class GridReducer implements Reducer<Instruction> {
  @Override
  public String family() {
    return "grid";
  }

  @Override
  public boolean asks(String message) {
    return !Square.asked(message).isEmpty();
  }

  @Override
  public List<Passage<Instruction>> statements(String message) {
    return Instruction.in(message);
  }

  @Override
  public List<Passage<Instruction>> claims(String reply) {
    return Square.claims(reply);
  }

  @Override
  public Store<Instruction> newStore() {
    return new GridStore();
  }

  @Override
  public boolean hasEdits() {
    return true;
  }

  /** An edit is an instruction to move an object, whether or not a rule then cancels it. */
  @Override
  public Optional<Edit> edit(Instruction statement) {
    return switch (statement.form()) {
      case MOVE, SEND, PUSH -> Optional.of(new Edit(statement.word(0), Edit.Kind.OTHER));
      case JOB -> Optional.of(new Edit(statement.word(1), Edit.Kind.OTHER));
      default -> Optional.empty();
    };
  }
}
