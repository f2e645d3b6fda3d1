package dev.assay.family.grid;

import static java.util.Objects.requireNonNull;

import dev.assay.family.generated.RandomChoices;
import dev.assay.family.spi.Example;
import dev.assay.reducer.grid.Instruction.Form;
import dev.assay.reducer.grid.Square;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Generates the turns of one grid task, as random instructions and questions. It follows the
 * objects separately from the reducer, so that each checks the other.
 */
final class GridTaskGenerator {
  private static final List<String> ADJECTIVES =
      List.of(
          "big", "small", "old", "new", "tall", "flat", "dark", "pale", "heavy", "light", "round",
          "plain");
  private static final List<String> NOUNS =
      List.of(
          "box", "crate", "barrel", "sack", "chair", "stool", "bin", "cart", "tray", "case", "pot",
          "bench");
  private static final List<String> PLACES = List.of("depot", "dock", "yard");
  private static final int SIZE = 9;
  private static final int LONGEST_MOVE = 3;

  /** The kinds of instruction, each as many times as its weight. */
  private static final List<Change> CHANGES =
      List.of(
          Change.MOVE,
          Change.MOVE,
          Change.PUSH,
          Change.PUSH,
          Change.ROTATE,
          Change.SEND,
          Change.DECIDE,
          Change.JOB,
          Change.REPEAT,
          Change.LOCK);

  private enum Change {
    MOVE,
    PUSH,
    ROTATE,
    SEND,
    DECIDE,
    JOB,
    REPEAT,
    LOCK
  }

  /** The directions, clockwise. */
  private enum Direction {
    NORTH(0, 1),
    EAST(1, 0),
    SOUTH(0, -1),
    WEST(-1, 0);

    private final int dx;
    private final int dy;

    Direction(int dx, int dy) {
      this.dx = dx;
      this.dy = dy;
    }

    Square from(Square square, int steps) {
      return new Square(square.x() + dx * steps, square.y() + dy * steps);
    }

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final List<Direction> DIRECTIONS = List.of(Direction.values());

  private final RandomChoices random;
  private final int load;
  private final List<String> objects;

  /** Where each object and each place is. */
  private final Map<String, Square> squares = new HashMap<>();

  private final List<String> locked = new ArrayList<>();
  private final List<String> jobs = new ArrayList<>();
  private Direction facing;

  GridTaskGenerator(double difficulty, RandomChoices nameRandom, RandomChoices random) {
    this.random = random;
    load = 2 + (int) Math.rint(3 * difficulty);
    objects = nameRandom.names(ADJECTIVES, NOUNS, 4 + (int) Math.rint(8 * difficulty), difficulty);
    facing = random.pick(DIRECTIONS);
  }

  List<Example.Turn> turns(int horizon) {
    List<Example.Turn> turns = new ArrayList<>();
    for (int turn = 1; turn <= horizon; turn++) {
      StringJoiner lines = new StringJoiner("\n").add("Turn " + turn);
      if (turn == 1) {
        objects.forEach(object -> lines.add(place(Form.AT, object)));
        PLACES.forEach(place -> lines.add(place(Form.DECIDE, place)));
        lines.add(Form.FACES.text(facing.word()));
      }
      for (int left = random.changes(load * (0.3 + 0.7 * turn / horizon)); left > 0; left--) {
        lines.add(make(random.pick(CHANGES)));
      }
      StringJoiner key = new StringJoiner("\n");
      for (String object : random.asked(objects)) {
        lines.add(Square.question(object));
        key.add(square(object).answer(object));
      }
      turns.add(new Example.Turn(lines.toString(), key.toString()));
    }
    return List.copyOf(turns);
  }

  private String make(Change change) {
    String object = random.pick(objects);
    return switch (change) {
      case MOVE -> {
        Direction direction = openDirection(object);
        yield Form.MOVE.text(object, move(object, direction), direction.word());
      }
      case PUSH ->
          room(object, facing) == 0 ? rotate() : Form.PUSH.text(object, move(object, facing));
      case ROTATE -> rotate();
      case SEND -> {
        String place = random.pick(PLACES);
        put(object, square(place));
        yield Form.SEND.text(object, place);
      }
      case DECIDE -> place(Form.DECIDE, random.pick(PLACES));
      case JOB -> job();
      case REPEAT -> jobs.isEmpty() ? job() : random.pick(jobs);
      case LOCK -> lockOrUnlock();
    };
  }

  /** A new job is never about a locked object, which would leave unclear whether it was done. */
  private String job() {
    String object = unlocked();
    Direction direction = openDirection(object);
    String job = Form.JOB.text(jobs.size() + 1, object, move(object, direction), direction.word());
    jobs.add(job);
    return job;
  }

  private String lockOrUnlock() {
    if (locked.size() > objects.size() / 4) {
      return Form.UNLOCK.text(locked.remove(random.draws().nextInt(locked.size())));
    }
    String object = unlocked();
    locked.add(object);
    return Form.LOCK.text(object);
  }

  private String unlocked() {
    return random.pick(objects.stream().filter(object -> !locked.contains(object)).toList());
  }

  private String rotate() {
    boolean right = random.chance(0.5);
    facing = DIRECTIONS.get((DIRECTIONS.indexOf(facing) + (right ? 1 : 3)) % DIRECTIONS.size());
    return Form.ROTATE.text(right ? "right" : "left");
  }

  private String place(Form form, String name) {
    Square square =
        new Square(random.draws().nextInt(1, SIZE + 1), random.draws().nextInt(1, SIZE + 1));
    squares.put(name, square);
    return form.text(name, square.x(), square.y());
  }

  /**
   * Moves an object by a random number of steps that keeps it on the grid, and returns that number.
   */
  private int move(String object, Direction direction) {
    int steps = random.draws().nextInt(1, room(object, direction) + 1);
    put(object, direction.from(square(object), steps));
    return steps;
  }

  private Direction openDirection(String object) {
    return random.pick(
        DIRECTIONS.stream().filter(direction -> room(object, direction) > 0).toList());
  }

  /** The longest move that an object can make in a direction. */
  private int room(String object, Direction direction) {
    return (int)
        IntStream.rangeClosed(1, LONGEST_MOVE)
            .mapToObj(steps -> direction.from(square(object), steps))
            .filter(to -> Math.min(to.x(), to.y()) >= 1 && Math.max(to.x(), to.y()) <= SIZE)
            .count();
  }

  private void put(String object, Square square) {
    if (!locked.contains(object)) {
      squares.put(object, square);
    }
  }

  private Square square(String name) {
    return requireNonNull(squares.get(name));
  }
}
