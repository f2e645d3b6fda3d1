package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequireSupportedTest {
  private static final String FLAG = "--require-supported";

  @TempDir Path folder;

  @Test
  void aSupportedStudyPassesAndItsWeakerStandingIsSaid() {
    Lab lab =
        new Lab(folder)
            .recorded()
            .append(
                "prereg/s.yaml",
                "  - {id: level, statement: Only reported., estimate: accuracy(a)}\n")
            .frozen();
    lab.on("check", FLAG).fails(4, "[not-supported]", "no finished run");
    assertThat(lab.on("run", FLAG).passes().out())
        .contains("The gate passed", "H1 is retrospective")
        .doesNotContain("level is");
    assertThat(lab.on("check", FLAG).passes().out()).contains("The gate passed");
    lab.append("data/t.csv", "t99,a,1\n");
    lab.on("run", FLAG).fails(1, "[drift]");
    assertThat(lab.on("check", FLAG).fails(1, "[drift]").out()).doesNotContain("gate passed");
  }

  @Test
  void anyOtherVerdictExitsWithFourEvenInAFinishedRun() throws IOException {
    Lab lab =
        new Lab(folder)
            .recorded()
            .append(
                "prereg/s.yaml",
                """
                  - {id: wrong, statement: It is low., estimate: accuracy(b), predict: {below: 0.2}}
                  - {id: close, statement: It is high., estimate: accuracy(b), predict: {above: 0.75}}
                  - {id: both, statement: Both hold., all_of: [H1, close]}
                """)
            .frozen();
    lab.on("run", FLAG).fails(4, "wrong is REFUTED", "close is INCONCLUSIVE");
    lab.on("run").passes();
    lab.assay("check", FLAG).fails(4, "wrong is REFUTED");
    Lab.Result again = lab.assay("run", FLAG, "--format", "json").fails(4, "already finished");
    JsonNode json = Json.read(again.out().getBytes(UTF_8), JsonNode.class);
    assertThat(json.at("/runs/0/gate/passed").asText()).isEqualTo("false");
    assertThat(json.at("/runs/0/gate/unsupported"))
        .map(JsonNode::asText)
        .containsExactly("wrong", "close", "both");
    assertThat(json.at("/problems/0/code").asText()).isEqualTo("not-supported");
  }

  @Test
  void aFindingKeepsItsOwnExitCode() {
    new Lab(folder)
        .recorded()
        .delete("data/t.csv")
        .frozen()
        .write(
            "data/t.csv",
            Lab.table("task,arm,correct", 40, i -> "a%d,a,1\nb%d,b,0".formatted(i, i)))
        .on("run", FLAG)
        .fails(1, "[unmatched]", "H1 is UNADJUDICATED");
  }

  @Test
  void whatCouldNeverFailIsRefusedBeforeAnythingRuns() {
    Lab lab = new Lab(folder).write("specs/notes.txt", "");
    lab.assay("run", FLAG).fails(2, "needs a study");
    lab.assay("check", FLAG).fails(2, "needs a study");
    lab.generated();
    lab.on("run", FLAG, "--pilot").fails(2, "Leave out --pilot");
    lab.on("run", FLAG, "--dry-run").fails(2, "Leave out --dry-run");
    lab.assay("run", FLAG).fails(1, "[not-frozen]");
    lab.edit("prereg/s.yaml", "    predict: {above: 0}\n", "").frozen();
    lab.on("run", FLAG).fails(2, "needs a prediction");
    lab.on("check", FLAG).fails(2, "needs a prediction");
    assertThat(lab.list("runs")).isEmpty();
  }
}
