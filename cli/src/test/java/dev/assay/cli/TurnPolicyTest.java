package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.environment.Operation;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The budget, the verifier and memory on tasks that list no facts. */
class TurnPolicyTest {
  @TempDir Path root;

  /** That of the latest study. */
  private String accuracy;

  private List<Transcript> played(String folder, String model, String tasks, String arm)
      throws IOException {
    Lab lab =
        Watched.lab(root.resolve(folder), model, arm)
            .edit("specs/s.yaml", "registers, count: 12, turns: 14", tasks)
            .registers(Lab.prereg("").replaceAll("(?s) - accuracy\\(a\\).*", "\n"));
    List<Transcript> played = List.copyOf(Watched.played(lab, "b").values());
    accuracy = lab.show(Field.VALUE).get(0);
    return played;
  }

  private static List<List<List<String>>> requests(List<Transcript> played) {
    return played.stream().map(each -> Watched.requests(each, Call.TASK)).toList();
  }

  @Test
  void anAmpleBudgetOrWindowChangesNoRequest() throws IOException {
    String tasks = "registers, count: 10, turns: 6";
    List<List<List<String>>> plain = requests(played("plain", Watched.FALLIBLE, tasks, "{}"));
    assertThat(
            requests(
                played("both", Watched.FALLIBLE, tasks, "{budget: {tokens: 1000000, steps: 99}}")))
        .isEqualTo(plain);
    assertThat(
            requests(
                played("wide", Watched.FALLIBLE, tasks, "{memory: {window: 99999, cap: 99999}}")))
        .isEqualTo(plain);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"registers", "coding", "grid"})
  void aStoreThatLosesNothingKeepsEveryStatementAndTheRules(String family) throws IOException {
    String tasks = family + ", count: 10, turns: 10";
    List<Transcript> bare = played("bare", Watched.PERFECT, tasks, "{memory: {window: 1}}");
    assertThat(Double.parseDouble(accuracy)).isLessThan(0.9);
    assertThat(requests(bare))
        .allSatisfy(each -> assertThat(each.get(0).get(0)).startsWith(each.get(9).get(0)));
    played(
        "episodic",
        Watched.PERFECT,
        tasks,
        "{memory: {window: 1, cap: 99999, stores: [episodic], depth: 999}}");
    assertThat(accuracy).isEqualTo("1.000000");
    played(
        "summary",
        Watched.PERFECT,
        tasks,
        "{memory: {window: 1, cap: 99999, stores: [compaction], survival: 1}}");
    assertThat(accuracy).isEqualTo("1.000000");
  }

  @Tag("slow")
  @Test
  void aVerifierReadsTheHistoryAndKeepsNoRejectedAnswerInIt() throws IOException {
    String tasks = "multi-session, count: 10, sessions: 2";
    played("plain", Watched.PERFECT, tasks, "{}");
    String unverified = accuracy;
    List<Transcript> played =
        played("verified", Watched.PERFECT, tasks, "{verifier: {threshold: -1}}");
    assertThat(accuracy).isEqualTo(unverified).isNotEqualTo("0.000000");
    assertThat(played)
        .anyMatch(each -> each.values("rejections").sum() > 0)
        .allSatisfy(
            each -> {
              assertThat(Watched.turns(each, "rejections")).isEmpty();
              assertThat(each.calls())
                  .allSatisfy(
                      call ->
                          assertThat(call.sent(each.messages()))
                              .hasSize(2 * ((call.turn() - 1) % 14) + 1));
            });
  }

  @Tag("slow")
  @Test
  void aProbeIsDueOnlyWithAReplyAndItsLinesUseTheWindowAndTheBudget() throws IOException {
    String tasks = "multi-session, count: 10, sessions: 1";
    String memory = "memory: {window: 99999, cap: 99999}";
    List<Transcript> plain = played("plain", Watched.PERFECT, tasks, "{" + memory + "}");
    List<Transcript> probed =
        played("probed", Watched.PERFECT, tasks, "{" + memory + ", probe: lag_span}");
    for (int task = 0; task < 10; task++) {
      Transcript each = probed.get(task);
      double[] scores = each.values("probe_score").toArray();
      for (int at = 0; at < scores.length; at++) {
        assertThat(Double.isNaN(scores[at]) || (scores[at] == 1 && each.answers().get(at) >= 0))
            .isTrue();
      }
      assertThat(each.values("spent").max().orElseThrow())
          .isGreaterThan(plain.get(task).values("spent").max().orElseThrow());
    }
    assertThat(probed).anyMatch(each -> !Watched.turns(each, "probe_score").isEmpty());
    assertThat(played("narrow", Watched.PERFECT, tasks, "{memory: {window: 1}, probe: lag_span}"))
        .anyMatch(each -> each.values("probe_score").anyMatch(score -> score == 0));
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "110|1",
        "{tokens: 110}|1",
        "{steps: 3}|3",
        "{tool_calls: 1}|1",
        "{seconds: 0.01}|1"
      })
  void eachLimitAloneEndsAnEpisode(String budget, int calls) throws IOException {
    try (ChatServer server =
        new ChatServer(
            asked -> {
              LockSupport.parkNanos(20_000_000);
              return Stockroom.calling("count {\"item\":\"bolts\"}", "count {\"item\":\"nuts\"}");
            })) {
      Lab lab =
          Stockroom.lab(root, server)
              .edit("specs/s.yaml", "system: Be careful.", "budget: " + budget)
              .registers(Lab.prereg("budget"));
      assertThat(Watched.played(lab, "b").values())
          .allSatisfy(
              each -> {
                assertThat(each.error()).isNull();
                assertThat(each.calls()).hasSize(calls);
                assertThat(
                        each.environment().stream()
                            .filter(
                                step -> step.op() == Operation.Op.CALL && step.refused() == null))
                    .hasSize(budget.contains("tool_calls") ? 1 : 2 * calls);
              });
    }
  }

  @Test
  void memoryThatHasNothingToKeepIsRefused() {
    Watched.lab(root, Watched.PERFECT, "{memory: {stores: [semantic]}}")
        .on("check")
        .fails(2, "salience");
    Watched.lab(root, Watched.PERFECT, "{memory: {}}")
        .edit(
            "specs/s.yaml",
            "registers, count: 12, turns: 14, pilot: 10",
            "dataset, file: ../d.csv, input: '{{q}}', key: k, grader: number")
        .write("d.csv", "q,k\nHow many?,5\n")
        .on("check")
        .fails(2, "one turn");
  }
}
