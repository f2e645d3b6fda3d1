package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.io.json.Json;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class MemoryStudyTest {
  private static final String ALL = "memory: {stores: [compaction, episodic, semantic]}";

  @TempDir Path root;

  private Lab lab(String folder, String model, String arm) {
    return Watched.lab(root.resolve(folder), model, arm)
        .edit(
            "specs/s.yaml",
            "family: registers, count: 12, turns: 14",
            "family: multi-session, count: 12, sessions: 3")
        .registers(
            Lab.prereg("memory, budget, planner, verifier, faults, rollback, monitor, recovery")
                + """
                  - {id: cross, statement: Across sessions., estimate: cross(b)}
                  - {id: plain, statement: With the history alone., estimate: cross(a)}
                metrics: {cross: {mean: correct, where: {cross_session: true}}}
                """);
  }

  private Collection<Transcript> played(String folder, String arm) throws IOException {
    return Watched.played(lab(folder, "provider: simulated", arm), "b").values();
  }

  private static double sum(Collection<Transcript> transcripts, String measure) {
    return transcripts.stream().flatMapToDouble(each -> each.values(measure)).sum();
  }

  private static List<List<List<String>>> requests(Collection<Transcript> transcripts) {
    return transcripts.stream().map(each -> Watched.requests(each, Call.TASK)).toList();
  }

  @Test
  void withNoMemoryNothingCrossesASessionEvenForAPerfectModel() {
    assertThat(
            lab("none", Watched.PERFECT, "{memory: {window: 100000, cap: 100000}}")
                .frozen()
                .ran()
                .show(Field.VALUE))
        .containsExactly("0.000000", "0.000000", "0.000000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[episodic], depth: 200",
        "[semantic], depth: 200, salience: 0",
        "[compaction], survival: 1"
      })
  void aStoreThatLosesNothingLetsAPerfectModelAnswerEverything(String stores) {
    assertThat(
            lab("all", Watched.PERFECT, "{memory: {cap: 100000, stores: " + stores + "}}")
                .frozen()
                .ran()
                .show(Field.VALUE)
                .get(1))
        .isEqualTo("1.000000");
  }

  @Test
  void aFaultRateOfZeroGivesTheSameBytesAsNoInjector() throws IOException {
    Collection<Transcript> without = played("without", "{" + ALL + ", verifier: {}}");
    assertThat(Json.bytes(played("zero", "{" + ALL + ", verifier: {}, faults: 0, rollback: {}}")))
        .isEqualTo(Json.bytes(without));
    assertThat(root.resolve("zero/runs/s/3-scores/turns.csv"))
        .hasSameBinaryContentAs(root.resolve("without/runs/s/3-scores/turns.csv"));
  }

  @Test
  void aRollbackReproducesAllLaterBehaviourAndRefundsNothing() throws IOException {
    Collection<Transcript> clean = played("clean", "{" + ALL + "}");
    Collection<Transcript> restored =
        played("restored", "{" + ALL + ", faults: 0.4, rollback: {retries: 50}}");
    Collection<Transcript> damaged = played("damaged", "{" + ALL + ", faults: 0.4}");
    assertThat(restored.stream().map(Transcript::messages))
        .containsExactlyElementsOf(clean.stream().map(Transcript::messages).toList());
    assertThat(sum(restored, "ingestion_tokens") - sum(clean, "ingestion_tokens"))
        .isPositive()
        .isEqualTo(6 * sum(restored, "injected_faults"));
    assertThat(sum(damaged, "lost")).isPositive().isEqualTo(sum(damaged, "injected_faults"));
    assertThat(requests(damaged).toString()).contains("#?%&");
  }

  @Test
  void spendNeverFallsAndQuestionsPastTheBudgetAreWrongNotMissing() throws IOException {
    Lab lab =
        lab(
            "poor",
            "provider: simulated",
            "{"
                + ALL
                + ", budget: 3000, verifier: {}, faults: 0.3, rollback: {}, monitor: quiz,"
                + " recovery: compact}");
    assertThat(Watched.played(lab, "b").values())
        .allSatisfy(
            each -> {
              double[] spent = each.values("spent").toArray();
              assertThat(spent).isSorted();
              assertThat(spent[spent.length - 1])
                  .isEqualTo(
                      each.values("ingestion_tokens").sum()
                          + each.calls().stream()
                              .mapToLong(
                                  call ->
                                      call.usage().promptTokens() + call.usage().completionTokens())
                              .sum());
              assertThat(each.answers().subList(35, 42)).containsOnly(Transcript.UNANSWERED);
            });
    assertThat(lab.show(Field.N_MISSING).get(0)).isEqualTo("0");
  }

  @Test
  void theBudgetAwarePlannerReachesMoreQuestions() throws IOException {
    ToLongFunction<Collection<Transcript>> answered =
        all ->
            all.stream()
                .flatMap(each -> each.answers().stream())
                .filter(answer -> answer >= 0)
                .count();
    assertThat(
            answered.applyAsLong(
                played("aware", "{" + ALL + ", budget: 7000, planner: budget-aware}")))
        .isGreaterThan(
            answered.applyAsLong(played("static", "{" + ALL + ", budget: 7000, planner: static}")));
  }

  @Test
  void aRetryAsksTheSameQuestionAndTheLastRejectionIsAnAbstention() throws IOException {
    assertThat(
            played("strict", "{" + ALL + ", verifier: {threshold: 1, retries: 2, retry_cap: 300}}"))
        .allSatisfy(
            each -> {
              List<List<String>> asked = Watched.requests(each, Call.TASK);
              assertThat(
                      asked.subList(0, 3).stream()
                          .map(request -> request.get(request.size() - 1))
                          .distinct())
                  .hasSize(1);
              assertThat(asked).hasSize((int) each.values("rejections").sum());
              assertThat(
                      IntStream.range(0, asked.size())
                          .filter(i -> i % 3 > 0)
                          .mapToLong(i -> each.calls().get(i).usage().promptTokens())
                          .max()
                          .orElseThrow())
                  .isLessThanOrEqualTo(308);
              assertThat(each.answer(each.calls().get(0).turn())).contains("could not verify");
            });
  }

  @Test
  void everyRetrievalPolicyAndTrimmingOrderChangesTheContext() throws IOException {
    Set<Object> seen = new HashSet<>();
    for (String setting :
        List.of(
            "retrieval: always",
            "retrieval: off",
            "retrieval: budget_aware",
            "retrieval: gap_triggered",
            "retrieval: gap_triggered, gap: 0.1",
            "trim: [summary, retrieved, working]",
            "window: 200")) {
      assertThat(
              seen.add(
                  requests(
                      played(
                          "p" + seen.size(),
                          "{budget: 9000, memory: {stores: [compaction, episodic], cap: 600, "
                              + setting
                              + "}}"))))
          .as(setting)
          .isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{faults: 0.1}|memory: {}",
        "{memory: {}, rollback: {}}|faults: RATE",
        "{memory: {}, planner: budget-aware}|no budget",
        "{memory: {compactor: {}}}|Add compaction",
        "{memory: {stores: [compaction], compactor: {}}}|cannot write",
        "{memory: {stores: [compaction], compactor: {}, survival: 0.5}}|simulated compaction",
        "{memory: {gap: {top: 0.5}}}|gap_triggered",
        "{memory: {stores: [episodic]}, verifier: {reformulate: true}}|cannot rewrite",
        "{verifier: {retry_cap: 100}}|whole history",
        "{verifier: {threshold: {top: 0.5}}, monitor: {kind: random, match: a}}|only one number",
        "{budget: {seconds: 5}}|no duration",
        "{budget: {tool_calls: 5}}|no task set has tools",
        "{budget: {}}|budget",
        "{embedder: e, verifier: {}}|unknown embedder"
      })
  void aSettingThatWouldHaveNoEffectIsRefused(String arm, String phrase) {
    lab("bad", "provider: simulated", arm).on("check").fails(2, phrase);
  }
}
