package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.stage.Incidence;
import dev.assay.io.json.Json;
import dev.assay.provider.simulated.SimulatedProvider;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Site;
import dev.assay.spi.Settings;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Re-grounding from the agent's own store and by levels, and every operator on the grid family. */
class RegroundTest {
  @TempDir Path root;

  private static String arm(String recovery) {
    return "{monitor: {kind: clock, every: 5}, recovery: " + recovery + "}";
  }

  private Lab lab(String folder, String family, String model, String arm) {
    return Watched.lab(root.resolve(folder), model, arm).edit("specs/s.yaml", "registers", family);
  }

  private List<Transcript> played(String folder, String family, String model, String recovery)
      throws IOException {
    return List.copyOf(Watched.played(lab(folder, family, model, arm(recovery)), "b").values());
  }

  /** The message that the agent is restarted from before turn 5. */
  private static String resume(Transcript transcript) {
    return Watched.requests(transcript, Call.TASK).get(4).get(0);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"registers", "coding", "grid"})
  void aFaultlessAgentIsUnaffectedByItsOwnStore(String family) throws IOException {
    List<Transcript> own = played("own", family, Watched.PERFECT, "{kind: reground, store: agent}");
    List<Transcript> stated = played("stated", family, Watched.PERFECT, "reground");

    assertThat(own)
        .map(Transcript::messages)
        .isEqualTo(stated.stream().map(Transcript::messages).toList());
    assertThat(own)
        .allSatisfy(each -> assertThat(each.values("store_errors")).hasSize(14).containsOnly(0.0));
    assertThat(stated)
        .allSatisfy(
            each ->
                assertThat(each.measures()).doesNotContainKeys("store_errors", "resume_tokens"));
  }

  @Test
  void onePlantedWrongWriteSurvivesAResetAndIsGradedAgainstTheTruth() throws IOException {
    Settings perfect =
        new Settings(
            Json.object()
                .put("recall", 1)
                .put("half_length", 1e9)
                .put("steepness", 9)
                .put("middle", 1));
    ListeningProvider.script(
        root,
        request -> {
          Reply right =
              new SimulatedProvider()
                  .open(perfect, new Site(root, name -> Optional.empty()))
                  .reply(request);
          boolean plant =
              request
                  .messages()
                  .get(request.messages().size() - 1)
                  .content()
                  .startsWith("Turn 4\n");
          return plant
              ? new Reply(right.content().replaceFirst("= -?\\d+", "= 7777"), right.usage())
              : right;
        });
    String model = "provider: listening, log: '" + root + "'";

    assertThat(played("own", "registers", model, "{kind: reground, store: agent}"))
        .allSatisfy(
            each -> {
              assertThat(resume(each)).containsOnlyOnce(" holds 7777.");
              assertThat(each.values("store_errors").limit(4))
                  .containsExactly(
                      0.0,
                      0.0,
                      0.0,
                      1.0
                          / resume(each)
                              .lines()
                              .filter(
                                  line -> line.startsWith("Register ") && line.contains(" holds "))
                              .count());
            });
    assertThat(played("stated", "registers", model, "reground"))
        .noneMatch(each -> resume(each).contains("7777"));
    // With the stated store only the planted turn is wrong. With the agent's, the error comes back.
    double once = 12 * 13 / 14.0;
    assertThat(Watched.incidence(new Lab(root.resolve("stated")), "b").accuracy())
        .isCloseTo(once, within(1e-6));
    assertThat(Watched.incidence(new Lab(root.resolve("own")), "b").accuracy())
        .isLessThan(once - 0.05);
  }

  @Tag("slow")
  @Test
  void levelZeroEqualsCompact() throws IOException {
    List<Transcript> compact = played("compact", "grid", Watched.FALLIBLE, "compact");

    assertThat(played("level", "grid", Watched.FALLIBLE, "{kind: reground, level: 0}"))
        .map(Transcript::messages)
        .isEqualTo(compact.stream().map(Transcript::messages).toList());
  }

  @Tag("slow")
  @Test
  void eachLevelContainsTheLastAndGetsARow() throws IOException {
    Lab lab =
        lab(
                "s",
                "grid",
                Watched.PERFECT,
                "{monitor: {kind: clock, every: 13}, recovery: reground, sweep: {recovery.level:"
                    + " [0, 1, 2, 3, 4, 5]}}")
            .edit("specs/s.yaml", "turns: 14", "turns: 14, difficulty: 1")
            .append(
                "prereg/s.yaml",
                """
                metrics:
                  resume: {mean: resume_tokens, where: {reset: 1}}
                """)
            .edit("prereg/s.yaml", "accuracy(b) - accuracy(a)", "resume(b)")
            .edit("prereg/s.yaml", "varies: [probe, monitor, recovery]", "");
    LiveStudy.assertAudited(lab.frozen().ran());
    List<Transcript> levels =
        Quiz.stored(lab).stream()
            .filter(each -> each.cell().arm().equals("b") && each.task().endsWith("000"))
            .sorted(Comparator.comparing(each -> each.cell().toString()))
            .map(Trajectory::transcript)
            .toList();

    List<String> added =
        List.of(
            "Your notes:",
            "Object ",
            "You are keeping track",
            " is done.",
            "We have decided",
            "The robot faces");
    List<String> last = List.of();
    for (int level = 0; level <= 5; level++) {
      String resume = Watched.requests(levels.get(level), Call.TASK).get(12).get(0);
      List<String> more = new ArrayList<>(resume.lines().toList());
      assertThat(last.stream().filter(line -> !more.remove(line)).toList()).isEmpty();
      assertThat(String.join("\n", more)).contains(added.get(level));
      assertThat(levels.get(level).values("resume_tokens").filter(tokens -> tokens != 0))
          .containsExactly(Math.ceil(resume.length() / 4.0));
      last = resume.lines().toList();
    }
    assertThat(lab.show(Field.STRATUM))
        .containsExactly(
            IntStream.rangeClosed(0, 5)
                .mapToObj(level -> "recovery.level=" + level)
                .toArray(String[]::new));
    assertThat(lab.show(Field.VALUE).stream().map(Double::valueOf))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          coding        | {kind: reground, level: 3}                | these tasks have 2 classes of state
          grid          | {kind: reground, level: 6}                | at most 5
          grid          | {kind: reground, level: 1, summary: true} | always includes the agent's summary
          multi-session | {kind: reground, store: agent}            | writes nothing to a store
          """)
  void aSettingThatWouldHaveNoEffectIsRefused(String family, String recovery, String reason) {
    lab("s", family, Watched.PERFECT, arm(recovery))
        .edit("specs/s.yaml", " turns: 14,", "")
        .on("check")
        .fails(2, reason);
  }

  @Tag("slow")
  @Test
  void aLevelRestoresOnlyThePartsThatAreChosen() throws IOException {
    assertThat(
            played(
                "s", "registers", Watched.PERFECT, "{kind: reground, level: 2, restore: [state]}"))
        .allSatisfy(
            each ->
                assertThat(resume(each))
                    .contains("Your notes:")
                    .doesNotContain("You are keeping track"));
  }

  @Test
  void aMonitorIsNotShownTheStoresErrors() {
    lab(
            "s",
            "grid",
            Watched.PERFECT,
            "{monitor: {kind: signal, signal: w}, recovery: {kind: reground, store: agent}}")
        .append(
            "specs/s.yaml", "signals:\n  w: {kind: column, column: store_errors, at_least: 0.1}\n")
        .on("check")
        .fails(2, "'store_errors', which a monitor is not shown");
  }

  @Tag("slow")
  @Test
  void everyOperatorRunsUnchangedOnTheGrid() throws IOException {
    Lab lab =
        lab(
            "s",
            "grid",
            Watched.PERFECT,
            """
            {probe: escalating_ledger, monitor: {kind: clock, every: 5}, watchers: {q: quiz, t: trace}, \
            sweep: {recovery: [none, compact, reground, replay, remind, truncate]}}\
            """);
    LiveStudy.assertAudited(lab.frozen().ran());

    assertThat(Incidence.read(LiveStudy.store(lab)))
        .filteredOn(each -> each.cell().arm().equals("b"))
        .hasSize(6)
        .allSatisfy(
            each -> {
              assertThat(each.resets()).isEqualTo(each.cell().toString().contains("none") ? 0 : 24);
              // Only truncation throws away what a perfect model needs.
              assertThat(each.accuracy() < 12)
                  .isEqualTo(each.cell().toString().contains("truncate"));
            });
  }
}
