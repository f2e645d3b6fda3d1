package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One frozen plan, run on several builds. */
class RecurringTest {
  private static final int TASKS = 20;
  private static final String SPEC = "specs/s.yaml";

  @TempDir Path folder;
  private Lab lab;
  private final AtomicInteger calls = new AtomicInteger();

  /** One run of the gate, as its JSON describes it. */
  private record Build(JsonNode json) {
    String row() {
      return json.at("/hypotheses/0/verdict").asText()
          + " "
          + json.at("/hypotheses/0/standing").asText();
    }

    String folder() {
      return "runs/s." + json.path("build").asText();
    }

    List<String> trend(String field) {
      return json.path("builds").valueStream().map(row -> row.path(field).asText()).toList();
    }
  }

  private Build gate(int exit) throws IOException {
    calls.set(0);
    Lab.Result result = lab.on("run", "--require-supported", "--format", "json").fails(exit, "");
    return new Build(Json.read(result.out().getBytes(UTF_8), JsonNode.class).at("/runs/0"));
  }

  private static String prereg(String varies) {
    return Lab.prereg(varies).replace("above: 0", "above: -0.3");
  }

  /**
   * Arm a is the baseline, and b's system prompt is the build. The word "bad" spoils every reply.
   */
  private void live() {
    lab =
        new Lab(folder)
            .registers(prereg("system"))
            .write(
                "data/q.csv",
                Lab.table(
                    "id,q,key",
                    TASKS,
                    i -> "t%d,Question %d?,%s".formatted(i, i, i < 16 ? "oak" : "elm")))
            .spec(
                """
                format: 1
                study: s
                prereg: ../prereg/s.yaml
                recurring: {may_change: [arms.b.system]}
                tasks:
                  - {family: dataset, file: ../data/q.csv, id: id, input: "{{q}}", key: key, grader: exact}
                models:
                  m: {provider: listening, log: '%s', concurrency: 1}
                arms:
                  a: {}
                  b: {system: First.}
                """
                    .formatted(folder));
    answers(Integer.MAX_VALUE);
  }

  private void answers(int most) {
    ListeningProvider.script(
        folder,
        request ->
            calls.incrementAndGet() > most
                ? LiveStudy.fail(CallFailure.Kind.FATAL)
                : new Reply(
                    request.messages().get(0).content().contains("bad") ? "ash" : "oak",
                    new Usage(10, 1)));
  }

  private void recorded() {
    lab =
        new Lab(folder)
            .registers(prereg("help"))
            .write("data/base.csv", results(30))
            .spec(
                """
                format: 1
                study: s
                prereg: ../prereg/s.yaml
                recurring: {may_change: [recorded.b.file]}
                recorded:
                  - {file: ../data/base.csv, arm: a}
                  - {file: ../data/build.csv, arm: b}
                arms:
                  a: {factors: {help: no}}
                  b: {factors: {help: yes}}
                """);
  }

  private static String results(int right) {
    return Lab.table("task,correct", 40, i -> "t%d,%d".formatted(i, i < right ? 1 : 0));
  }

  /** Audits a copy that has no workspace and no other build beside it. */
  private String auditAlone(Build build) throws IOException {
    Path copy = Files.createTempDirectory(folder, "elsewhere").resolve("runs/copy");
    for (String file : lab.list(build.folder())) {
      Path to = copy.resolve(file.substring(build.folder().length() + 1));
      Files.createDirectories(to.getParent());
      Files.copy(folder.resolve(file), to);
    }
    return lab.assay("audit", copy.toString(), "--require-rederived").passes().out();
  }

  @Test
  void theBaselineIsPaidForOnceAndOnlyTheSameBuildIsARepeat() throws IOException {
    live();
    lab.frozen();
    Build first = gate(0);
    assertThat(calls).hasValue(2 * TASKS);

    lab.edit(SPEC, "First.", "A bad one.");
    assertThat(lab.assay("run", "--dry-run").passes().out()).contains("reusing 20 trajectories");
    Build bad = gate(4);
    assertThat(calls).hasValue(TASKS);
    assertThat(List.of(first.row(), bad.row()))
        .containsExactly("SUPPORTED confirmatory", "REFUTED confirmatory");
    assertThat(auditAlone(bad)).contains("are those that attempt 1 stored", "report.html follows");

    assertThat(gate(4).json()).isEqualTo(bad.json());
    assertThat(calls).hasValue(0);
    assertThat(lab.assay("run").passes().out()).contains("Nothing to run");

    lab.delete(bad.folder());
    Build again = gate(4);
    assertThat(calls).hasValue(TASKS);
    assertThat(again.trend("standing")).containsExactly("repeated", "confirmatory", "confirmatory");
    assertThat(lab.read(again.folder() + "/report.html"))
        .contains("id=\"builds\"", first.json().path("build").asText());

    lab.edit(SPEC, "A bad one.", "First.");
    lab.on("check", "--require-supported").passes();
  }

  @Test
  void eachRecordedFileIsABuildAndItsRowsInAnotherOrderAreARepeat() throws IOException {
    recorded();
    lab.frozen().write("data/build.csv", results(31));
    Build first = gate(0);
    assertThat(first.row()).isEqualTo("SUPPORTED attested");
    assertThat(first.json().at("/hypotheses/0/caveats").asText())
        .contains("baseline's outcomes existed");
    lab.write("data/build.csv", results(2));
    Build bad = gate(4);
    assertThat(bad.row()).isEqualTo("REFUTED attested");
    assertThat(bad.json().has("earlier_verdicts")).isFalse();

    lab.write("data/next|1.csv", results(31).replace("t0,1\n", "") + "t0,1\n")
        .edit(SPEC, "build.csv", "next|1.csv");
    assertThat(lab.on("run", "--require-supported", "--format", "markdown").passes().out())
        .contains(
            "**The gate passed",
            "H1 is repeated",
            "| attempt | build | name |",
            "next\\|1",
            "| H1 | REFUTED | -0.7 |");
    auditAlone(bad);
    lab.write("data/base.csv", results(1)).on("run").fails(1, "[drift]", "base.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "arms.b.input | has no frozen setting",
        "arms.c.system | has no frozen setting",
        "models.m.concurrency | has no frozen setting",
        "models.m.provider | cannot change its provider",
        "recorded.b.file | no recorded entry",
        "arms.b.privileged | Write models.NAME.SETTING",
        "seed | Write models.NAME.SETTING"
      })
  void onlyASettingOfTheBuildMayBeDeclared(String setting, String reason) {
    live();
    lab.edit(SPEC, "arms.b.system", setting).on("check").fails(2, "s.yaml:4", reason);
  }

  @Test
  void anythingThatIsNotDeclaredIsDrift() {
    live();
    String spec = lab.frozen().read(SPEC).replace("First.", "Second.");
    lab.spec(spec).on("check").passes();
    lab.spec(spec.replace("a: {}", "a: {system: Worse.}"))
        .on("check")
        .fails(1, "[drift]", "arms.a.system");
    lab.spec(spec + "seed: 2\n").on("check").fails(1, "[drift]");
    lab.spec(
            spec.replace("a: {}", "a: {system: Worse.}")
                .replace("[arms.b", "[arms.a.system, arms.b"))
        .on("check")
        .fails(1, "may_change was frozen", "arms.a.system was frozen");
  }

  @Test
  @Tag("slow")
  void aRecordedBuildThatExistedAtTheFreezeIsRetrospectiveAndTheNextIsNot() throws IOException {
    recorded();
    lab.write("data/build.csv", results(31)).frozen();
    assertThat(gate(0).row()).isEqualTo("SUPPORTED retrospective");
    lab.write("data/build.csv", results(32));
    Build next = gate(0);
    assertThat(next.row()).isEqualTo("SUPPORTED attested");
    auditAlone(next);
    lab.write("data/build.csv", results(33));
    assertThat(folder.resolve("data/build.csv").toFile().setLastModified(1000)).isTrue();
    assertThat(gate(0).row()).isEqualTo("SUPPORTED retrospective");
  }

  @Test
  @Tag("slow")
  void aStoppedBuildResumesAndAnAbandonedOneStaysInTheTrend() throws IOException {
    live();
    lab.frozen();
    gate(0);
    lab.edit(SPEC, "First.", "Second.");
    answers(5);
    gate(3);
    lab.edit(SPEC, "Second.", "Third.");
    gate(3);
    answers(Integer.MAX_VALUE);
    Build resumed = gate(0);
    assertThat(calls).hasValue(TASKS - 5);
    assertThat(resumed.row()).isEqualTo("SUPPORTED confirmatory");
    assertThat(resumed.trend("verdict")).containsExactly("SUPPORTED", "PENDING", "SUPPORTED");
    auditAlone(resumed);
  }

  @Test
  @Tag("slow")
  void theBaselineComesFromAnyFolderThatHasItWholeAndIsNeverDrawnAgain() throws IOException {
    live();
    lab.frozen();
    Build first = gate(0);
    lab.edit(SPEC, "First.", "Second.");
    Build second = gate(0);
    lab.delete(first.folder()).edit(SPEC, "Second.", "Third.");
    Build third = gate(0);
    assertThat(calls).hasValue(TASKS);

    lab.delete(second.folder()).edit(SPEC, "Third.", "Fourth.");
    String ofBaseline =
        lab.list(third.folder() + "/2-arms/trajectories").stream()
            .filter(file -> !lab.read(file).contains("Third."))
            .findFirst()
            .orElseThrow();
    lab.edit(ofBaseline, "oak", "ash");
    calls.set(0);
    lab.on("run").fails(1, "[tampered]", "the stored baseline is missing or changed");
    assertThat(calls).hasValue(0);
    lab.assay("audit", lab.path(third.folder()))
        .fails(1, "the baseline is not the one that an earlier run stored");
  }

  @Test
  @Tag("slow")
  void anAmendmentIsJudgedApartFromTheBuildAndCanAddToTheBaseline() throws IOException {
    live();
    lab.frozen();
    gate(0);
    lab.edit(SPEC, "First.", "Second.").edit("prereg/s.yaml", "Does it help?", "Is it no worse?");
    lab.on("amend", "--reason", "A clearer question.").passes();
    assertThat(lab.read("prereg/s.lock.json")).doesNotContain("Second.");
    assertThat(gate(0).row()).isEqualTo("SUPPORTED confirmatory");

    lab.append(SPEC, "trials: 2\n").on("amend", "--reason", "More trials.").passes();
    Build more = gate(0);
    assertThat(calls).hasValue(2 * TASKS);
    assertThat(more.row()).isEqualTo("SUPPORTED amended");
    auditAlone(more);
    lab.edit(SPEC, "Second.", "Third.");
    auditAlone(gate(0));
    assertThat(calls).hasValue(2 * TASKS);
  }

  @Test
  @Tag("slow")
  void aBuildIsMatchedAsItRanAndItsFindingDoesNotOutliveIt() throws IOException {
    live();
    lab.edit(SPEC, "a: {}", "a: {system: First.}")
        .edit("prereg/s.yaml", "varies: [system]", "varies: []")
        .frozen();
    lab.edit(SPEC, "b: {system: First.}", "b: {system: Second.}");
    assertThat(gate(1).row()).startsWith("UNADJUDICATED");
    lab.edit(SPEC, "Second.", "First.").on("check").passes();
  }

  @Test
  @Tag("slow")
  void aProgramIsKnownByItsContentUnderAnyName() throws IOException {
    lab = new Lab(folder);
    lab.assay("init", "--template", "gate", "--name", "s").passes();
    lab.edit(SPEC, "[models.build.files]", "[models.build.files, models.build.command]").frozen();
    lab.edit("data/s/agent.py", "str(sum(", "str(1 + sum(");
    assertThat(gate(4).row()).isEqualTo("REFUTED confirmatory");
    lab.write("data/s/other.py", lab.read("data/s/agent.py")).edit(SPEC, "agent.py", "other.py");
    assertThat(gate(4).row()).isEqualTo("REFUTED repeated");
    lab.edit("data/s/other.py", "1 + ", "")
        .write("data/s/helper.py", "")
        .edit(
            SPEC, "files: [../data/s/other.py", "files: [../data/s/helper.py, ../data/s/other.py");
    Build mended = gate(0);
    assertThat(mended.row()).isEqualTo("SUPPORTED confirmatory");
    auditAlone(mended);

    // Naming the baseline's program as a file of the build does not free it.
    lab.edit(SPEC, "helper.py", "baseline.py").append("data/s/baseline.py", "# Changed.\n");
    lab.on("run").fails(1, "[drift]", "baseline.py");
  }

  @Test
  void oneBuildsReferenceLabelsCannotStandForTheNext() {
    live();
    lab.append("prereg/s.yaml", "labels: {file: labels.csv, measure: correct, count: 20}\n")
        .on("check")
        .fails(2, "cannot have 'labels'");
  }

  @Test
  @Tag("slow")
  void aBaselineThatStoppedEarlyGrowsOnlyAsFarAsLaterBuildsNeed() throws IOException {
    live();
    lab.write(
            "data/q.csv",
            Lab.table(
                "id,q,key",
                200,
                i -> "t%d,Question %d?,%s".formatted(i, i, i % 5 > 0 ? "oak" : "elm")))
        .edit("prereg/s.yaml", "resamples: 1000", "stopping: {every: 5}")
        .frozen();
    int few = gate(0).json().at("/stopping/run").asInt();
    lab.edit(SPEC, "First.", "A bad one.");
    Build bad = gate(4);
    int more = bad.json().at("/stopping/run").asInt();
    assertThat(more).isGreaterThan(few).isLessThan(200);
    assertThat(calls).hasValue(2 * more - few);
    auditAlone(bad);
    lab.edit(SPEC, "A bad one.", "Third.");
    auditAlone(gate(0));
    assertThat(calls).hasValue(few);
  }
}
