package dev.assay.reducer.registers;

import static java.util.Objects.requireNonNull;

import dev.assay.reducer.Quiz;
import dev.assay.reducer.spi.Question;
import dev.assay.reducer.spi.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the known values of the registers, and answers questions from them. Whatever is computed
 * from an unknown value is unknown too.
 */
final class RegistersStore implements Store<Statement> {
  static final String COUNT = "How many registers exist now?";
  private static final String DELETED = "Which registers have been deleted?";

  private final Map<String, Long> values = new HashMap<>();
  private final SortedSet<String> deleted = new TreeSet<>();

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
      values.remove(statement.register());
      deleted.add(statement.register());
    }
  }

  @Override
  public String answer(String message) {
    StringJoiner lines = new StringJoiner("\n");
    for (String register : Wording.QUESTION.meanings(message)) {
      Long value = values.get(register);
      lines.add(value == null ? "I do not know " + register + "." : Answer.text(register, value));
    }
    if (message.contains(COUNT)) {
      lines.add("GONE: " + Quiz.listed(deleted)).add("LIVE: " + values.size());
    }
    return lines.toString();
  }

  @Override
  public String state() {
    return values.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .map(held -> new Statement.Holds(held.getKey(), held.getValue()).text())
        .collect(Collectors.joining("\n"));
  }

  @Override
  public String deleted() {
    return deleted.stream()
        .map(name -> new Statement.Gone(name).text())
        .collect(Collectors.joining("\n"));
  }

  @Override
  public Optional<Map<String, ?>> entries() {
    return Optional.of(Map.copyOf(values));
  }

  @Override
  public List<Question> quiz(UniformRandomProvider draws) {
    String register = values.keySet().stream().sorted().toList().get(draws.nextInt(values.size()));
    Optional<OptionalLong> value =
        Optional.of(OptionalLong.of(requireNonNull(values.get(register))));
    return List.of(
        new Question(
            Wording.question(register) + " Answer with a VALUE line, as usual.",
            reply ->
                Answer.in(reply).stream()
                    .filter(answer -> answer.register().equals(register))
                    .map(Answer::value)
                    .reduce((earlier, later) -> later)
                    .equals(value)),
        Quiz.names(DELETED, "GONE", deleted),
        Quiz.count(COUNT, "LIVE", values.size()));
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
      deleted.remove(register);
    }
  }
}
