package dev.assay.reducer.registers;

import dev.assay.reducer.spi.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The values that are known. Whatever is computed from an unknown value is unknown too. */
final class RegistersStore implements Store<Statement> {
  private final Map<String, Long> values = new HashMap<>();

  @Override
  public void apply(Statement statement) {
    if (statement instanceof Statement.Holds holds) {
      put(holds.register(), holds.value());
    } else if (statement instanceof Statement.Create create) {
      put(create.register(), create.value());
    } else if (statement instanceof Statement.Assign assign) {
      put(assign.register(), assign.value());
    } else if (statement instanceof Statement.Add add) {
      put(add.register(), plus(add.register(), add.amount()));
    } else if (statement instanceof Statement.Copy copy) {
      put(copy.register(), plus(copy.source(), copy.amount()));
    } else if (statement instanceof Statement.Swap swap) {
      Long first = values.get(swap.register());
      put(swap.register(), values.get(swap.other()));
      put(swap.other(), first);
    } else {
      values.remove(((Statement.Delete) statement).register());
    }
  }

  @Override
  public String answer(String message) {
    StringJoiner lines = new StringJoiner("\n");
    for (String register : Wording.asked(message)) {
      Long value = values.get(register);
      lines.add(value == null ? "I do not know " + register + "." : Answer.text(register, value));
    }
    return lines.toString();
  }

  private @Nullable Long plus(String register, long amount) {
    Long value = values.get(register);
    return value == null ? null : value + amount;
  }

  private void put(String register, @Nullable Long value) {
    if (value == null) {
      values.remove(register);
    } else {
      values.put(register, value);
    }
  }
}
