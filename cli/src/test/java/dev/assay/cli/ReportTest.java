package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.stage.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What report.html says, and when. */
class ReportTest {
  private static final String PAGE = "runs/s/report.html";
  @TempDir Path folder;

  /** The page's words, with a bar in place of its tags. */
  private static String words(Lab lab) {
    return lab.read(PAGE).split("<body>", -1)[1].replaceAll("(?:<[^>]*+>)++", "|");
  }

  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList();
  }

  private static List<String> sections(Lab lab) {
    return all("<section id=\"([^\"]*)\"", lab.read(PAGE));
  }

  @Test
  void aRecordedRunShowsItsVerdictItsWeakerStandingAndOnlyWhatApplies() {
    Lab lab = new Lab(folder).recorded().frozen();
    assertThat(lab.on("run").passes().out()).containsPattern("Report: .*report.html");
    assertThat(lab.read("runs/s/SHA256SUMS")).contains("  report.html\n");
    assertThat(sections(lab)).containsExactly("verdicts", "means", "arms", "governance");
    assertThat(words(lab))
        .contains(
            "NOT CONFIRMATORY: retrospective",
            "✓ SUPPORTED",
            "|0.500| [",
            "|a|40|0|0|0.250|b|40|0|0|0.750|")
        .doesNotContain("SIMULATED");
    double bound =
        Double.parseDouble(all("class=\"region\" x=\"([\\d.]+)%", lab.read(PAGE)).get(0));
    assertThat(Double.parseDouble(all("class=\"interval\" x1=\"([\\d.]+)%", lab.read(PAGE)).get(0)))
        .isGreaterThan(bound);
    assertThat(lab.assay("audit", lab.path("runs/s")).passes().out())
        .contains("report.html follows from the run");
  }

  @Test
  void aPilotSaysThatItIsOneAndSimulated() {
    Lab lab = new Lab(folder).generated();
    lab.on("run", "--pilot").passes();
    assertThat(lab.read("runs/s.pilot/report.html"))
        .containsSubsequence(
            "<title>SIMULATED",
            "SIMULATED.",
            "PILOT.",
            "NOT CONFIRMATORY: exploratory",
            "id=\"verdicts\"");
    lab.assay("audit", lab.path("runs/s.pilot")).passes();
  }

  @Test
  void aMonitoredSweepShowsCurvesFiringUtilityAndTheFirstTasksWithTheirResets() {
    Lab lab =
        Watched.lab(
                folder,
                Watched.FALLIBLE,
                "{monitor: clock, recovery: reground, sweep: {monitor.every: [3, 5]}}")
            .append("prereg/s.yaml", "utility: {}\n")
            .frozen()
            .ran();
    assertThat(sections(lab))
        .containsExactly(
            "verdicts",
            "means",
            "arms",
            "accuracy-by-turn",
            "sweeps",
            "utility",
            "governance",
            "transcripts");
    assertThat(words(lab))
        .contains("|b[monitor.every=3]|clock|1|100%|turn 2|100%|", "|↺ reset|", "|answer key|")
        .doesNotContain("NOT CONFIRMATORY");
    assertThat(all("Task \\|registers/([^|]*)", words(lab)))
        .isEqualTo(
            all("\"id\":\"([^\"]*)\"", lab.read("runs/s/1-tasks/tasks-00000.jsonl")).subList(0, 3));
    lab.assay("audit", lab.path("runs/s")).passes();
  }

  @Test
  void turnsAndSignalsAreCountedFromTheTraces() throws IOException {
    Lab lab =
        new Lab(folder)
            .spec(Lab.RECORDED + "signals:\n  early: {kind: clock, at: 1}\n")
            .registers(
                Lab.prereg("help")
                    + "  - {id: H2, statement: It warns., estimate: recall(early on a)}\n")
            .write(
                "data/t.csv",
                Lab.table(
                    "task,arm,turn,correct",
                    20,
                    i -> "t%d,a,1,1\nt%d,a,2,%d\nt%d,b,1,1".formatted(i, i, i < 5 ? 0 : 1, i)))
            .frozen()
            .ran();
    assertThat(Profile.read(LiveStudy.store(lab)).get(0).byTurn())
        .isEqualTo(Map.of(1, new Profile.Ratio(20, 20), 2, new Profile.Ratio(15, 20)));
    assertThat(words(lab))
        .contains("|early|a|1.00 (20/20)|1.00 (5/5)|0.25 (5/20)|1.00 (15/15)|0.40|1.00|");
  }

  @Test
  void aLateAmendmentReplacesThePageAndAFindingComesFirst() {
    Lab lab =
        new Lab(folder).generated().frozen().ran().edit("prereg/s.yaml", "above: 0", "above: -0.5");
    lab.on("amend", "--reason", "A <b>looser</b> bound.").passes();
    lab.append("specs/s.yaml", "documents: [../paper.md]\n")
        .write("paper.md", "It rose by 0.987 [assay:s/H1].\n")
        .on("run")
        .fails(1, "unsupported-claim");
    assertThat(words(lab))
        .containsSubsequence(
            "GOVERNANCE FOUND FAULT",
            "NOT CONFIRMATORY: amended",
            "above -0.5",
            "after outcomes existed",
            "A &lt;b&gt;looser&lt;/b&gt; bound.",
            "unsupported-claim",
            "paper.md:1");
  }

  @Test
  void manyRowsAreCutAndCounted() {
    Lab lab =
        new Lab(folder)
            .spec(Lab.RECORDED)
            .registers(Lab.prereg("help") + "    by: [family]\n")
            .write(
                "data/t.csv",
                Lab.table(
                    "family,task,arm,correct", 350, i -> "f%d,t,a,0\nf%d,t,b,1".formatted(i, i)))
            .frozen()
            .ran();
    assertThat(words(lab))
        .contains("350 |∅ UNADJUDICATED", "50 of 350 rows. All are in hypotheses.csv");
  }
}
