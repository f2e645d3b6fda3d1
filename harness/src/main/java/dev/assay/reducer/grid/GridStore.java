package dev.assay.reducer.grid;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.reducer.Quiz;
import dev.assay.reducer.grid.Instruction.Form;
import dev.assay.reducer.spi.Question;
import dev.assay.reducer.spi.StateClass;
import dev.assay.reducer.spi.Store;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what is known of a grid task's state, and answers questions from it. An object that is sent
 * to an unknown place, or pushed in an unknown direction, is then on an unknown square.
 */
final class GridStore implements Store<Instruction> {
  private static final List<String> CLOCKWISE = List.of("north", "east", "south", "west");
  private static final String JOBS = "How many different jobs have been done?";

  private final SortedMap<String, Square> objects = new TreeMap<>();
  private final SortedSet<String> locked = new TreeSet<>();
  private final SortedSet<Integer> done = new TreeSet<>();
  private final SortedMap<String, Square> places = new TreeMap<>();
  private @Nullable String facing;

  @Override
  public void apply(Instruction statement) {
    String first = statement.words().stream().findFirst().orElse("");
    switch (statement.form()) {
      case AT -> objects.put(first, Square.of(statement));
      case MOVE -> move(first, statement.number(1), statement.word(2));
      case LOCK -> locked.add(first);
      case UNLOCK -> locked.remove(first);
      case UNLOCK_ALL -> locked.clear();
      case JOB -> {
        if (done.add(statement.number(0))) {
          move(statement.word(1), statement.number(2), statement.word(3));
        }
      }
      case DONE -> done.add(statement.number(0));
      case DECIDE -> places.put(first, Square.of(statement));
      case SEND -> put(first, places.get(statement.word(1)));
      case FACES -> facing = first;
      case ROTATE -> rotate(first.equals("right") ? 1 : -1);
      case PUSH -> move(first, statement.number(1), facing);
    }
  }

  private void rotate(int quarters) {
    if (facing != null) {
      facing = CLOCKWISE.get(Math.floorMod(CLOCKWISE.indexOf(facing) + quarters, CLOCKWISE.size()));
    }
  }

  private void move(String object, int steps, @Nullable String direction) {
    Square from = objects.get(object);
    put(
        object,
        from == null || direction == null
            ? null
            : switch (direction) {
              case "north" -> new Square(from.x(), from.y() + steps);
              case "east" -> new Square(from.x() + steps, from.y());
              case "south" -> new Square(from.x(), from.y() - steps);
              default -> new Square(from.x() - steps, from.y());
            });
  }

  private void put(String object, @Nullable Square square) {
    if (!locked.contains(object)) {
      objects.compute(object, (name, old) -> square);
    }
  }

  @Override
  public String answer(String message) {
    StringJoiner lines = new StringJoiner("\n");
    for (String object : Square.asked(message)) {
      Square square = objects.get(object);
      lines.add(square == null ? "I do not know " + object + "." : square.answer(object));
    }
    if (message.contains(JOBS)) {
      lines.add("LEFT-ALONE: " + Quiz.listed(locked)).add("JOBS: " + done.size());
      places.forEach(
          (place, square) -> lines.add(place.toUpperCase(Locale.ROOT) + ": " + square.text()));
      lines.add("FACING: " + requireNonNullElse(facing, "unknown"));
    }
    return lines.toString();
  }

  @Override
  public String state() {
    return lines(new TreeMap<>(classes()).values().stream().filter(text -> !text.isEmpty()));
  }

  @Override
  public Map<StateClass, String> classes() {
    return Map.of(
        StateClass.REPOSITORY,
        placed(Form.AT, objects),
        // The opening sentence ends any order that the agent's own summary wrongly kept.
        StateClass.CONSTRAINTS,
        lines(
            Stream.concat(Stream.of(Form.UNLOCK_ALL.text()), locked.stream().map(Form.LOCK::text))),
        StateClass.SUBTASKS,
        lines(done.stream().map(Form.DONE::text)),
        StateClass.DECISIONS,
        placed(Form.DECIDE, places),
        StateClass.TOOLS,
        lines(Stream.ofNullable(facing).map(Form.FACES::text)));
  }

  private static String placed(Form form, Map<String, Square> squares) {
    return lines(
        squares.entrySet().stream()
            .map(each -> form.text(each.getKey(), each.getValue().x(), each.getValue().y())));
  }

  private static String lines(Stream<String> sentences) {
    return sentences.collect(Collectors.joining("\n"));
  }

  @Override
  public Optional<Map<String, ?>> entries() {
    return Optional.of(Map.copyOf(objects));
  }

  /** One question for each class of state. */
  @Override
  public List<Question> quiz(UniformRandomProvider draws) {
    String object = List.copyOf(objects.keySet()).get(draws.nextInt(objects.size()));
    Square square = requireNonNull(objects.get(object));
    String place = List.copyOf(places.keySet()).get(draws.nextInt(places.size()));
    return List.of(
        new Question(
            Square.question(object) + " Answer with a SQUARE line, as usual.",
            reply -> square.equals(Square.answers(reply).get(object))),
        Quiz.names("Which objects must now be left where they are?", "LEFT-ALONE", locked),
        Quiz.count(JOBS, "JOBS", done.size()),
        Quiz.words(
            "Which two numbers, x and then y, give the square of the " + place + "?",
            place.toUpperCase(Locale.ROOT),
            requireNonNull(places.get(place)).text()),
        Quiz.words(
            "Does the robot face north, east, south or west?", "FACING", requireNonNull(facing)));
  }
}
