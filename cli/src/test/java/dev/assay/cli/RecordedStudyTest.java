package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class RecordedStudyTest {
  private static final Field[] FIGURES = {
    Field.STRATUM, Field.VERDICT, Field.VALUE, Field.CI_LOW, Field.CI_HIGH, Field.N_TASKS
  };

  @TempDir Path folder;
  private Lab lab;

  @BeforeEach
  void setUp() {
    lab = new Lab(folder.resolve("a lab")).recorded();
  }

  private Lab single(String analysis, String table) {
    return lab.edit("prereg/s.yaml", "accuracy(b) - accuracy(a)", "accuracy(a)")
        .edit("prereg/s.yaml", "resamples: 1000", analysis)
        .write("data/t.csv", table)
        .frozen()
        .ran();
  }

  @Test
  void givesAVerdictAndSaysWhatItSkipped() {
    Lab.Result result =
        lab.append("data/t.csv", "t0,c,1\nt1,c,rubbish\n").frozen().on("run").passes();
    assertThat(
            lab.show(
                Field.VERDICT,
                Field.VALUE,
                Field.METHOD,
                Field.STANDING,
                Field.MATCHING,
                Field.EVIDENCE,
                Field.SIGN))
        .containsExactly("SUPPORTED 0.500000 bonett-price retrospective paired recorded positive");
    assertThat(result.err()).contains("Skipped 2 rows");
    assertThat(result.out()).containsPattern("H1 +SUPPORTED +0.500 .* \\|\\.+\\[-+o-+\\]");
  }

  @Test
  void theOrderOfRowsChangesNoFigure() {
    Random random = new Random(5);
    List<String> rows =
        IntStream.range(0, 720)
            .mapToObj(
                i ->
                    "t%d,%s,%d,%d,%s"
                        .formatted(
                            i / 24,
                            i % 2 == 0 ? "a" : "b",
                            i / 2 % 3,
                            i / 6 % 4 + 1,
                            random.nextDouble()))
            .collect(Collectors.toList());
    lab.write("data/t.csv", Lab.table("task,arm,trial,turn,correct", rows.size(), rows::get))
        .frozen()
        .ran();
    Collections.shuffle(rows, random);
    Lab other =
        new Lab(folder.resolve("other"))
            .recorded()
            .write("data/t.csv", Lab.table("task,arm,trial,turn,correct", rows.size(), rows::get))
            .frozen()
            .ran();
    assertThat(other.show(FIGURES)).isEqualTo(lab.show(FIGURES));
    assertThat(other.read("runs/s/3-scores/samples.jsonl"))
        .isEqualTo(lab.read("runs/s/3-scores/samples.jsonl"));
  }

  @ParameterizedTest
  @CsvSource({
    "tsv,'task\tarm\tok\n','%s\t%s\t%s'",
    "jsonl,'','{\"task\": \"%s\", \"arm\": \"%s\", \"ok\": %s}'",
    "csv,'Task, ARM, ok\n','%s, %s, %s'"
  })
  void otherFormsOfATableGiveTheSameRow(String extension, String header, String row) {
    String text =
        header
            + IntStream.range(0, 40)
                .mapToObj(
                    i ->
                        row.formatted("t" + i, "a", i < 10)
                            + "\n"
                            + row.formatted("t" + i, "b", i < 30))
                .collect(Collectors.joining("\n"));
    Lab other =
        new Lab(folder.resolve("other"))
            .recorded()
            .write("data/t." + extension, text)
            .edit("specs/s.yaml", "t.csv", "t." + extension + "\n    columns: {correct: ok}");
    assertThat(other.frozen().ran().show(FIGURES)).isEqualTo(lab.frozen().ran().show(FIGURES));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{at_most: 0.05}|UNADJUDICATED  90 10",
        "{at_most: 0.1}|SUPPORTED 0.888889 90 10",
        "{rule: count-as-failure, at_most: 0.1}|SUPPORTED 0.800000 100 10",
        "{rule: count-as-failure}|UNADJUDICATED  100 10"
      })
  void errorsFollowTheRegisteredRule(String rule, String expected) {
    single(
        "missing: " + rule,
        Lab.table(
            "task,arm,correct,error",
            100,
            i -> "t" + i + (i < 80 ? ",a,1," : i < 90 ? ",a,0," : ",a,1,timeout")));
    assertThat(lab.show(Field.VERDICT, Field.VALUE, Field.N_TASKS, Field.N_MISSING))
        .containsExactly(expected);
    assertThat(lab.on("run").out())
        .contains("a: 100 planned, 90 scored, 10 errored, the first with 'timeout'");
  }

  @Test
  void notANumberIsMissing() {
    single(
        "alpha: 0.05",
        Lab.table("task,arm,correct", 40, i -> "t" + i + ",a," + (i == 0 ? "NaN" : "1")));
    assertThat(lab.show(Field.VALUE, Field.N_TASKS, Field.N_MISSING))
        .containsExactly("1.000000 39 1");
  }

  @Test
  void aCrashIsNeverCountedAsFree() {
    lab.edit("prereg/s.yaml", "accuracy(b) - accuracy(a)", "tokens(a)")
        .edit("prereg/s.yaml", "resamples: 1000", "missing: {rule: count-as-failure}")
        .write(
            "data/t.csv",
            Lab.table(
                "task,arm,tokens,error",
                21,
                i -> "t" + i + (i == 20 ? ",a,,crash" : ",a," + (99 + i % 2 * 2) + ",")));
    assertThat(lab.frozen().ran().show(Field.VALUE, Field.N_TASKS, Field.N_MISSING))
        .containsExactly("100.000000 20 1");
  }

  @Test
  void trialsAreAveragedWithinATask() {
    single(
        "alpha: 0.05",
        Lab.table("task,arm,trial,correct", 50, i -> "t%d,a,%d,%d".formatted(i / 5, i % 5, i % 2))
            + "t0,a,extra,1\n");
    assertThat(lab.show(Field.VALUE, Field.N_TASKS)).containsExactly("0.510000 10");
  }

  @Test
  void clustersAreTheUnitsThatCount() {
    single(
        "alpha: 0.05",
        Lab.table(
            "task,arm,Cluster,correct", 40, i -> "t%d,a,c%d,%d".formatted(i, i % 4, i % 3 % 2)));
    assertThat(lab.show(Field.VERDICT, Field.N_TASKS, Field.N_EFFECTIVE))
        .containsExactly("UNADJUDICATED 40 4");
  }

  @Test
  void identicalDifferencesNeverGiveAnIntervalOfNoWidth() {
    lab.write(
            "data/t.csv",
            Lab.table("task,arm,correct", 20, i -> "t%d,a,0.5\nt%d,b,0.5".formatted(i, i)))
        .edit("prereg/s.yaml", "{above: 0}", "{between: [-0.01, 0.01]}");
    assertThat(lab.frozen().ran().show(Field.VERDICT, Field.METHOD))
        .containsExactly("INCONCLUSIVE no-variation");
  }

  @Test
  void modelsAndLabelsGetRowsOfTheirOwnUnlessPooled() {
    lab.write(
            "data/t.csv",
            Lab.table(
                "task,arm,model,topic,correct",
                40,
                i ->
                    "t%1$d,a,m1,%2$s,%3$d\nt%1$d,a,m2,%2$s,0"
                        .formatted(i, i < 20 ? "y" : "x", i < 20 ? 1 : 0)))
        .registers(
            """
            format: 1
            question: Which?
            hypotheses:
              - {id: each, statement: "=1+1", estimate: accuracy(a), by: [topic]}
              - {id: pooled, statement: s, estimate: accuracy(a), pool: [model], predict: {above: 0.9}}
              - {id: one, statement: s, estimate: "accuracy(a[model=m1])", where: {topic: y}, predict: {above: 0.5}}
              - {id: gated, statement: s, estimate: "accuracy(a[model=m1])", predict: {above: 0}, requires: [pooled], exploratory: true}
              - {id: both, statement: s, all_of: [one, gated]}
            """);
    assertThat(
            lab.frozen()
                .ran()
                .show(Field.HYPOTHESIS, Field.STRATUM, Field.VERDICT, Field.VALUE, Field.STANDING))
        .containsExactly(
            "each model=m1;topic=x REPORTED 0.000000 retrospective",
            "each model=m1;topic=y REPORTED 1.000000 retrospective",
            "each model=m2;topic=x REPORTED 0.000000 retrospective",
            "each model=m2;topic=y REPORTED 0.000000 retrospective",
            "pooled  REFUTED 0.250000 retrospective",
            "one  SUPPORTED 1.000000 retrospective",
            "gated  UNADJUDICATED  exploratory",
            "both  UNADJUDICATED  exploratory");
    assertThat(lab.read("runs/s/hypotheses.csv")).contains(",'=1+1,");
  }

  @Test
  void aPilotNeedsAFileOfOtherTasks() {
    lab.on("run", "--pilot").fails(2, "pilot: true");
    lab.edit("specs/s.yaml", "arms:", "  - {file: ../data/p.csv, pilot: true}\narms:")
        .write("data/p.csv", lab.read("data/t.csv"));
    lab.on("run", "--pilot").fails(2, "in both");
    lab.write("data/p.csv", "task,arm,correct\np,a,1\np,b,1\n").on("run", "--pilot").passes();
    assertThat(lab.rows("runs/s.pilot/hypotheses.csv").get(0).get(Field.N_TASKS)).isEqualTo("1");
    assertThat(lab.frozen().ran().show(Field.N_TASKS)).containsExactly("40");
  }
}
