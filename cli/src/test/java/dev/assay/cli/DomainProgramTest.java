package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DomainProgramTest {
  private static final Lab SHIPPED = new Lab(Path.of(System.getProperty("assay.root")));
  private static final String PROGRAM = "data/depot.py";
  private static final String ANSWERS = "data/depot.jsonl";
  private static final String DOMAIN =
      "{command: [python3, ../data/depot.py], files: [../data/depot.py], answers:"
          + " ../data/depot.jsonl}";

  @TempDir Path root;

  /**
   * The shipped study on a few of its cases. The program notes each start, and crashes on request.
   */
  private Lab lab(int cases, int controls) {
    Lab lab = new Lab(root.resolve("program"));
    SHIPPED.list("data/assistance/cases").stream()
        .sorted()
        .limit(cases)
        .forEach(file -> lab.write(file.replace("assistance/", ""), SHIPPED.read(file)));
    return lab.write(
            PROGRAM,
            SHIPPED
                .read("examples/depot.py")
                .replace(
                    "for line in sys.stdin.buffer:",
                    """
                    import os
                    open("../started", "w").close()
                    for line in sys.stdin.buffer:
                        if os.path.exists("../crash") and b"resolve" in line:
                            sys.exit("out of order")\
                    """))
        .spec(
            SHIPPED
                .read("specs/assistance.yaml")
                .replace("../data/assistance/depot.yaml", DOMAIN)
                .replace("study: assistance", "study: s")
                .replace("assistance/", "")
                .replace("assistance.yaml", "s.yaml")
                .replace("trials: 3", "trials: 1")
                .replace("pilot: 12", "pilot: 2")
                .replace("controls: 36", "controls: " + controls)
                .replaceAll("documents:.*", ""))
        .registers(
            """
            format: 1
            question: Does it help?
            analysis: {resamples: 1000}
            hypotheses:
              - {id: H, statement: It helps., estimate: accuracy(assisted) - accuracy(blind), where: {scorable: true}, varies: [input.alert]}
            """);
  }

  private Lab asked() {
    Lab lab = lab(5, 1);
    lab.on("domain").passes();
    return lab.delete("started");
  }

  @Test
  @Tag("slow")
  void thePortOfTheDepotGivesTheSameKeysAndScoresAndOnlyTheRunStartsIt() {
    Lab lab = lab(60, 36);
    lab.on("domain").passes();
    lab.delete("started").frozen().on("check").passes();
    lab.on("run", "--dry-run").passes();
    assertThat(lab.root.resolve("started")).doesNotExist();
    lab.ran().delete("started").on("check").passes();
    lab.assay("audit", lab.path("runs/s"), "--require-rederived").passes();
    assertThat(lab.root.resolve("started")).doesNotExist();

    Lab rules =
        new Lab(root.resolve("rules"))
            .spec(lab.read("specs/s.yaml").replace(DOMAIN, "../data/depot.yaml"))
            .registers(lab.read("prereg/s.yaml"))
            .write("data/depot.yaml", SHIPPED.read("data/assistance/depot.yaml"));
    lab.list("data/cases").forEach(file -> rules.write(file, lab.read(file)));
    rules.frozen().ran();
    List<String> compared =
        rules.list("runs/s").stream()
            .filter(file -> file.matches(".*/(keys-|tasks-|turns|reviews-|unadjudicated-).*"))
            .toList();
    assertThat(compared)
        .hasSizeGreaterThan(4)
        .allSatisfy(file -> assertThat(lab.read(file)).as(file).isEqualTo(rules.read(file)));
    assertThat(lab.show(Field.VALUE, Field.N_TASKS))
        .isEqualTo(rules.show(Field.VALUE, Field.N_TASKS));
  }

  @Test
  void withoutStoredAnswersNothingStartsTheProgram() {
    Lab lab = lab(5, 1);
    lab.on("check").fails(2, "depot.jsonl:1", "assay domain");
    lab.on("freeze").fails(2, "assay domain");
    lab.on("run", "--pilot").fails(2, "assay domain");
    assertThat(lab.root.resolve("started")).doesNotExist();
  }

  @Test
  void aCrashStopsTheRunAndLosesNoAnswer() {
    Lab lab = asked().frozen().write("crash", "");
    String stored = lab.read(ANSWERS);
    lab.on("run").fails(2, "depot.py:1", "case 'case-01'", "exited with status 1", "out of order");
    assertThat(lab.root.resolve("runs/s/2-arms")).doesNotExist();
    lab.on("domain").fails(2, "out of order");
    assertThat(lab.read(ANSWERS)).isEqualTo(stored);
  }

  @Test
  @Tag("slow")
  void anEditIsDriftBeforeAndAfterTheFreeze() {
    Lab lab = asked().append(PROGRAM, "# A comment.\n");
    lab.on("freeze").fails(1, "[drift]", "no answer for the description");
    lab.on("domain").passes();
    lab.edit("data/cases/case-05.yaml", "disputed", "filed")
        .on("check")
        .fails(1, "[drift]", "case 'case-05'");
    lab.on("domain").passes();
    lab.delete("started")
        .frozen()
        .append(PROGRAM, "# Another.\n")
        .on("run")
        .fails(1, "[drift]", "depot.py");
    lab.on("check").fails(1, "[drift]", "depot.py");
    lab.on("amend", "--reason", "A comment.").fails(1, "assay domain");
    assertThat(lab.root.resolve("started")).doesNotExist();
    lab.on("domain").passes();
    lab.on("amend", "--reason", "A comment.").passes();
    lab.append(ANSWERS, "\n").on("check").fails(1, "[drift]", "depot.jsonl");
  }

  @Test
  void answersThatTheProgramNoLongerGivesStopTheRun() {
    Lab lab =
        lab(5, 1)
            .edit(PROGRAM, "== paperwork", "== paperwork and not os.path.exists('../holiday')");
    lab.on("domain").passes();
    lab.frozen()
        .write("holiday", "")
        .on("run")
        .fails(1, "[drift]", "does not give the stored answer for case");
  }

  @Test
  void theAnswersMayBeSavedAgainButNotEdited() {
    Lab lab = asked();
    lab.write(ANSWERS, "\uFEFF" + lab.read(ANSWERS).replace("\n", "\r\n\r\n")).on("check").passes();
    lab.edit(ANSWERS, "\"moving\":true", "\"moving\":false")
        .on("check")
        .fails(2, "depot.jsonl:3", "not as 'assay domain' wrote it");
  }

  @Test
  @Tag("slow")
  void theFirstRuleToMatchMustBeTheSameInEveryObservation() {
    // The program now joins: the last rule holds only while a scanner is offline in the same hour.
    Lab lab =
        lab(4, 0)
            .edit(
                PROGRAM,
                "lambda parcel, _: held(parcel, \"missing\")",
                "lambda _, seen: any(map(offline, seen.get(\"scanners\", [])))")
            .edit(PROGRAM, "\"hold-stands\", \"WAITING\"", "\"hold-stands\", \"STUCK\"")
            .write(
                "data/cases/joined.yaml",
                """
                targets: [P]
                observations:
                  - {parcels: [{id: P, state: held, paperwork: filed}], scanners: [{id: S, online: false, queue: 1}]}
                  - {parcels: [{id: P, state: held}], scanners: [{id: S, online: false, queue: 1}]}
                alert: {signal: idle, accuses: []}
                """)
            .edit("specs/s.yaml", "pilot: 2", "pilot: 0");
    lab.on("domain").passes();
    assertThat(lab.frozen().ran().read("runs/s/3-scores/unadjudicated-00000.jsonl"))
        .contains("the observations match different rules: hold-outlived, hold-stands");
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "kind": name                      | "kind": name + "s"                 | Did you mean
          /{collection}/{index}             | /{collection}/99                   | leads to no record
          rule.test(record, observation)    | None                               | true or false for each
          {rule.id: rule                    | {rule.id.upper(): rule             | true or false for each
          for each in observations]         | for each in observations[1:]]      | for each of the 2 observations
          "reason": r.reason                | "reason": r.reason, "when": {}     | would have no effect
          "healthy": "IN_ORDER"             | "healthy": "FINE"                  | unknown label 'FINE'
          {"domain": describe()}            | {"error": "no database"}           | no database
          asked["id"]                       | 7                                  | another request's id
          """)
  void aFaultyAnswerIsRefusedAndNothingIsStored(String from, String to, String message) {
    Lab lab = lab(5, 1).edit(PROGRAM, from, to);
    lab.on("domain").fails(2, "depot.py:1", message);
    assertThat(lab.root.resolve(ANSWERS)).doesNotExist();
  }

  @Test
  @Tag("slow")
  void faultySettingsAreRefused() {
    lab(5, 1)
        .edit("specs/s.yaml", "files: [../data/depot.py]", "files: [../prereg/s.yaml]")
        .on("domain")
        .fails(2, "which files omits");
    lab(5, 1)
        .edit("specs/s.yaml", ", answers: ../data/depot.jsonl", "")
        .on("check")
        .fails(2, "'answers' is missing");
    lab(5, 1)
        .edit("specs/s.yaml", "depot.jsonl", "depot.jsonl, timeout: 0.2")
        .edit(PROGRAM, ", flush=True", "")
        .on("domain")
        .fails(2, "no whole line in 0.2 s");
    Lab lab = lab(5, 1).write(ANSWERS, "{\"question\": \"Mine?\"}\n");
    lab.on("domain").fails(2, "depot.jsonl:1", "move it away");
    assertThat(lab.read(ANSWERS)).contains("Mine?");
    lab.generated().on("domain").fails(2, "nothing to store");
  }
}
