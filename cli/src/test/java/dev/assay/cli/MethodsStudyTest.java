package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs recorded studies with exact intervals, metrics over trials, quantiles and rankings. */
class MethodsStudyTest {
  @TempDir Path root;

  /** On 40 tasks, of four trials, arm a succeeds in one, b in three, and c in two or four. */
  private Lab lab(String settings, String... estimates) {
    return new Lab(root)
        .spec(Lab.RECORDED + "  c: {factors: {help: more}}\n")
        .write(
            "data/t.csv",
            Lab.table(
                "task,arm,trial,correct,seconds,score",
                480,
                i -> {
                  int task = i / 12;
                  int arm = i / 4 % 3;
                  int successes = List.of(1, 3, 2 + 2 * (task % 2)).get(arm);
                  return "t%d,%s,%d,%d,%d,%s"
                      .formatted(
                          task,
                          "abc".charAt(arm),
                          i % 4 + 1,
                          i % 4 < successes ? 1 : 0,
                          (arm + 1) * (task + 1),
                          0.5 + arm * (1 + task % 3) / 100.0);
                }))
        .registers(
            """
            format: 1
            question: Which is best?
            metrics:
              any2: {pass_at: 2, of: success}
              all2: {pass_all: 2, of: quick}
              quick: {sum: seconds, at_least: 21}
              time: {sum: seconds}
              capped: {sum: seconds, range: [0, 100]}
              score: {mean: score, range: [0, 1]}
            %s
            hypotheses:
            """
                    .formatted(settings)
                + IntStream.range(0, estimates.length)
                    .mapToObj(
                        i ->
                            "  - {id: H%d, statement: It holds., varies: [help], estimate: %s}\n"
                                .formatted(i, estimates[i]))
                    .collect(Collectors.joining()));
  }

  @Test
  void papersFiguresAreComputedAndPlotted() {
    Lab lab =
        lab(
                "ranking: {metric: accuracy, over: arms}",
                "any2(a)",
                "any2(b)",
                "all2(a)",
                "median(time(a))",
                "median(time(b)) - median(time(a))",
                "'quantile(0.95, time(a))'",
                "'quantile(0.95, capped(a))'")
            .frozen();
    assertThat(lab.on("run").passes().out())
        .containsPattern("1 +b +0.750 +1 to 2")
        .containsPattern("3 +a +0.250 +3");
    assertThat(lab.show(Field.VALUE, Field.METHOD))
        .containsExactly(
            "0.500000 no-variation",
            "1.000000 wilson",
            "0.500000 wilson",
            "20.500000 exact",
            "20.500000 expanded",
            "",
            "38.500000 exact");
    assertThat(lab.rows().get(6).get(Field.CI_HIGH)).isEqualTo("100.000000");
    assertThat(
            lab.read("runs/s/5-verdict/ranking.csv")
                .lines()
                .skip(1)
                .map(line -> line.substring(0, 4)))
        .containsExactly("b,,0", "c,,0", "a,,0", "b,c,", "b,a,", "c,a,");
    assertThat(lab.read("runs/s/report.html"))
        .contains(
            "rank 1 to 2",
            "pass@k of success by k",
            "pass^k of quick by k",
            "time by share of trajectories");
    LiveStudy.assertAudited(lab);
  }

  @Test
  void smallSteadyGainsAreSupportedButNotRobustAndUnderExactNotAtAll() {
    String[] estimates = {
      "score(b) - score(a), predict: {above: 0}",
      "accuracy(c) - accuracy(a), predict: {above: 0}",
      "capped(c), predict: {below: 90}"
    };
    Lab lab = lab("", estimates).frozen();
    assertThat(lab.on("run").passes().out()).contains("robust", "H0: An exact interval");
    assertThat(lab.show(Field.VERDICT, Field.ROBUST))
        .containsExactly("SUPPORTED no", "SUPPORTED yes", "UNADJUDICATED");
    assertThat(lab.rows().get(2).get(Field.REASON))
        .contains("102, outside the declared range [0, 100]");
    assertThat(lab.read("runs/s/report.html")).contains(">not robust<", ">robust<");

    lab("analysis: {interval: exact}", estimates)
        .on("amend", "--reason", "Allow for rare losses.")
        .passes();
    assertThat(lab.ran().show(Field.VERDICT, Field.METHOD, Field.ROBUST))
        .containsExactly("INCONCLUSIVE exact", "SUPPORTED exact yes", "UNADJUDICATED");
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aRankingUsesOnlyTasksThatEveryEntryHasAndAbstainsIfTooManyLackOne() {
    Lab lab = lab("ranking: {metric: time, over: arms, best: lowest}", "time(a)");
    lab.write("data/t.csv", lab.read("data/t.csv").replaceAll("(?m)^t3[0-9],c.*\n", ""))
        .frozen()
        .ran();
    assertThat(lab.read("runs/s/5-verdict/ranking.csv"))
        .contains(
            "a,,15.500000,,,,,30,1,1,3,", "a,b,,,,,,30,,,,\"Outcomes are missing for 10 of 40");
  }

  @Test
  void changingWhatCountsAsASuccessAmendsTheRowsOverTrials() {
    Lab lab =
        new Lab(root)
            .generated()
            .append("specs/s.yaml", "trials: 2\n")
            .append(
                "prereg/s.yaml",
                """
                  - {id: H2, statement: One of two is good., estimate: any2(a)}
                metrics: {any2: {pass_at: 2, of: good}, good: {mean: correct, at_least: 0.9}}
                """)
            .frozen()
            .ran();
    lab.edit("prereg/s.yaml", "at_least: 0.9", "at_least: 0.5")
        .on("amend", "--reason", "A lower bar.")
        .passes();
    assertThat(lab.ran().show(Field.STANDING)).containsExactly("confirmatory", "amended");
    lab.edit("prereg/s.yaml", "pass_at: 2", "pass_at: 3").on("check").fails(2, "needs 3 trials");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          of: success      | of: accuracy                 | does not say whether a trial succeeds
          of: success      | of: success, range: [0, 1]   | no effect here
          'sum: seconds}'  | 'sum: seconds, of: success}' | only beside
          [0, 100]         | [100, 0]                     | from a lower number
          time(a)          | median(any2(a))              | no value on a single one
          metric: accuracy | metric: acuracy              | accuracy
          metric: accuracy | metric: time                 | time has none
          over: arms       | over: models                 | the study has 0
          time(a)          | 'time(a), predict: {below: 9}' | uses time, which has none
          """)
  void whatAMethodCannotSupportIsRefusedWithTheReason(String from, String to, String reason) {
    lab("analysis: {interval: exact}\nranking: {metric: accuracy, over: arms}", "time(a)")
        .edit("prereg/s.yaml", from, to)
        .on("check")
        .fails(2, "[invalid]", reason);
  }
}
