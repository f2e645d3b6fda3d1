package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.analysis.row.Field;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class StoppingTest {
  private static final String PREREG = "prereg/s.yaml";
  private static final String SPEC = "specs/s.yaml";
  private static final String STOP = "runs/s/3-scores/stopping.json";

  @TempDir Path root;

  /** Of 300 sums the careful arm gets all, and the other gets the even ones. */
  private static Lab lab(Path folder) {
    Lab lab =
        new Lab(folder)
            .write(
                "data/sums.csv",
                Lab.table(
                    "id,q,k,group,kind",
                    310,
                    n ->
                        "q%d,What is %d plus 1000?,%d,g%d,%s"
                            .formatted(n, n, n + 1000, n / 3, n % 5 == 0 ? "rare" : "usual")))
            .registers(
                Lab.prereg("system")
                    .replace("resamples: 1000", "resamples: 200, stopping: {every: 10}"))
            .spec(
                """
                format: 1
                study: s
                prereg: ../prereg/s.yaml
                tasks:
                  - {family: dataset, file: ../data/sums.csv, id: id, pilot: 10, grader: number, input: "{{q}}", key: k, labels: [kind]}
                models: {m: {provider: listening, log: '%s', concurrency: 1, retries: 0, max_tokens: 10}}
                arms:
                  a: {}
                  b: {system: Be careful.}
                """
                    .formatted(folder));
    ListeningProvider.script(folder, SumsStudy::reply);
    return lab;
  }

  private static List<Integer> asked(Lab lab) {
    return ListeningProvider.drain(lab.root).stream().map(SumsStudy::number).toList();
  }

  private static int used(Lab lab) {
    return Integer.parseInt(lab.rows().get(0).get(Field.N_TASKS));
  }

  @Test
  void stopsAtTheFirstLookThatDecidesAndResumesToTheSameBytes() {
    Lab whole = lab(root.resolve("whole")).frozen();
    assertThat(whole.on("run").passes().out()).containsPattern("Stopped after \\d0 of 300");
    assertThat(whole.show(Field.VERDICT, Field.METHOD, Field.ROBUST, Field.N_MISSING))
        .containsExactly("SUPPORTED anytime yes 0");
    assertThat(whole.rows().get(0).get(Field.CAVEATS)).contains("biased");
    assertThat(asked(whole)).hasSize(2 * used(whole));
    LiveStudy.assertAudited(whole);

    Lab broken = lab(root.resolve("broken")).append(SPEC, "cost_cap: {tokens: 900}\n").frozen();
    broken.on("run").fails(3, "cost cap");
    assertThat(broken.show(Field.VERDICT, Field.VALUE)).containsExactly("PENDING");
    assertThat(broken.list("runs/s/3-scores")).isEmpty();
    broken.edit(SPEC, "tokens: 900", "tokens: 900000").ran();
    assertThat(asked(broken)).hasSize(2 * used(whole));
    assertThat(broken.read("runs/s/3-scores/samples.jsonl"))
        .isEqualTo(whole.read("runs/s/3-scores/samples.jsonl"));
    assertThat(broken.show(Field.CI_LOW, Field.CI_HIGH, Field.P, Field.STANDING))
        .isEqualTo(whole.show(Field.CI_LOW, Field.CI_HIGH, Field.P, Field.STANDING));
  }

  @ParameterizedTest
  @ValueSource(ints = {-10, 10})
  void aStopInAnotherPlaceIsTampered(int shift) throws IOException {
    Lab lab = lab(root).frozen().ran();
    lab.edit(STOP, "\"to\": " + used(lab), "\"to\": " + (used(lab) + shift));
    new Forger(lab).redoLedgerAndSums();
    lab.assay("audit", lab.path("runs/s")).fails(1, "stopping.json", "[tampered]");
  }

  @Test
  void everyStratumMustSettleAndWholeClustersRunTogether() {
    Lab lab =
        lab(root)
            .edit(SPEC, "labels: [kind]", "labels: [kind], cluster: group")
            .edit(SPEC, "pilot: 10, ", "")
            .append(
                PREREG,
                "    by: [kind]\n"
                    + "  - {id: spend, statement: Tokens., estimate: tokens(b) / tokens(a) +"
                    + " accuracy(a), varies: [system]}\n")
            .frozen()
            .ran();
    assertThat(lab.show(Field.STRATUM, Field.VERDICT, Field.METHOD))
        .containsExactly(
            "kind=rare SUPPORTED anytime", "kind=usual SUPPORTED anytime", "REPORTED expanded");
    assertThat(lab.show(Field.CI_LEVEL).subList(0, 2)).contains("0.975000");
    assertThat(lab.rows().get(2).get(Field.CAVEATS)).contains("ignores the stop");
    Map<Integer, Long> calls =
        asked(lab).stream()
            .collect(Collectors.groupingBy(number -> number / 3, Collectors.counting()));
    assertThat(calls)
        .hasSizeLessThan(100)
        .allSatisfy((cluster, count) -> assertThat(count).isEqualTo(cluster == 103 ? 2 : 6));
    assertThat(calls.size() % 10).isZero();
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aFutileRowSettlesThoseThatRequireIt() {
    Lab lab =
        lab(root)
            .edit(PREREG, "above: 0", "above: 0.5")
            .append(
                PREREG,
                "  - {id: H2, statement: Later., estimate: accuracy(a), predict: {above: 0.1},"
                    + " requires: [H1]}\n")
            .frozen()
            .ran();
    assertThat(lab.show(Field.VERDICT)).containsExactly("INCONCLUSIVE", "UNADJUDICATED");
    assertThat(lab.rows().get(0).get(Field.REASON)).contains("futility");
    assertThat(used(lab)).isLessThan(300);
  }

  @Test
  void aRowThatGovernanceDeniesAVerdictKeepsTheRunGoing() {
    Lab lab =
        lab(root)
            .edit(PREREG, "above: 0", "between: [-0.5, 0.5]")
            .edit(PREREG, "every: 10", "every: 100")
            .frozen();
    ListeningProvider.script(root, request -> new Reply("7", new Usage(20, 5)));
    assertThat(lab.ran().show(Field.VERDICT, Field.N_TASKS)).containsExactly("UNADJUDICATED 300");
  }

  @Test
  void anAmendmentReplaysEveryLookAndPaysOnlyForNewTasks() {
    Lab lab = lab(root).frozen().ran();
    int first = used(lab);
    lab.edit(PREREG, "above: 0", "above: 0.3")
        .on("amend", "--reason", "A larger gain matters.")
        .passes();
    assertThat(used(lab.ran())).isGreaterThan(first);
    assertThat(asked(lab)).hasSize(2 * used(lab));
    assertThat(lab.show(Field.STANDING)).containsExactly("amended");
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aPilotRunsAllOfItsTasks() {
    Lab lab = lab(root).edit(PREREG, "every: 10", "every: 2").edit(SPEC, "pilot: 10", "pilot: 60");
    lab.on("run", "--pilot").passes();
    assertThat(asked(lab)).hasSize(120);
  }

  @Test
  void anOraclesCuesAreFoundWithinEachLook() {
    Lab lab =
        new Lab(root)
            .generated()
            .edit(SPEC, "count: 12, turns: 3", "count: 300, turns: 6")
            .append(
                SPEC,
                "  c: {monitor: {kind: oracle, from: a}, recovery: reground, privileged: Told.}\n")
            .registers(
                Lab.prereg("monitor, recovery")
                    .replace("accuracy(b)", "accuracy(c)")
                    .replace("above: 0", "above: -0.3")
                    .replace("resamples: 1000", "resamples: 200, stopping: {every: 7}"))
            .frozen()
            .ran();
    assertThat(used(lab)).isLessThan(300).matches(tasks -> tasks % 7 == 0);
    LiveStudy.assertAudited(lab);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          resamples: 200            | looks: [1, 2]                | two ways of looking early
          resamples: 200            | interval: exact              | an interval of its own
          predict: {above: 0}       | exploratory: true            | nothing says when to stop
          accuracy(b) - accuracy(a) | accuracy(b) / accuracy(a)    | multiplies or divides
          accuracy(b) - accuracy(a) | tokens(b) - tokens(a)        | uses tokens, which has none
          accuracy(b) - accuracy(a) | median(accuracy(b))          | has a quantile
          format: 1                 | 'format: 1\\nranking: {metric: accuracy, over: arms}' | do not allow for an early stop
          format: 1                 | 'format: 1\\nlabels: {file: l.csv, count: 20}' | cannot say when to stop
          """)
  void whatItCannotSupportIsRefusedWithTheReason(String from, String to, String reason) {
    lab(root).edit(PREREG, from, to.translateEscapes()).on("check").fails(2, "[invalid]", reason);
  }

  @Test
  void powerPlansForThePriceAndGivesTheExpectedTasks() throws IOException {
    Lab lab = lab(root).edit(PREREG, "every: 10", "every: 20");
    JsonNode curve =
        Json.read(
                lab.on(
                        "power",
                        "--effect",
                        "0.14",
                        "--spread",
                        "0.5",
                        "--tasks",
                        "100",
                        "--simulations",
                        "400",
                        "--format",
                        "json")
                    .passes()
                    .out()
                    .getBytes(UTF_8),
                JsonNode.class)
            .at("/rows/0/curve");
    // With no stopping, the textbook formula gives 100 tasks.
    assertThat(curve.path("needed").asInt()).isBetween(125, 190);
    assertThat(curve.path("sizes"))
        .filteredOn(size -> size.path("units").asInt() == 300)
        .singleElement()
        .satisfies(
            size -> {
              assertThat(size.path("expected_units").asDouble()).isBetween(100.0, 170.0);
              assertThat(size.path("false_support").asDouble()).isLessThan(0.04);
            });
    lab.on("power", "--effect", "0.5", "--spread", "0.9").fails(2, "no values in the range");
  }
}
