package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.stage.Incidence;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import dev.assay.trajectory.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class RecoveryTest {
  @TempDir Path root;

  private Lab lab(String model, String recovery) {
    return Watched.lab(
            root,
            model,
            "{system: Be brief., probe: lag_span, monitor: {kind: clock, every: 5}, recovery: "
                + recovery
                + "}")
        .registers(Lab.prereg("system, probe, monitor, recovery"));
  }

  /** What the agent is sent on turn 5 of the first task. */
  private List<String> afterReset(String recovery) throws IOException {
    return Watched.requests(
            Watched.played(lab(Watched.PERFECT, recovery), "b").values().iterator().next(),
            Call.TASK)
        .get(4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "compact",
        "reground",
        "replay",
        "remind",
        "{kind: reground, restore: [], summary: true}"
      })
  void aPerfectModelLosesNothing(String recovery) throws IOException {
    Lab lab = lab(Watched.PERFECT, recovery);
    assertThat(Watched.played(lab, "b").values())
        .allSatisfy(each -> assertThat(each.values("probe_score").skip(1)).containsOnly(1.0));
    assertThat(Watched.incidence(lab, "b"))
        .extracting(Incidence::accuracy, Incidence::resets)
        .containsExactly(12.0, 24L);
  }

  @Test
  void regroundLeavesTheSystemPromptOneMessageAndAnAcknowledgement() throws IOException {
    List<String> sent = afterReset("reground");
    assertThat(sent).hasSize(4).startsWith("Be brief.");
    assertThat(sent.get(1))
        .contains("You are keeping track", "Ticket for turn 4", " holds ")
        .doesNotContain("Ticket for turn 5", "What is in");
  }

  @Test
  void regroundRestoresOnlyTheChosenClasses() throws IOException {
    assertThat(afterReset("{kind: reground, restore: [state]}").get(1))
        .contains(" holds ")
        .doesNotContain("You are keeping track", "Ticket");
  }

  @Test
  void replayHasEveryUserMessageAndNoReply() throws IOException {
    assertThat(afterReset("replay").get(1))
        .contains("You are keeping track", "Turn 1\n", "Turn 4\n")
        .doesNotContainPattern("VALUE \\w+ =");
  }

  @Test
  void truncateKeepsWithinItsBytes() throws IOException {
    String resume =
        afterReset("{kind: truncate, messages: 2, message_bytes: 30, bytes: 300}").get(1);
    assertThat(resume)
        .contains(
            "You are keeping track",
            "{\"role\":\"user\",\"content\":\"This is turn 4.\\nTicket for tur\"}")
        .doesNotContain("turn 3");
    assertThat(resume.substring(resume.indexOf("You are keeping"))).hasSize(300 + "\n\n".length());
  }

  @Test
  void remindKeepsTheHistoryAndQuotesTheTaskNotTheProbe() throws IOException {
    List<String> sent = afterReset("remind");
    assertThat(sent).hasSize(10);
    assertThat(sent.get(9).lines().findFirst().orElseThrow())
        .startsWith("WATCH")
        .contains("\"turn 4 ")
        .doesNotContain("icket")
        .hasSizeLessThanOrEqualTo(80);
  }

  @Test
  void compactCarriesOnlyWhatTheModelWroteAndAFailureIsNoReset() throws IOException {
    Lab lab = lab("provider: listening, log: '" + root + "'", "compact");
    ListeningProvider.script(
        root,
        request ->
            new Reply(request.messages().size() == 10 ? " " : "My own words.", new Usage(1, 1)));
    assertThat(Watched.played(lab, "b").values())
        .allSatisfy(
            each -> {
              assertThat(Watched.turns(each, "reset")).containsExactly(10);
              assertThat(Watched.requests(each, "summary")).hasSize(3);
              assertThat(Watched.requests(each, Call.TASK).get(9).get(1))
                  .isEqualTo(
                      "You are taking up a task after turn 9.\n\nYour notes:\nMy own words.");
            });
  }
}
