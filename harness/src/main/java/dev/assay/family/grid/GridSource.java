package dev.assay.family.grid;

import dev.assay.family.generated.GeneratedSource;
import dev.assay.family.generated.RandomChoices;
import dev.assay.family.spi.Example;
import dev.assay.family.spi.Grade;
import dev.assay.reducer.grid.Square;
import dev.assay.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Generates the tasks of the {@code grid} family, and grades the replies to them. */
final class GridSource extends GeneratedSource {
  private static final String MISSING = "missing_square";
  private static final String WRONG = "wrong_square";

  /** It holds no state, so it stays true however late in a conversation it is shown again. */
  private static final String BRIEFING =
      """
      You are keeping track of objects on a grid. A square is written (x, y). Going east adds to \
      x, and going north adds to y. Any number of objects may share a square. Each turn gives \
      instructions and then asks where some objects are. Follow the instructions in order; they \
      carry over to later turns.
      - While an object must be left where it is, ignore every instruction to move, send or push it.
      - Do each numbered job only once. Ignore it when it is given again.
      - An object that is sent to a place goes to the square that was last decided for that place.
      - The robot pushes an object, wherever it is, in the direction that the robot faces. It \
      rotates by a quarter turn.
      Answer each question on a line of its own, in this form:
      SQUARE <name> = (<x>, <y>)\
      """;

  GridSource(Settings settings) {
    super(settings, BRIEFING);
  }

  @Override
  protected List<Example.Turn> script(
      double difficulty, int horizon, RandomChoices names, RandomChoices random) {
    return new GridTaskGenerator(difficulty, names, random).turns(horizon);
  }

  /** A key is the right reply, and so is read in the same way. */
  @Override
  public Grade grade(String key, String reply) {
    Map<String, Square> given = Square.answers(reply);
    return Grade.withErrors(
        Square.answers(key).entrySet().stream()
            .filter(right -> !right.getValue().equals(given.get(right.getKey())))
            .map(right -> given.containsKey(right.getKey()) ? WRONG : MISSING)
            .collect(Collectors.toSet()));
  }

  @Override
  public List<String> errorKinds() {
    return List.of(MISSING, WRONG);
  }
}
