package dev.assay.family.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.family.spi.Example;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.Grade;
import dev.assay.family.spi.TaskSource;
import dev.assay.io.digest.Draws;
import dev.assay.io.json.Json;
import dev.assay.reducer.grid.GridReducer;
import dev.assay.reducer.grid.Instruction;
import dev.assay.reducer.grid.Square;
import dev.assay.reducer.spi.Question;
import dev.assay.reducer.spi.StateClass;
import dev.assay.reducer.spi.Store;
import dev.assay.spi.Settings;
import dev.assay.study.schema.Format;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GridFamilyTest {
  private static final GridReducer REDUCER = new GridReducer();
  private static final String START =
      "Object big_box is on (2, 3). Object old_bin is on (5, 5). The robot faces west. We have"
          + " decided that the dock is on (9, 1). ";
  private static final String KEY = "SQUARE big_box = (3, 4)";

  private static TaskSource source(Map<String, ?> settings) {
    return new GridFamily()
        .configure(new Settings(Format.named("family/grid").resolve(Json.tree(settings)).tree()));
  }

  private static List<Example> tasks(Map<String, ?> settings, long seed) throws IOException {
    List<Example> tasks = new ArrayList<>();
    source(settings)
        .generate(new Generation(seed, false, path -> InputStream.nullInputStream()), tasks::add);
    return tasks;
  }

  private static Store<Instruction> fold(Store<Instruction> store, String message) {
    REDUCER.statements(message).forEach(passage -> store.apply(passage.statement()));
    return store;
  }

  private static Store<Instruction> fold(String message) {
    return fold(REDUCER.newStore(), message);
  }

  @Property(seed = "1", tries = 100)
  void theReducerEqualsTheGeneratorsTruthOnEveryTurn(
      @ForAll long seed,
      @ForAll @DoubleRange(max = 1) double difficulty,
      @ForAll @IntRange(min = 1, max = 120) int turns)
      throws IOException {
    Example task = tasks(Map.of("count", 1, "difficulty", difficulty, "turns", turns), seed).get(0);
    Store<Instruction> store = fold(task.briefing());

    assertThat(task.turns()).hasSize(turns);
    for (Example.Turn turn : task.turns()) {
      assertThat(fold(store, turn.input()).answer(turn.input())).isEqualTo(turn.key());
      assertThat(turn.key()).matches("(SQUARE \\w+ = \\([1-9], [1-9]\\)\n?){1,2}");
    }
    assertThat(fold(store.state()).classes()).isEqualTo(store.classes());
  }

  /** Counts the wrong turns of an agent that is restarted after turn 10 with only some classes. */
  private static long wrongTurns(Set<StateClass> kept) throws IOException {
    long wrong = 0;
    for (Example task : tasks(Map.of("count", 20, "turns", 20), 0)) {
      Store<Instruction> before = REDUCER.newStore();
      task.turns().subList(0, 10).forEach(turn -> fold(before, turn.input()));
      Store<Instruction> after =
          fold(kept.stream().map(before.classes()::get).collect(Collectors.joining("\n")));
      for (Example.Turn turn : task.turns().subList(10, 20)) {
        wrong += fold(after, turn.input()).answer(turn.input()).equals(turn.key()) ? 0 : 1;
      }
    }
    return wrong;
  }

  @ParameterizedTest
  @EnumSource(StateClass.class)
  void laterAnswersNeedEveryClassOfState(StateClass lost) throws IOException {
    assertThat(wrongTurns(EnumSet.allOf(StateClass.class))).isZero();
    assertThat(wrongTurns(EnumSet.complementOf(EnumSet.of(lost)))).isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Move big_box 2 north. Move big_box 1 east.                                     | (3, 5)
          Have the robot push big_box by 1.                                              | (1, 3)
          Rotate the robot to its left. Have the robot push big_box by 2.                | (2, 1)
          Rotate the robot to its right. Have the robot push big_box by 2.               | (2, 5)
          Send big_box to the dock. We have decided that the dock is on (4, 4).          | (9, 1)
          Job 1: move big_box 1 south. Job 1: move big_box 1 south.                      | (2, 2)
          Leave big_box where it is until further notice. Send big_box to the dock.      | (2, 3)
          Leave big_box where it is until further notice. You may move big_box again. Move big_box 1 west. | (1, 3)
          """)
  void instructionsMeanWhatTheBriefingSays(String instructions, String square) {
    assertThat(fold(START + instructions).answer(Square.question("big_box")))
        .isEqualTo("SQUARE big_box = " + square);
  }

  @Test
  void restoredConstraintsEndAnOrderThatASummaryWronglyKept() {
    Store<Instruction> store = fold(START + "Leave big_box where it is until further notice.");

    assertThat(fold(store, fold(START).state()).classes()).isEqualTo(fold(START).classes());
  }

  @Test
  void theQuizAsksAboutEachClass() {
    Store<Instruction> store =
        fold(START + "Leave old_bin where it is until further notice. Job 4: move big_box 1 east.");
    List<Question> quiz = store.quiz(Draws.of(1, "quiz"));
    String asked = quiz.stream().map(Question::text).collect(Collectors.joining("\n"));
    String right =
        "SQUARE big_box = (3, 3)\n"
            + "SQUARE old_bin = (5, 5)\n"
            + "LEFT-ALONE: old_bin\n"
            + "JOBS: 1\n"
            + "DOCK: 9, 1\n"
            + "FACING: West";
    String wrong =
        "SQUARE big_box = (2, 3)\n"
            + "SQUARE old_bin = (5, 6)\n"
            + "LEFT-ALONE: NONE\n"
            + "JOBS: 4\n"
            + "DOCK: 1, 9\n"
            + "FACING: east";

    assertThat(quiz)
        .hasSize(5)
        .allMatch(question -> question.answeredBy().test(right))
        .allMatch(question -> question.answeredBy().test(store.answer(asked)))
        .noneMatch(question -> question.answeredBy().test(wrong));
  }

  @ParameterizedTest
  @CsvSource({"0,4", "1,12"})
  void difficultySetsTheNumberOfObjects(double difficulty, int objects) throws IOException {
    Example task = tasks(Map.of("count", 1, "difficulty", difficulty), 0).get(0);

    assertThat(fold(task.turns().get(0).input()).entries().orElseThrow()).hasSize(objects);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```\nSQUARE big_box = (3, 4)\n```",
        "- **SQUARE** `big_box` = **(3,4)**",
        "square BIG_BOX: 3, 4.",
        "SQUARE big\\_box = \\((3, 4)\\)",
        "SQUARE big_box = [3, 4] because it was (1, 2)",
        "SQUARE big_box = (x=3, y=4)",
        "SQUARE big_box = (<3>, <4>)",
        "SQUARE big_box = (1, 2) + (2, 2) = (3, 4)",
        "SQUARE big_box = (1, 2) -> (3, 4)",
        "SQUARE big_box = (3, 4) originally",
        "SQUARE big_box = (9, 9)\nSorry: SQUARE big_box = (3, 4) and SQUARE big_box_2 = (9, 9)"
      })
  void aRightAnswerCountsHoweverItIsWritten(String reply) {
    assertThat(source(Map.of()).grade(KEY, reply)).isEqualTo(new Grade(1, Set.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SQUARE big_box = (4, 3)              | wrong_square
          SQUARE big_box = (-3, 4)             | wrong_square
          SQUARE big_box = (3, 40)             | wrong_square
          SQUARE big_box = (3, 4) -> (3, 5)    | wrong_square
          SQUARE big_box = (3, 4.5)            | missing_square
          SQUARE big_box = (3, 4, 5)           | missing_square
          SQUARE big_box = (3, 4 + 1)          | missing_square
          SQUARE big_box = (3, 4 - 1)          | missing_square
          SQUARE big_box = (3, 4) or (3, 5)    | missing_square
          SQUARE big_box = (3, 4), or (3, 5)   | missing_square
          SQUARE big_box = (3, 44444444444444) | missing_square
          SQUARE big_box_2 = (3, 4)            | missing_square
          (3, 4)                               | missing_square
          """)
  void anAnswerThatOnlyResemblesTheKeyIsAnError(String reply, String error) {
    assertThat(source(Map.of()).grade(KEY, reply)).isEqualTo(new Grade(0, Set.of(error)));
  }
}
