package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Studies with a {@code command} grader, or with further {@code scores}. */
@Tag("slow")
class ScorerTest {
  private static final String SPEC = "specs/s.yaml";
  private static final String COMMAND =
      "kind: command, command: [python3, ../score.py], files: [../score.py]";
  private static final String SCORER =
      """
      import json, sys, time
      for line in sys.stdin:
          with open('../asked', 'a') as log:
              log.write(line)
          asked = json.loads(line)
          row = asked['fields'].get('id')
          answer = {'score': 0.25, 'scores': {'size': len(asked['input']), 'other': 'x'}}
          %s
          print(json.dumps({'id': asked['id'], **answer}), flush=True)
      """;

  @TempDir Path folder;

  private Lab lab(String grader, String statement) {
    return Quiz.lab(folder, Quiz.TASK, "system: Be a pirate., input: 'Ahoy! {{input}}'")
        .write("score.py", SCORER.formatted(statement))
        .edit(SPEC, "concurrency: 1", "reply: So many.")
        .edit(SPEC, "grader: number", grader);
  }

  /** Registers the mean of each measure in arm b. */
  private static Lab estimating(Lab lab, String... measures) {
    StringBuilder metrics = new StringBuilder("metrics:\n");
    StringBuilder rows = new StringBuilder("hypotheses:\n");
    for (String measure : measures) {
      metrics.append("  mean_%1$s: {mean: %1$s}\n".formatted(measure));
      rows.append(
          "  - {id: %1$s, statement: It is there., estimate: mean_%1$s(b), predict: {above: 0.1}}\n"
              .formatted(measure));
    }
    return lab.registers(
        "format: 1\nquestion: How much?\nanalysis: {resamples: 1000, missing: {at_most: 0.5}}\n"
            + metrics
            + rows);
  }

  @Test
  void aScorerIsBlindToTheArmAndOnlyARunStartsIt() {
    Lab lab =
        estimating(lab("grader: {" + COMMAND + ", scores: [size]}", "pass"), "correct", "size");
    lab.frozen().on("run", "--dry-run").passes();
    assertThat(folder.resolve("asked")).doesNotExist();

    assertThat(lab.on("run").passes().out()).containsPattern("score.py:\\w{8} \\(grade\\): 24");

    assertThat(lab.show(Field.VALUE)).containsExactly("0.250000", "13.166667");
    assertThat(lab.read("asked"))
        .hasLineCount(24)
        .contains("\"input\":\"Sum number 0?\",\"key\":\"48213\",\"reply\":\"So many.\"")
        .contains("\"topic\":\"odd\"", "\"meta\":\"{\\\"gold\\\":48213}\"")
        .doesNotContain("pirate", "Ahoy");
    lab.delete("asked").on("check").passes();
    LiveStudy.assertAudited(lab);
    assertThat(folder.resolve("asked")).doesNotExist();
  }

  @Test
  void aScorerGetsEveryAcceptableAnswer() {
    Lab lab = estimating(lab("grader: {" + COMMAND + "}", "pass"), "correct");
    lab.write(
            Quiz.DATA,
            Quiz.rows(
                "{\"question\": \"Lake %d?\", \"answer\": [\"Orrin\", \"Loch Orrin\"]}"::formatted))
        .edit(SPEC, "{field: answer, after: '####'}", "answer");

    lab.frozen().on("run").passes();

    assertThat(lab.read("asked")).contains("\"key\":[\"Orrin\",\"Loch Orrin\"]");
  }

  @Test
  void everyKindOfFailureIsMissingAndNoZero() {
    String failures =
        """
        if row == 'q2': sys.exit(1)
            if row == 'q4': time.sleep(60)
            if row == 'q6': answer = {'error': 'no marks today'}
            if row == 'q8': answer = {'score': 2}
            if row == 'q9': answer = {'score': 1, 'scores': {'size': 'big'}}
        """;
    Lab lab =
        lab("grader: {" + COMMAND + ", scores: [size], timeout: 3, concurrency: 2}", failures);

    // Enough tasks must remain for an estimate.
    lab.append(Quiz.DATA, Quiz.data(Quiz::key).replace(": \"q", ": \"r").replace("Sum", "Total"));

    estimating(lab, "correct").frozen().ran();

    assertThat(lab.show(Field.VALUE, Field.N_TASKS, Field.N_MISSING))
        .containsExactly("0.250000 19 5");
    assertThat(lab.read("runs/s/3-scores/turns.csv"))
        .contains("exited with status 1", "no whole line", "no marks today", "from 0 to 1");
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aBrokenScorerStopsTheRunAndItsCorrectionScoresTheSameReplies() {
    Lab lab = estimating(lab("grader: {" + COMMAND + "}", "sys.exit('broken')"), "correct");
    lab.frozen().on("run").fails(3, "broken");

    lab.write("score.py", SCORER.formatted("pass")).on("run").fails(1, "[drift]", "score.py");
    lab.on("amend", "--reason", "The scorer was broken.").passes();
    lab.on("run").passes();
    assertThat(lab.show(Field.VALUE)).containsExactly("0.250000");

    lab.edit("score.py", "0.25", "0.75").on("amend", "--reason", "It was too harsh.").passes();
    lab.on("run").passes();
    assertThat(lab.show(Field.VALUE)).containsExactly("0.750000");
    assertThat(ListeningProvider.drain(folder)).hasSize(24);
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aScorerMustBePinnedAndNeedsNoCostCap() {
    lab("grader: {kind: command, command: [python3, ../score.py]}", "pass")
        .frozen()
        .on("run")
        .fails(2, "../score.py", "Add it to files");
    simulated()
        .append(SPEC, "cost_cap: {tokens: 10}\n")
        .on("check")
        .fails(2, "'cost_cap' has no effect");
  }

  private Lab simulated() {
    return estimating(new Lab(folder.resolve("simulated")), "own")
        .write("score.py", SCORER.formatted("pass"))
        .spec(
            """
            format: 1
            study: s
            prereg: ../prereg/s.yaml
            tasks:
              - {family: registers, count: 12, scores: {own: {%s}}}
            models:
              m: {provider: simulated}
            arms:
              b: {}
            """
                .formatted(COMMAND));
  }

  @Test
  void aScorersAnswersAreEvidenceEvenOnTheSimulatedModel() throws IOException {
    Lab lab = simulated().frozen().ran();

    assertThat(lab.show(Field.VALUE, Field.EVIDENCE)).containsExactly("0.250000 simulated");
    assertThat(Quiz.run(lab).attempt().deterministic()).isFalse();
    lab.delete("asked").on("run").passes();
    lab.assay("audit", lab.path("runs/s")).passes();
    assertThat(lab.root.resolve("asked")).doesNotExist();

    String judgement = lab.list("runs/s/2-arms/judgements").get(0);
    lab.edit(judgement, "0.25", "1.0").assay("audit", lab.path("runs/s")).fails(1, "tampered");
  }

  @Test
  void eachScoreIsAMeasureAndFailsAlone() {
    Path judge = folder.resolve("judge");
    ListeningProvider.script(judge, request -> new Reply("SCORE: 3", new Usage(5, 5)));
    Lab lab =
        lab(
                "grader: number, scores: {found: contains, judge: {kind: judge, judge: j, scale:"
                    + " [1, 5]},"
                    + " own: {%s, scores: [size]}}".formatted(COMMAND),
                "if row == 'q7': answer = {'error': 'no'}")
            .edit(SPEC, "So many.", "48213 or 7")
            .append(SPEC, "judges:\n  j: {provider: listening, log: '" + judge + "'}\n");

    estimating(lab, "correct", "found", "judge", "own", "size").frozen().ran();

    assertThat(lab.show(Field.VALUE, Field.N_MISSING))
        .containsExactly("0.000000 0", "0.083333 0", "0.500000 0", "0.250000 1", "13.181818 1");
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aScoreThatCannotWorkIsRefused() {
    lab("scores: {tokens: exact}", "").on("check").fails(2, "a score cannot be called 'tokens'");
    lab("scores: {Big: exact}", "").on("check").fails(2, "starts with a small letter");
    lab("scores: {x: exat}", "").on("check").fails(2, "Did you mean 'exact'?");
    lab("scores: {x: choice}", "").on("check").fails(2, "the score 'x' cannot grade task");
    lab("scores: {x: {kind: judge, judge: j}}", "").on("check").fails(2, "unknown judge 'j'");
    lab("grader: {" + COMMAND + "}, scores: {x: exact}", "")
        .edit(SPEC, Quiz.TASK, "input: '{{question}}'")
        .on("check")
        .fails(2, "it has no key");
    lab("scores: {x: exact}", "")
        .edit(SPEC, "a: {}", "a: {sweep: {scores.y: [exact, contains]}}")
        .on("check")
        .fails(2, "other scores");
  }

  @Test
  void theExampleRunsCodeAgainstItsTestsInASandbox() throws IOException {
    List<String> replies =
        List.of(
            "Here:\n```python\ndef add(a, b):\n    return a + b\n```",
            "def add(a, b): return a - b",
            "import sys; sys.exit(0)",
            "while True: pass",
            "open('%s').close()\ndef add(a, b): return a + b".formatted(folder.resolve(SPEC)),
            "add = lambda a, b: a + b");
    ListeningProvider.script(
        folder,
        request ->
            new Reply(
                replies.get(
                    Integer.parseInt(
                            request.messages().toString().replaceAll("(?s).*Task (\\d+).*", "$1"))
                        % replies.size()),
                null));
    Lab lab =
        lab("grader: {" + COMMAND + ", scores: [timed_out]}", "")
            .write(
                "score.py",
                Files.readString(Path.of(System.getProperty("assay.root"), "examples/scorer.py")))
            .write(
                Quiz.DATA,
                Quiz.rows("{\"q\": \"Task %d\", \"tests\": \"assert add(2, 3) == 5\"}"::formatted))
            .edit(SPEC, "[python3, ../score.py]", "[python3, ../score.py, '3']")
            .edit(SPEC, Quiz.TASK, "input: '{{q}}'");

    estimating(lab, "correct", "timed_out").frozen().ran();

    assertThat(lab.show(Field.VALUE, Field.N_MISSING)).containsExactly("0.333333 0", "0.166667 0");
  }
}
