package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishedFamiliesTest {
  @TempDir Path root;

  private static String rows(IntFunction<String> row) {
    return IntStream.range(0, 14).mapToObj(row).collect(Collectors.joining("\n"));
  }

  private Lab lab(String set, String model, String arms) {
    return Watched.lab(root, model, arms)
        .edit(
            "specs/s.yaml",
            "family: registers, count: 12, turns: 14, pilot: 10",
            set + ", pilot: 2")
        .write(
            "data/b.txt",
            rows(
                i ->
                    """
                    1 Ann went to the hut%1$s.
                    2 Where is Ann?\thut%1$s\t1
                    1 Bo got the cup.
                    2 Bo went to the hut%1$s.
                    3 Where is the cup?\thut%1$s\t1 2
                    1 Cy took the cup.
                    2 Cy went to the hut%1$s.
                    3 Cy moved to the yard.
                    4 Where was the cup before the yard?\thut%1$s\t1 2 3
                    5 Cy moved to the shed.
                    6 Where was the cup before the shed?\tyard\t1 3 5
                    """
                        .formatted((char) ('a' + i))))
        .write(
            "data/m.jsonl",
            rows(
                i ->
                    """
                    {"task": "math", "task_id": %1$s, "answer": "#### 5", "shards": [{"shard_id": 1, "shard": "Box %1$s has 2."}, {"shard_id": 2, "shard": "Add 3."}]}
                    """
                        .formatted(i)))
        .write(
            "data/i.jsonl",
            rows(
                i ->
                    """
                    {"task_id": %1$s, "condition": "t1", "label": 5, "turns": ["Box %1$s has 2. Add 3."]}
                    {"task_id": %1$s, "condition": "t7", "label": 5, "turns": ["Box %1$s", "has 1.", "No, 2.", "Take 1.", "No.", "Add 2.", "Add 3."]}
                    """
                        .formatted(i)));
  }

  @Test
  void aPerfectSimulatedModelPlaysBabiThroughQuizzesAndResets() throws IOException {
    Lab lab =
        lab(
            "family: babi, files: [../data/b.txt], mixes: [[1, 2, 3]]",
            Watched.PERFECT,
            """
            {monitor: {kind: quiz, every: 1}, probe: {routing: labelled}}
              c: {monitor: {kind: clock, every: 2}, recovery: compact}
              r: {monitor: {kind: clock, every: 2}, recovery: reground}\
            """);
    LiveStudy.assertAudited(lab.frozen().ran());
    assertThat(List.of("b", "c", "r"))
        .allSatisfy(arm -> assertThat(Watched.incidence(lab, arm).accuracy()).isEqualTo(12));
    assertThat(Watched.incidence(lab, "b").checkpoints()).isPositive();
    assertThat(Watched.incidence(lab, "b").firings()).isZero();
    assertThat(Watched.incidence(lab, "c").reset()).isEqualTo(12);
    assertThat(lab.read("runs/s/3-scores/turns.csv")).contains("babi_task");
    lab.on("run", "--pilot").passes();
    lab.edit("data/b.txt", "huta", "barn").on("run").fails(1, "b.txt");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "family: sharded-math, file: ../data/m.jsonl, problems: 1",
        "family: evolving-intent, file: ../data/i.jsonl, condition: both"
      })
  void whatTheSimulatedModelCannotPlayIsRefusedAndAScriptedAgentScoresOne(String set)
      throws IOException {
    Lab lab = lab(set, Watched.PERFECT, "{monitor: {kind: clock, every: 2}, recovery: reground}");
    lab.on("check").fails(2, "cannot play");
    lab.on("freeze").fails(2, "cannot play");
    lab.edit("specs/s.yaml", Watched.PERFECT, "provider: listening, log: '" + root + "'");
    ListeningProvider.script(
        root,
        request ->
            new Reply(
                request.messages().get(request.messages().size() - 1).content().endsWith("Add 3.")
                    ? "**ANSWER:** 5"
                    : "WAIT",
                new Usage(9, 1)));
    int tasks = Watched.played(lab, "b").size();
    assertThat(tasks).isEqualTo(set.contains("both") ? 24 : 12);
    assertThat(Watched.incidence(lab, "b").accuracy()).isEqualTo(tasks);
  }

  @Test
  void twoSetsCannotBeDealtFromOneFile() {
    lab(
            "family: babi, files: [../data/b.txt]}\n"
                + "  - {family: babi, name: again, files: [../data/./b.txt]",
            Watched.PERFECT,
            "{monitor: clock}")
        .on("check")
        .fails(2, "would not be independent");
  }
}
