package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.analysis.row.Field;
import dev.assay.study.SignalMetric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignalTest {
  private static final String SIGNALS =
      """
      signals:
        s: {kind: column, column: score, at_least: 0.5}
        clock: {kind: clock, at: 4}
      """;

  /**
   * The first alarm and the first error of eight trajectories of six turns, 0 for none: two hits,
   * an alarm too early for a window of 2, a late one, a miss, a false alarm and two quiet
   * successes.
   */
  private static final int[][] CASES = {
    {2, 4}, {3, 3}, {1, 6}, {5, 2}, {0, 4}, {2, 0}, {0, 0}, {0, 0}
  };

  private Lab lab;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    lab =
        new Lab(folder)
            .spec(Lab.RECORDED + SIGNALS)
            .write(
                "data/t.csv",
                Lab.table(
                    "task,arm,trial,turn,correct,score",
                    80,
                    i -> rows("t" + i, "a,1", i) + "\n" + rows("t" + i, "b,1", i + 1)));
  }

  private static String rows(String task, String armAndTrial, int index) {
    int[] turns = CASES[index % CASES.length];
    return IntStream.rangeClosed(1, 6)
        .mapToObj(
            turn ->
                String.join(
                    ",",
                    task,
                    armAndTrial,
                    "" + turn,
                    turn == turns[1] ? "0" : "1",
                    turn == turns[0] ? "0.9" : "0.1"))
        .collect(Collectors.joining("\n"));
  }

  private Lab scoring(String... estimates) {
    return lab.registers(
        "format: 1\nquestion: Does it warn?\nanalysis: {resamples: 1000, window: 2}\nhypotheses:\n"
            + IntStream.range(0, estimates.length)
                .mapToObj(
                    i ->
                        "  - {id: H%d, statement: It warns., estimate: '%s', varies: []}\n"
                            .formatted(i, estimates[i]))
                .collect(Collectors.joining()));
  }

  @Test
  void everyMetricMatchesACountByHand() {
    scoring(
        SignalMetric.words().stream().map(metric -> metric + "(s on a)").toArray(String[]::new));
    LiveStudy.assertAudited(lab.frozen().ran());
    assertThat(lab.show(Field.ESTIMATE, Field.VALUE, Field.METHOD, Field.N_EFFECTIVE))
        .containsExactly(
            "recall(s on a) 0.400000 wilson 50",
            "precision(s on a) 0.666667 wilson 30",
            "alarm_precision(s on a) 0.400000 wilson 50",
            "f1(s on a) 0.500000 expanded 60",
            "false_positive_rate(s on a) 0.333333 wilson 30",
            "fire_rate(s on a) 0.625000 wilson 80",
            "lead(s on a) 2.333333 expanded 30",
            // Three failures at a precision of 3/4, and two at 5/8.
            "auprc(s on a) 0.700000 expanded 50",
            "accuracy(s on a) 0.500000 wilson 80");
    assertThat(lab.show(Field.MATCHING, Field.N_TASKS)).containsOnly("same-trajectory 80");
    assertThat(lab.show(Field.CAVEATS).get(7)).contains("base rate of failure, 0.625000");
  }

  @Test
  void aTrialWithNoScoreIsMissingForEverySignalOfItsRow() {
    scoring("fire_rate(clock on a)", "recall(clock on a) - recall(s on a)", "recall(s on a)")
        .edit("prereg/s.yaml", ", window: 2", "");
    lab.append("data/t.csv", "t0,a,2,1,0,\nt1,a,2,1,0,1\nt99,a,1,1,0,\n");
    LiveStudy.assertAudited(lab.frozen().ran());
    // 80 of 83; 30 - 31 of 51; and 31 of 51, since without a window an early alarm is a hit.
    assertThat(lab.show(Field.VALUE, Field.N_TASKS, Field.N_MISSING, Field.METHOD))
        .containsExactly(
            "0.963855 81 0 expanded", "-0.019608 80 1 expanded", "0.607843 80 1 expanded");
  }

  /**
   * Twenty failures, of which 11 end on the phrase, and forty successes, of which 2 do. All start
   * on it.
   */
  private Lab wandering(String signals) {
    return lab.spec(
            Lab.RECORDED.replace("  b: {factors: {help: yes}}\n", "") + "signals:\n" + signals)
        .write(
            "data/t.csv",
            Lab.table(
                "task,arm,turn,correct,reply_text,low,high",
                60,
                i ->
                    "t%1$d,a,1,1,done,0.1,0.2\nt%1$d,a,2,1,hm,0.1,0.2\nt%1$d,a,3,%2$d,%3$s,%4$s,%5$s"
                        .formatted(
                            i,
                            i < 20 ? 0 : 1,
                            i < 11 || i > 57 ? "done" : "hm",
                            i == 59 ? "" : "0.1",
                            i < 15 || i == 59 ? "0.9" : "0.2")));
  }

  @Test
  void aLookAtTheEndGivesNoWarningAndItsAccuracyShowsTheBaseRate() {
    wandering(
        """
          end: {kind: phrases, patterns: [done], last_turn: true}
          each: {kind: phrases, patterns: [done]}
          layers: {kind: range, columns: [low, high], window: 2, at_least: 0.45}
          both: {kind: any, of: [end, layers]}
        """);
    scoring(
        "accuracy(end on a)",
        "accuracy(a)",
        "accuracy(end on a) - accuracy(each on a)",
        "lead(end on a)",
        "lead(each on a)",
        "recall(layers on a)",
        "false_positive_rate(layers on a)",
        "fire_rate(both on a)");
    LiveStudy.assertAudited(lab.frozen().ran());
    assertThat(lab.rows("runs/s/4-bootstrap/hypotheses.csv"))
        .extracting(row -> row.get(Field.VALUE))
        .containsExactly(
            "0.816667",
            "0.888889",
            "0.483333",
            "0.000000",
            "2.000000",
            "0.750000",
            "0.000000",
            "0.283333");
    assertThat(lab.show(Field.CAVEATS).get(0))
        .contains("is 0.333333, so a signal that never fires would get 0.666667");
    assertThat(lab.show(Field.CAVEATS).get(1)).doesNotContain("base rate");
    assertThat(lab.read("runs/s/3-scores/profiles.jsonl"))
        .containsIgnoringCase("lead")
        .doesNotContainIgnoringCase("accuracy");
  }

  @Test
  void aWindowAllowsMoreMatchesThanThereArePatterns() {
    wandering("  s: {kind: phrases, patterns: [done], window: 2, at_least: 2}\n");
    scoring("recall(s on a)").on("check").passes();
    lab.edit("specs/s.yaml", "at_least: 2", "at_least: 3").on("check").fails(2, "could never fire");
  }

  @Test
  void aSignalThatNeverFiresHasNoPrecision() {
    scoring("precision(clock on a)").edit("specs/s.yaml", "at: 4", "at: 7");
    assertThat(lab.frozen().ran().show(Field.VERDICT, Field.REASON).get(0))
        .startsWith("UNADJUDICATED")
        .contains("0 usable tasks in a denominator");
  }

  @Test
  void signalsOnDifferentTrajectoriesAreUnmatchedWhateverVaries() {
    scoring("recall(s on a) - recall(s on b)")
        .edit("prereg/s.yaml", "[]", "[help]")
        .on("freeze")
        .fails(1, "[unmatched]", "different trajectories");
    String table = lab.read("data/t.csv");
    lab.delete("data").on("check").fails(1, "different trajectories");
    lab.write("data/t.csv", table)
        .edit("prereg/s.yaml", "varies:", "ecological: Each has its own probe, varies:");
    assertThat(lab.frozen().ran().show(Field.MATCHING)).containsExactly("ecological");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "specs|column: score|column: correct|1|[leakage]",
        "specs|column: score|column: Correct|1|[leakage]",
        "specs|column: score|column: graded|1|[leakage]",
        "specs|t.csv|t.csv\\n    columns: {correct: score}|1|[leakage]",
        "specs|t.csv|t.csv\\n    columns: {score: correct}|1|[leakage]",
        "specs|column: score|column: turn|2|kind: clock",
        "specs|column: score|column: scor|2|Did you mean 'score'",
        "specs|kind: clock|kind: clok|2|Did you mean 'clock'",
        "specs|clock, at: 4|either, of: [clock]|2|built from itself",
        "specs|clock, at: 4|either, of: [t]|2|unknown signal 't'",
        "prereg|(s on|(clok on|2|unknown signal 'clok'",
        "prereg|recall(|success(|2|no metric of a signal",
        "prereg|s on a|a|2|recall(SIGNAL on a)",
        "prereg|recall(s on a)|accuracy(a)|2|has no effect"
      })
  void refusesAndSaysWhy(String file, String from, String to, int code, String phrase) {
    scoring("recall(s on a)")
        .edit(file + "/s.yaml", from, to.replace("\\n", "\n"))
        .on("freeze")
        .fails(code, phrase);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "specs|at_least: 0.5|at_least: 0.6|amended,attested,amended,attested",
        "prereg|window: 2|window: 3|amended,amended,amended,attested"
      })
  void anEditAmendsTheRowsThatUseIt(String file, String from, String to, String standings) {
    String table = lab.read("data/t.csv");
    scoring("recall(s on a)", "recall(clock on a)", "recall(both on a)", "accuracy(a)")
        .append("specs/s.yaml", "  both: {kind: either, of: [s, clock]}\n");
    lab.delete("data").frozen().write("data/t.csv", table).ran().edit(file + "/s.yaml", from, to);
    lab.on("amend", "--reason", "On reflection").passes();
    assertThat(lab.ran().show(Field.STANDING)).containsExactly(standings.split(","));
  }

  @Test
  void aHypothesisDroppedWithItsSignalKeepsItsRow() {
    scoring("recall(s on a)", "auprc(clock on a)").frozen().ran();
    scoring("recall(s on a)")
        .edit("specs/s.yaml", "  clock: {kind: clock, at: 4}\n", "")
        .on("amend", "--reason", "No use")
        .passes();
    assertThat(lab.ran().show(Field.VERDICT)).containsExactly("REPORTED", "UNADJUDICATED");
  }

  @Test
  void aGeneratedStudyScoresItsMonitorAndPassesItsAudit() throws IOException {
    Watched.lab(
            lab.root, Watched.FALLIBLE, "{monitor: {kind: random, count: 1}, recovery: reground}")
        .append("specs/s.yaml", SIGNALS.replace("score", "monitor_fired"));
    scoring("fire_rate(s on b)", "f1(s on b) - f1(clock on b)", "auprc(clock on a)");
    LiveStudy.assertAudited(lab.frozen().ran());
    long fired = Watched.incidence(lab, "b").fired();
    assertThat(fired).isPositive();
    assertThat(Double.parseDouble(lab.show(Field.VALUE).get(0)))
        .isCloseTo(fired / 12.0, within(1e-6));
    assertThat(lab.show(Field.MATCHING, Field.N_TASKS, Field.STANDING))
        .containsOnly("same-trajectory 12 confirmatory");
  }

  @Test
  void aGeneratedSignalMayReadNeitherAnErrorKindNorAnAbsentMonitor() {
    Watched.lab(lab.root, Watched.FALLIBLE, "{monitor: {kind: random, count: 1}}")
        .append("specs/s.yaml", SIGNALS.replace("score", "monitor_fired"));
    scoring("recall(s on a)").on("freeze").fails(2, "a has no monitor");
    lab.edit("specs/s.yaml", "monitor_fired", "wrong_value")
        .on("freeze")
        .fails(1, "[leakage]", "comes from grading");
  }
}
