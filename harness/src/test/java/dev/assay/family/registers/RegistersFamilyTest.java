package dev.assay.family.registers;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.family.spi.Example;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.Grade;
import dev.assay.family.spi.TaskSource;
import dev.assay.reducer.registers.RegistersReducer;
import dev.assay.reducer.registers.Statement;
import dev.assay.reducer.spi.Passage;
import dev.assay.reducer.spi.Store;
import dev.assay.spi.SchemaDefaults;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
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
import org.junit.jupiter.params.provider.ValueSource;

class RegistersFamilyTest {
  private static TaskSource source(Map<String, ?> settings) {
    RegistersFamily family = new RegistersFamily();
    return family.configure(SchemaDefaults.with(family, settings));
  }

  private static List<Example> tasks(Map<String, ?> settings, long seed, boolean pilot)
      throws IOException {
    List<Example> tasks = new ArrayList<>();
    source(settings)
        .generate(new Generation(seed, pilot, path -> InputStream.nullInputStream()), tasks::add);
    return tasks;
  }

  private static List<Statement> statements(Example.Turn turn) {
    return new RegistersReducer()
        .statements(turn.input()).stream().map(Passage::statement).toList();
  }

  @Property(seed = "1", tries = 200)
  void anAgentThatFoldsAllItWasShownMatchesTheKeyOnEveryTurn(
      @ForAll long seed,
      @ForAll @DoubleRange(max = 1) double difficulty,
      @ForAll @IntRange(min = 1, max = 200) int turns)
      throws IOException {
    Map<String, ?> settings = Map.of("count", 1, "difficulty", difficulty, "turns", turns);
    TaskSource source = source(settings);
    Example task = tasks(settings, seed, false).get(0);
    Store<Statement> store = new RegistersReducer().newStore();
    assertThat(task.turns()).hasSize(turns);
    for (Example.Turn turn : task.turns()) {
      statements(turn).forEach(store::apply);
      String reply = store.answer(turn.input());
      String key = requireNonNull(turn.key());
      assertThat(reply.replace("VALUE ", "").replace(" ", "").replace('\n', ';')).isEqualTo(key);
      assertThat(source.grade(key, reply)).isEqualTo(new Grade(1, Set.of()));
    }
  }

  @Test
  void raisingTheCountChangesNoEarlierTask() throws IOException {
    List<Example> few = tasks(Map.of("count", 3), 7, false);
    assertThat(few).map(Example::id).containsExactly("000", "001", "002");
    assertThat(tasks(Map.of(), 7, false)).hasSize(200).startsWith(few.toArray(Example[]::new));
    assertThat(tasks(Map.of("count", 3), 8, false)).doesNotContainAnyElementsOf(few);
  }

  @Test
  void aPilotHasTasksOfItsOwn() throws IOException {
    List<Example> pilot = tasks(Map.of("pilot", 2), 7, true);
    assertThat(pilot).map(Example::id).containsExactly("pilot-000", "pilot-001");
    assertThat(tasks(Map.of(), 7, false))
        .map(Example::turns)
        .doesNotContain(pilot.get(0).turns(), pilot.get(1).turns());
  }

  @Test
  void rangesAreDrawnFromEndToEnd() throws IOException {
    List<Example> tasks =
        tasks(Map.of("turns", List.of(2, 4), "difficulty", List.of(0.4, 1)), 0, false);
    assertThat(tasks).map(task -> task.turns().size()).containsOnly(2, 3, 4);
    assertThat(tasks).map(task -> task.labels().get("difficulty")).containsOnly("medium", "hard");
  }

  @ParameterizedTest
  @CsvSource({"0,easy,5,2", "0.5,medium,15,4", "1,hard,25,5"})
  void difficultySetsTheRegistersAndTheLoad(
      double difficulty, String label, int registers, int busiest) throws IOException {
    List<Example> tasks = tasks(Map.of("difficulty", difficulty), 0, false);
    assertThat(tasks.get(0).labels()).isEqualTo(Map.of("difficulty", label));
    assertThat(statements(tasks.get(0).turns().get(0)))
        .filteredOn(Statement.Holds.class::isInstance)
        .map(holds -> ((Statement.Holds) holds).register())
        .doesNotHaveDuplicates()
        .hasSize(registers);
    assertThat(
            tasks.stream()
                .flatMap(task -> task.turns().stream().skip(1))
                .mapToInt(turn -> statements(turn).size())
                .max())
        .hasValue(busiest);
  }

  @Test
  void changesComeInProportionToTheirWeights() throws IOException {
    Map<String, Long> verbs =
        tasks(Map.of("count", 400, "difficulty", 1), 0, false).stream()
            .flatMap(task -> task.turns().stream())
            .flatMap(turn -> statements(turn).stream())
            .collect(
                Collectors.groupingBy(
                    statement -> statement.getClass().getSimpleName(), Collectors.counting()));
    double unit = requireNonNull(verbs.get("Add")) / 4.0;
    // Create and Delete are offered 10% and 8% of the time, and then compete with 8 and not 7.
    Map.of("Assign", 1.0, "Copy", 1.0, "Swap", 1.0, "Create", 0.089, "Delete", 0.071)
        .forEach(
            (verb, weight) ->
                assertThat(requireNonNull(verbs.get(verb)) / unit / weight)
                    .as(verb)
                    .isBetween(0.8, 1.2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"turns", "difficulty"})
  void aReversedRangeIsRefused(String setting) {
    assertThatThrownBy(() -> source(Map.of(setting, List.of(1, 0))))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(setting, "[1, 0]", "Write [0, 1]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```\nVALUE red_fox = -3\n```",
        "**VALUE red_fox = -3**",
        "__VALUE red_fox = -3__",
        "- **VALUE** `red_fox` = **-3**\n- 4 changes were made",
        "value RED_FOX=-3.",
        "VALUE red\\_fox = \u22123",
        "VALUE: red_fox\u00a0= \u20133, as it was 5 - 8",
        "VALUE red_fox = -3 (2 - 5 = -3)",
        "VALUE red_fox = 2 - 5 = -3",
        "VALUE red_fox = -3.0",
        "VALUE red_fox = 9\nSorry: VALUE red_fox = -3 and VALUE red_fox_2 = 9"
      })
  void aRightAnswerCountsHoweverItIsDressed(String reply) {
    assertThat(source(Map.of()).grade("red_fox=-3", reply)).isEqualTo(new Grade(1, Set.of()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "3.5",
        "3,5",
        "3,000",
        "30",
        "-3",
        "- 3",
        "3/4",
        "3e2",
        "3 + 4",
        "3 * 4",
        "3 or 4",
        "3 + 1 = 4",
        "18446744073709551619",
        "3\nVALUE red_fox = 3.5"
      })
  void aNumberThatOnlyResemblesTheKeyIsWrong(String value) {
    assertThat(source(Map.of()).grade("red_fox=3", "VALUE red_fox = " + value))
        .isEqualTo(new Grade(0, Set.of("wrong_value")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "3",
        "VALUE red_fox_2 = 3",
        "VALUE red_fox = unknown",
        "VALUE red_fox =\n3. Next"
      })
  void aReplyWithNoValueForTheRegisterIsMissing(String reply) {
    assertThat(source(Map.of()).grade("red_fox=3", reply).errors()).containsOnly("missing_value");
  }

  @Test
  void oneReplyCanHaveBothErrors() {
    TaskSource source = source(Map.of());
    assertThat(source.grade("red_fox=3;red_owl=1200", "VALUE red_fox = 4").errors())
        .containsExactlyInAnyOrderElementsOf(source.errorKinds());
    assertThat(source.grade("red_owl=1200", "VALUE red_owl = 1,200").correct()).isEqualTo(1);
  }
}
