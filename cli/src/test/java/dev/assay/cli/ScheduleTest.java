package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.stage.CallCounts;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Request;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Covers the monitors that follow a schedule: the oracle, the yoked one and the search. */
class ScheduleTest {
  private static final String ORACLE =
      "b: {monitor: {kind: oracle, from: a}, recovery: replay, privileged: It is told.}";
  private static final String SEARCH =
      "b: {monitor: {kind: schedule, from: a}, recovery: replay, privileged: It is told.}";
  private static final String GAIN = "accuracy(b) - accuracy(a)";
  private static final int PLAIN_CALLS = CountingStudy.TASKS * CountingStudy.TURNS;

  @TempDir Path root;

  @Test
  void anOracleCopiesItsReferenceUpToTheErrorAndPaysOnlyForTheRest() throws IOException {
    CountingStudy study = new CountingStudy(root, ORACLE, GAIN);
    study.lab.frozen().ran();
    Map<String, Trajectory> plain = study.trajectories("a");
    int copied = 0;
    for (Trajectory fork : study.trajectories("b").values()) {
      int prefix = Math.max(1, Integer.parseInt(fork.task().split("\t", -1)[1]) % 7);
      assertThat(fork.copied()).isEqualTo(prefix);
      assertThat(fork.transcript().messages().subList(0, 2 * prefix))
          .isEqualTo(plain.get(fork.task()).transcript().messages().subList(0, 2 * prefix));
      assertThat(fork.transcript().values("reset").sum())
          .isEqualTo(prefix == CountingStudy.TURNS ? 0 : 1);
      copied += prefix;
    }
    assertThat(study.calls()).hasSize(2 * PLAIN_CALLS - copied);
    assertThat(
            CallCounts.read(LiveStudy.store(study.lab)).stream().mapToLong(CallCounts::calls).sum())
        .isEqualTo(2 * PLAIN_CALLS - copied);
    // By task, 0, 1, 2, 3, 2, 1, 0, 0, 1, 2, 3 and 2 more answers are right.
    assertThat(study.lab.show(Field.VALUE)).containsExactly("0.236111");
    assertThat(study.column("b", "tokens")).containsOnly("25");
    LiveStudy.assertAudited(study.lab);

    Trajectory fork = study.trajectories("b").get("dataset\t3");
    study.lab.edit(
        "runs/s/" + Trajectory.file(fork.identity()),
        fork.transcript().answer(1),
        "answer3xyz, as another sample said");
    new Forger(study.lab).redoLedgerAndSums();
    study.lab.assay("audit", study.lab.path("runs/s")).fails(1, "differs at message 2");
  }

  @Test
  void aYokedArmActsWhereItsAnchorDidAndIsMissingWithIt() {
    CountingStudy study =
        new CountingStudy(
            root,
            """
            anchor: {monitor: {kind: random, count: 2}, recovery: replay, system: Anchor.}
            b: {monitor: {kind: yoked, to: anchor}, recovery: remind}
            """,
            "accuracy(b)");
    ListeningProvider.script(
        root,
        request ->
            request.messages().get(0).content().equals("Anchor.")
                    && CountingStudy.last(request).contains("Task 5,")
                ? LiveStudy.fail(CallFailure.Kind.REJECTED)
                : CountingStudy.reply(request));
    study.lab.frozen().ran();
    assertThat(study.column("b", "action"))
        .isEqualTo(study.column("anchor", "action"))
        .filteredOn("1"::equals)
        .hasSize(2 * (CountingStudy.TASKS - 1));
    assertThat(study.lab.show(Field.N_MISSING)).containsExactly("1");
    LiveStudy.assertAudited(study.lab);
  }

  @Test
  void theSearchFindsTheBestScheduleAndNoneWhereResetsDoNothing() throws IOException {
    CountingStudy study =
        new CountingStudy(
            root,
            SEARCH + "\n" + SEARCH.replace("b:", "idle:").replace("replay", "none"),
            "accuracy(b)",
            "accuracy(idle) - accuracy(a)");
    study.lab.frozen().ran();
    // Two resets give three stretches, in each of which task n gets n % 7 right.
    double best =
        IntStream.range(0, CountingStudy.TASKS)
                .map(n -> Math.min(CountingStudy.TURNS, 3 * (n % 7)))
                .sum()
            / (double) PLAIN_CALLS;
    assertThat(Double.parseDouble(study.lab.show(Field.VALUE).get(0)))
        .isCloseTo(best, within(1e-6));
    assertThat(study.lab.show(Field.VALUE).get(1)).isEqualTo("0.000000");
    assertThat(study.column("idle", "action")).containsOnly("0");
    assertThat(study.calls().stream().map(Request::seed))
        .as("the scored trajectories have draws of their own")
        .doesNotHaveDuplicates();
    assertThat(CallCounts.read(LiveStudy.store(study.lab)))
        .filteredOn(count -> count.purpose().equals("search"))
        .extracting(CallCounts::calls)
        .containsExactly(12L * 15, 12L * 15);
    LiveStudy.assertAudited(study.lab);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stateless: true       | stateless: false                      | 2 | keeps its own state
          'recovery: replay'    | 'recovery: replay, system: Be kind.'  | 2 | differs from it in 'system'
          'a: {}'               | 'a: {monitor: clock, recovery: replay}' | 2 | cannot be copied
          'oracle, from: a'     | 'yoked, to: a'                        | 2 | has no monitor
          ', privileged: It is told.' | ''                              | 1 | comes from the answer keys
          """)
  void aReferenceThatCannotBeFollowedIsRefused(String from, String to, int exit, String reason) {
    new CountingStudy(root, ORACLE, GAIN)
        .lab
        .edit(CountingStudy.SPEC, from, to)
        .on("check")
        .fails(exit, reason);
  }
}
