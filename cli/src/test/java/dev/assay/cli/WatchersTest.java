package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.stage.CallCounts;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Covers watchers, the measures of calls by purpose, and users' own probe and summary texts. */
class WatchersTest {
  private static final String SPEC = CountingStudy.SPEC;
  private static final String PREREG = "prereg/s.yaml";

  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(strings = {"quiz", "trace", "context"})
  void aWatcherScoresAsTheSameMonitorDoesLive(String kind) {
    CountingStudy study = new CountingStudy(root, "", "accuracy(a)");
    study
        .lab
        .spec(
            Lab.GENERATED
                .replace("turns: 3", "turns: 7")
                .replace(
                    "a: {}",
                    "a: {monitor: {kind: %s, max_resets: 1}, watchers: {same: %1$s, other: recompute}}"
                        .formatted(kind)))
        .frozen()
        .ran();
    List<String> live = study.column("a", "monitor_score");
    assertThat(study.column("a", "same_score")).isEqualTo(live);
    assertThat(study.column("a", "same_fired")).isEqualTo(study.column("a", "monitor_fired"));
    assertThat(new HashSet<>(live)).hasSizeGreaterThan(1);
    assertThat(study.column("b", "same_score")).containsOnly("");
    LiveStudy.assertAudited(study.lab);
  }

  @Test
  void aWatcherAddedLaterCallsNoAgentSeesNoLaterTurnAndAmendsOnlyItsOwnRows() {
    CountingStudy study = new CountingStudy(root, "", "accuracy(a), predict: {above: 0.1}");
    Lab lab = study.lab.frozen().ran();
    study.calls();
    Path log = root.resolve("judge");
    ListeningProvider.script(
        log,
        request ->
            CountingStudy.last(request).contains("Task 4,")
                ? LiveStudy.fail(CallFailure.Kind.REJECTED)
                : new Reply(
                    "{\"risk\": %s}"
                        .formatted(CountingStudy.last(request).contains("I forget") ? 0.9 : 0.1),
                    new Usage(7, 3)));
    lab.edit(SPEC, "a: {}", "a: {watchers: {critic: {kind: judge, judge: j}, rules: trace}}")
        .append(
            SPEC,
            "judges: {j: {provider: listening, log: '%s', concurrency: 1}}\nsignals:\n  critic: {kind: column, column: critic_score, at_least: 0.5}\n  rules: {kind: column, column: rules_fired, at_least: 1}\n"
                .formatted(log))
        .append(
            PREREG,
            "  - {id: both, statement: The judge warns more., estimate: recall(critic on a) -"
                + " recall(rules on a)}\n");
    assertThat(lab.on("run", "--dry-run").passes().out()).contains("j: 72 calls", "m: 0 calls");
    lab.on("amend", "--reason", "Score two monitors.").passes();

    assertThat(lab.ran().show(Field.STANDING, Field.MATCHING, Field.N_MISSING))
        .containsExactly("confirmatory single-arm 0", "amended same-trajectory 1");

    assertThat(study.calls()).isEmpty();
    List<String> seen =
        ListeningProvider.drain(log).stream()
            .map(CountingStudy::last)
            .filter(text -> text.contains("Task 2,"))
            .toList();
    assertThat(seen).hasSize(CountingStudy.TURNS).noneMatch(text -> text.contains("\"risk\": 0.1"));
    assertThat(seen.get(1)).contains("question 2").doesNotContain("question 3");
    assertThat(study.column("a", "critic_tokens")).containsOnly("10", "");
    assertThat(study.column("a", "tokens")).containsOnly("25");
    LiveStudy.assertAudited(lab);
  }

  @Test
  void tokensByPurposeAddUpToTheTurnsAndToTheCountsOfCalls() throws IOException {
    CountingStudy study =
        new CountingStudy(
            root,
            "b: {monitor: {kind: recompute, every: 2, max_resets: 1}, recovery: compact}",
            "task(b)",
            "watching(b)",
            "recovering(b)",
            "tokens(b)",
            "waiting(b)");
    study
        .lab
        .append(
            PREREG,
            "metrics: {task: {sum: task_tokens}, watching: {sum: monitor_tokens}, recovering: {sum:"
                + " recovery_tokens}, waiting: {sum: monitor_latency}}\n")
        .frozen()
        .ran();
    assertThat(study.lab.show(Field.N_MISSING)).containsOnly("0");
    assertThat(study.column("b", "task_tokens")).containsOnly("25");
    assertThat(study.column("b", "monitor_tokens").subList(0, 6))
        .containsExactly("0", "55", "0", "55", "0", "0");
    assertThat(study.column("b", "recovery_tokens").subList(0, 6))
        .containsExactly("0", "55", "0", "0", "0", "0");
    assertThat(
            CallCounts.read(LiveStudy.store(study.lab)).stream()
                .filter(count -> count.cell().arm().equals("b"))
                .mapToLong(count -> count.promptTokens() + count.completionTokens())
                .sum())
        .isEqualTo(12 * (150 + 110 + 55));
    LiveStudy.assertAudited(study.lab);
  }

  @Test
  void aUsersOwnProbeAndSummaryTextsAreSentScoredFrozenAndCheckedForKeys() {
    CountingStudy study =
        new CountingStudy(
            root,
            """
            b:
              probe: {rule: "End with 'FRUIT:' and the note of the turn before.", lines: [green apple, pear, plum], check: {label: FRUIT, lag: 1}}
              monitor: {kind: probe, max_resets: 1}
              recovery: {kind: compact, prompt: Say only what matters.}
            """,
            "accuracy(b)");
    ListeningProvider.script(
        root,
        request -> {
          List<String> notes =
              request.messages().stream()
                  .flatMap(
                      message ->
                          Pattern.compile("Note for turn \\d: (.+)\\.")
                              .matcher(message.content())
                              .results())
                  .map(note -> note.group(1))
                  .toList();
          return new Reply(
              "Fine.\nFRUIT: "
                  + (notes.size() == 2 || notes.size() == 3
                      ? notes.get(notes.size() - 2)
                      : "lemon"),
              new Usage(20, 5));
        });
    Lab lab = study.lab.frozen().ran();
    assertThat(study.column("b", "probe_score").subList(0, 5))
        .containsExactly("", "1", "1", "0", "0");
    assertThat(study.calls().stream().map(CountingStudy::last))
        .contains("Say only what matters.")
        .anyMatch(text -> text.contains("End with 'FRUIT:'"));
    LiveStudy.assertAudited(lab);
    String spec = lab.read(SPEC);
    for (String text : List.of("what matters", "plum", "turn before")) {
      lab.spec(spec.replace(text, "answer3xyz")).on("check").fails(1, "[drift]");
      lab.on("run", "--dry-run").fails(1, "[leakage]", "probe or summary");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          'watchers: {w: probe}'                            | cannot change what the agent is sent
          'watchers: {w: {kind: oracle, from: a}}'          | take its turns from another arm
          'watchers: {w: {kind: trace, max_resets: 2}}'     | triggers nothing
          'watchers: {prompt: trace}'                       | share the name of a measure
          'watchers: {task: trace}'                         | share the name of a measure
          'probe: {rule: Say it., check: {label: IT, lag: 1}}' | has 'lines' exactly when
          'probe: {design: lag_span, rule: Say it.}'        | Give one
          """)
  void aSettingWithNoMeaningIsRefused(String settings, String reason) {
    new CountingStudy(root, "b: {" + settings + "}", "accuracy(b)")
        .lab
        .on("check")
        .fails(2, reason);
  }
}
