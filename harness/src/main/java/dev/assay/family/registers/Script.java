package dev.assay.family.registers;

import static java.util.Objects.requireNonNull;

import dev.assay.family.spi.Example;
import dev.assay.reducer.registers.Statement;
import dev.assay.reducer.registers.Wording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Writes the turns of one task. It does its own arithmetic, apart from the reducer's, so that the
 * two check each other.
 */
final class Script {
  private static final int SPARE_NAMES = 8;
  private static final int FEWEST_REGISTERS = 5;
  private static final int VALUES = 100;
  private static final double CREATE_OFFERED = 0.10;
  private static final double DELETE_OFFERED = 0.08;
  private static final List<Integer> JITTER = List.of(-1, 0, 0, 1);
  private static final List<Integer> QUESTIONS = List.of(1, 2, 2);

  /** The changes that are always on offer, each as many times as its weight. */
  private static final List<Change> USUAL =
      List.of(
          Change.SET,
          Change.ADD,
          Change.ADD,
          Change.SUBTRACT,
          Change.SUBTRACT,
          Change.COPY,
          Change.SWAP);

  private enum Change {
    SET,
    ADD,
    SUBTRACT,
    COPY,
    SWAP,
    CREATE,
    DELETE
  }

  private final UniformRandomProvider draws;
  private final int load;
  private final List<String> live;
  private final Deque<String> spare;
  private final Map<String, Long> values = new HashMap<>();

  Script(double difficulty, UniformRandomProvider nameDraws, UniformRandomProvider draws) {
    this.draws = draws;
    load = 1 + (int) Math.rint(3 * difficulty);
    int registers = FEWEST_REGISTERS + (int) Math.rint(20 * difficulty);
    List<String> names = Names.draw(registers + SPARE_NAMES, difficulty, nameDraws);
    live = new ArrayList<>(names.subList(0, registers));
    spare = new ArrayDeque<>(names.subList(registers, names.size()));
  }

  List<Example.Turn> turns(int horizon) {
    List<Example.Turn> turns = new ArrayList<>();
    for (int turn = 1; turn <= horizon; turn++) {
      StringJoiner lines = new StringJoiner("\n").add("Turn " + turn);
      if (turn == 1) {
        live.forEach(name -> lines.add(new Statement.Holds(name, fill(name)).text()));
      }
      int ramp = (int) Math.rint(load * (0.3 + 0.7 * turn / horizon));
      for (int left = Math.max(1, ramp + pick(JITTER)); left > 0; left--) {
        lines.add(make(pick(offered())).text());
      }
      Map<String, Long> asked = new LinkedHashMap<>();
      for (String name : Names.sample(live, pick(QUESTIONS), draws)) {
        lines.add(Wording.question(name));
        asked.put(name, value(name));
      }
      turns.add(new Example.Turn(lines.toString(), new Key(asked).text()));
    }
    return List.copyOf(turns);
  }

  private List<Change> offered() {
    List<Change> offered = new ArrayList<>(USUAL);
    if (draws.nextDouble() < CREATE_OFFERED && !spare.isEmpty()) {
      offered.add(Change.CREATE);
    }
    if (draws.nextDouble() < DELETE_OFFERED && live.size() > FEWEST_REGISTERS) {
      offered.add(Change.DELETE);
    }
    return offered;
  }

  private Statement make(Change change) {
    List<String> two = Names.sample(live, 2, draws);
    String name = two.get(0);
    String other = two.get(1);
    return switch (change) {
      case SET -> new Statement.Assign(name, fill(name));
      case ADD -> add(name, draws.nextInt(1, 13));
      case SUBTRACT -> add(name, -draws.nextInt(1, 13));
      case COPY -> {
        int amount = draws.nextInt(1, 16);
        values.put(name, value(other) + amount);
        yield new Statement.Copy(name, other, amount);
      }
      case SWAP -> {
        long first = value(name);
        values.put(name, value(other));
        values.put(other, first);
        yield new Statement.Swap(name, other);
      }
      case CREATE -> {
        String created = spare.remove();
        live.add(created);
        yield new Statement.Create(created, fill(created));
      }
      case DELETE -> {
        live.remove(name);
        yield new Statement.Delete(name);
      }
    };
  }

  private Statement add(String name, int amount) {
    values.put(name, value(name) + amount);
    return new Statement.Add(name, amount);
  }

  private long fill(String name) {
    long value = draws.nextInt(VALUES);
    values.put(name, value);
    return value;
  }

  private long value(String name) {
    return requireNonNull(values.get(name));
  }

  private <T> T pick(List<T> options) {
    return options.get(draws.nextInt(options.size()));
  }
}
