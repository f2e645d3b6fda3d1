package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Today's commands on workspaces that release 0.1.0 wrote. The README beside them lists each. */
class ReleasedRunsTest {
  /** The studies of sums have twelve tasks of two turns, in two arms. */
  private static final int CALLS = 12 * 2 * 2;

  private static final String[] RESULT = {
    "hypothesis", "stratum", "verdict", "standing", "value", "ci_low", "ci_high", "n_tasks"
  };

  @TempDir Path folder;
  private final ChatServer server = new ChatServer(ReleasedRunsTest::add);

  /** Answers as the release's server did: with no system prompt, it misses multiples of three. */
  static ChatServer.Answer add(ChatServer.Asked asked) {
    int sum =
        Pattern.compile("\\d+")
            .matcher(asked.lastMessage())
            .results()
            .mapToInt(number -> Integer.parseInt(number.group()))
            .sum();
    boolean careful = asked.body().at("/messages/0/role").asText().equals("system");
    return ChatServer.reply(String.valueOf(careful || sum % 3 != 0 ? sum : sum + 1));
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private ReleasedWorkspace open(String study) throws IOException {
    return ReleasedWorkspace.unpack(study, folder).servedBy(server);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "prompts",
        "dataset",
        "agent",
        "recorded",
        "monitoring",
        "memory",
        "evidence",
        "tools",
        "judged",
        "graders",
        "second-wave",
        "signals",
        "amended",
        "repeated",
        "missing",
        "first-look",
        "topped-up",
        "timestamped",
        "windows-1252"
      })
  void aFinishedRunPassesTheCheckAndTheAuditAndIsNotRunAgain(String study) throws IOException {
    ReleasedWorkspace old = open(study);
    String ledger = old.ledger();
    String sums = old.lab().read(old.run() + "/SHA256SUMS");

    old.lab().assay("check", "--require-frozen").passes();
    old.assertRederived();
    old.on("run").passes();

    assertThat(old.ledger()).isEqualTo(ledger);
    assertThat(old.lab().read(old.run() + "/SHA256SUMS")).isEqualTo(sums);
    assertThat(server.asked()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "prompts",
        "recorded",
        "monitoring",
        "memory",
        "evidence",
        "second-wave",
        "signals",
        "windows-1252"
      })
  void aDeterministicRunIsMadeAgainWithTheSameResult(String study) throws IOException {
    ReleasedWorkspace old = open(study);
    String ledger = old.ledger();
    String hypotheses = old.hypotheses();
    old.lab().delete(old.run());

    old.on("run").passes();

    assertThat(old.hypotheses()).isEqualTo(hypotheses);
    assertThat(old.ledger()).isEqualTo(ledger);
  }

  @Test
  void aFindingStandsAndIsNotTakenForTampering() throws IOException {
    ReleasedWorkspace old = open("unmatched");
    String ledger = old.ledger();

    Lab.Result audit = old.audit("--format", "json");
    for (Lab.Result result :
        List.of(old.on("check", "--format", "json"), old.on("run", "--format", "json"), audit)) {
      assertThat(result.exit()).isEqualTo(1);
      assertThat(new ObjectMapper().readTree(result.out()).findValuesAsText("code"))
          .containsOnly("unmatched");
    }

    ReleasedWorkspace.assertRederived(audit.out());
    assertThat(old.ledger()).isEqualTo(ledger);
  }

  @Test
  void aRegisteredCaveatIsStillRequired() throws IOException {
    ReleasedWorkspace old = open("missing");
    old.lab().edit("paper.md", "The model is a script.", "");
    old.on("check").fails(1, "[missing-caveat]");
  }

  @Test
  void aFrozenStudyGivesTheResultThatTheReleaseGave() throws IOException {
    ReleasedWorkspace old = open("frozen");
    old.on("check", "--require-frozen").passes();
    // A new attempt has one more column.
    List<String> lines = old.lab().read("expected/hypotheses.csv").lines().toList();
    assertRuns(old, "%s,robust\n%s,no\n%s,\n".formatted(lines.toArray()));
  }

  @Test
  void aStoppedRunResumesFromItsLastReply() throws IOException {
    ReleasedWorkspace old = open("stopped");
    old.on("check", "--require-frozen").passes();

    assertRunsAsTheReleaseDid(old);

    // The release had 19 replies: nine whole conversations, and the first turn of a tenth.
    assertThat(server.asked()).hasSize(CALLS - 19);
    assertThat(server.asked().stream().map(ChatServer.Asked::body)).doesNotHaveDuplicates();
    assertThat(old.show("attempt", "standing", "n_missing")).containsExactly("1 confirmatory 0");
  }

  @Test
  void aFirstLookIsToppedUp() throws IOException {
    ReleasedWorkspace old = open("first-look");
    String first = old.hypotheses();
    old.lab().edit(old.spec(), "trials: 1", "trials: 2");

    assertRunsAsTheReleaseDid(old);

    assertThat(server.asked()).hasSize(CALLS);
    assertThat(old.show("attempt", "look", "standing")).containsExactly("1 2 confirmatory");
    assertThat(old.lab().read(old.run() + "/history/attempt-1-look-1/hypotheses.csv"))
        .isEqualTo(first);
  }

  private static void assertRunsAsTheReleaseDid(ReleasedWorkspace old) throws IOException {
    assertRuns(old, old.lab().read("expected/hypotheses.csv"));
  }

  private static void assertRuns(ReleasedWorkspace old, String expected) throws IOException {
    String ledger = old.ledger();
    old.on("run").passes();
    assertThat(old.hypotheses()).isEqualTo(expected);
    assertThat(old.ledger()).startsWith(ledger);
    old.assertRederived();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"judged", "amended", "repeated", "topped-up", "timestamped", "windows-1252"})
  void anAddedHypothesisLeavesTheOtherRowsAloneAndCallsNoModel(String study) throws IOException {
    ReleasedWorkspace old = open(study);
    String ledger = old.ledger();
    List<String> rows = old.show(RESULT);
    // It predicts nothing, so it takes no share of alpha from the others.
    old.lab()
        .append(old.prereg(), "  - {id: added, statement: It works., estimate: accuracy(b)}\n");

    old.on("check").fails(1, "[drift]");
    old.on("amend", "--reason", "A reviewer asked.").passes();
    old.on("run").passes();

    assertThat(old.show(RESULT)).containsAll(rows).hasSize(rows.size() + 1);
    assertThat(old.show("hypothesis", "standing"))
        .contains(study.equals("windows-1252") ? "added retrospective" : "added amended");
    assertThat(server.asked()).isEmpty();
    assertThat(old.ledger()).startsWith(ledger);
    old.assertRederived();
  }

  @Test
  void anAmendedArmIsRunAgainAndTheOtherIsNot() throws IOException {
    ReleasedWorkspace old = open("first-look");
    old.lab().edit(old.spec(), "Be careful.", "Take care.");

    old.on("amend", "--reason", "The prompt was unclear.").passes();
    old.on("run").passes();

    assertThat(server.asked())
        .hasSize(CALLS / 2)
        .allMatch(asked -> asked.body().toString().contains("Take care."));
    assertThat(old.show("attempt", "standing")).containsExactly("2 amended");
    old.assertRederived();
  }

  @Test
  void aSecondAttemptAtALiveRunIsRepeated() throws IOException {
    ReleasedWorkspace old = open("first-look");
    old.lab().delete(old.run());

    old.on("run").passes();

    assertThat(server.asked()).hasSize(CALLS);
    assertThat(old.show("attempt", "standing")).containsExactly("2 repeated");
    old.assertRederived();
  }

  /** Here the earlier attempt is recognised by its settings, and not by its lock. */
  @Test
  void aReleasedStudyUnderANewNameAndSeedIsRepeated() throws IOException {
    ReleasedWorkspace old = open("monitoring");
    Lab lab = old.lab();
    ReleasedWorkspace copy = new ReleasedWorkspace(lab, "copy");
    lab.write(copy.prereg(), lab.read(old.prereg()))
        .write(copy.spec(), lab.read(old.spec()).replace("monitoring", "copy") + "seed: 9\n");

    copy.on("freeze").passes();
    copy.on("run").passes();

    assertThat(copy.show("standing")).containsExactly("repeated", "repeated");
  }

  @Test
  void aTimestampVerifies() throws IOException {
    ReleasedWorkspace old = open("timestamped");
    assertThat(old.audit("--tsa-cert", old.lab().path("authority.pem")).passes().out())
        .contains("CN=Test authority", "rests on a third party's timestamp");
  }

  @Tag("slow")
  @Test
  void aPlugInCompiledAgainstTheReleaseRunsAndIsAudited() throws Exception {
    ReleasedWorkspace old = open("budget");
    String ledger = old.ledger();
    String hypotheses = old.hypotheses();

    withPlugIn(old, "check", "--require-frozen");
    ReleasedWorkspace.assertRederived(withPlugIn(old, "audit", old.run(), "--format", "json"));
    old.lab().delete(old.run());
    withPlugIn(old, "run", old.spec());

    assertThat(old.hypotheses()).isEqualTo(hypotheses);
    assertThat(old.ledger()).isEqualTo(ledger);
  }

  /** Loads the jar as the launcher does, and returns what the command printed. */
  private static String withPlugIn(ReleasedWorkspace old, String... args) throws Exception {
    String jar = old.lab().path("budget.jar");
    String classes = System.getProperty("java.class.path") + File.pathSeparator + jar;
    File errors = old.lab().root.resolve("errors.txt").toFile();
    Process process =
        old.lab()
            .process(List.of("-cp", classes, "-Dassay.plugins=" + jar), List.of(args))
            .redirectErrorStream(false)
            .redirectError(errors)
            .start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Lab.Result(process.waitFor(), out, old.lab().read("errors.txt")).passes().out();
  }
}
