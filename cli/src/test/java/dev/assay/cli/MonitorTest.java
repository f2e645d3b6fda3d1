package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.stage.Incidence;
import dev.assay.execution.arms.Cues;
import dev.assay.probe.Catalog;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class MonitorTest {
  @TempDir Path root;

  private Lab lab(String arms) {
    return Watched.lab(root, Watched.FALLIBLE, arms);
  }

  private List<List<List<String>>> taskRequests(String folder, String arm) throws IOException {
    return Watched.played(Watched.lab(root.resolve(folder), Watched.FALLIBLE, arm), "b")
        .values()
        .stream()
        .map(each -> Watched.requests(each, Call.TASK))
        .toList();
  }

  @Test
  void aPassiveMonitorThatWatchesChangesNoRequestAndAnActiveOneDoes() throws IOException {
    List<List<List<String>>> alone = taskRequests("alone", "{}");
    for (String monitor : List.of("clock", "context", "trace", "quiz", "recompute")) {
      assertThat(taskRequests(monitor, "{monitor: " + monitor + "}")).as(monitor).isEqualTo(alone);
    }
    assertThat(taskRequests("active", "{probe: lag_span, monitor: probe}"))
        .doesNotContainAnyElementsOf(alone);
  }

  @Test
  void aPerfectModelPassesEveryProbeAndSetsOffNoMonitor() throws IOException {
    String arms =
        Stream.concat(
                Catalog.SHIPPED.names().stream()
                    .map(name -> "  %s_: {probe: %s, monitor: probe}".formatted(name, name)),
                Stream.of(
                    "  q: {monitor: quiz}",
                    "  r: {monitor: recompute}",
                    "  t: {monitor: {kind: trace, rules: [family, empty, refusal]}}"))
            .collect(Collectors.joining("\n", "{}\n", ""));
    Lab lab = Watched.lab(root, Watched.PERFECT, arms).frozen().ran();
    assertThat(Incidence.read(LiveStudy.store(lab)))
        .filteredOn(cell -> !Set.of("a", "b").contains(cell.cell().arm()))
        .hasSize(29)
        .allSatisfy(
            cell -> {
              assertThat(cell.checkpoints()).as("%s", cell).isPositive();
              assertThat(cell.firings()).as("%s", cell).isZero();
              assertThat(cell.accuracy()).as("%s", cell).isEqualTo(12);
            });
  }

  @Test
  void aClockResetsOnItsTurnsUpToTheCap() throws IOException {
    Lab lab = lab("{monitor: {kind: clock, every: 3, max_resets: 3}, recovery: reground}");
    assertThat(Watched.played(lab, "b").values())
        .allSatisfy(each -> assertThat(Watched.turns(each, "reset")).containsExactly(3, 6, 9));
    assertThat(lab.on("run").passes().out())
        .containsPattern(
            "b\\[model=m] +0\\.\\d+ +100% +turn 2 +100% +3.00 .* clock, passive-observational");
  }

  @Test
  void aMonitorThatAlwaysFiresIsFlaggedAndRestsBetweenActions() throws IOException {
    Lab lab = lab("{monitor: {kind: trace, at_least: 0, cool_down: 2}}");
    assertThat(lab.on("check").passes().err())
        .contains("specs/s.yaml:10: warning:", "always fires");
    assertThat(Watched.played(lab, "b").values())
        .allSatisfy(
            each -> {
              assertThat(Watched.turns(each, "action")).containsExactly(2, 5, 8, 11, 14);
              assertThat(Watched.turns(each, "reset")).isEmpty();
            });
    assertThat(lab.show(Field.CAVEATS).get(0)).contains("The monitor of b[model=m] always fired");
  }

  @Test
  void aMonitorThatNeverFiresIsFlagged() {
    assertThat(
            lab("{monitor: {kind: context, at_least: 90000}}")
                .frozen()
                .ran()
                .show(Field.CAVEATS)
                .get(0))
        .contains("never fired");
  }

  @Test
  void contextGrowthIsCountedFromTheLastReset() throws IOException {
    for (Transcript each :
        Watched.played(lab("{monitor: {kind: context, at_least: 150}, recovery: reground}"), "b")
            .values()) {
      List<Long> prompts = each.calls().stream().map(call -> call.usage().promptTokens()).toList();
      List<Integer> expected = new ArrayList<>();
      for (int first = 0, i = 0; i < prompts.size() - 1; i++) {
        if (prompts.get(i) - prompts.get(first) >= 150) {
          first = i + 1;
          expected.add(i + 2);
        }
      }
      assertThat(Watched.turns(each, "reset")).isNotEmpty().isEqualTo(expected);
    }
  }

  @Test
  void anOracleResetsOnceBeforeItsReferencesFirstError() throws IOException {
    Lab lab =
        lab("{monitor: {kind: oracle, from: a}, recovery: reground, privileged: It is told when.}");
    SortedMap<String, Transcript> oracle = Watched.played(lab, "b");
    List<String[]> turns =
        lab.read("runs/s/3-scores/turns.csv").lines().map(line -> line.split(",", -1)).toList();
    int correct = List.of(turns.get(0)).indexOf("correct");
    oracle.forEach(
        (task, each) ->
            assertThat(Watched.turns(each, "reset"))
                .isEqualTo(
                    turns.stream()
                        .filter(
                            row ->
                                task.endsWith(row[2])
                                    && row[3].equals("a")
                                    && row[correct].equals("0"))
                        .limit(1)
                        .map(row -> Math.max(2, Integer.parseInt(row[5])))
                        .toList()));
    assertThat(Watched.incidence(lab, "b").late())
        .isBetween(1L, Watched.incidence(lab, "b").reset() - 1);
    assertThat(lab.show(Field.CAVEATS).get(0)).contains("privileged");
  }

  @Test
  void randomResetsMatchAnotherArmsCountOnEachTask() throws IOException {
    Lab lab =
        lab(
            "{monitor: {kind: random, match: t}, recovery: reground}\n"
                + "  t: {monitor: trace, recovery: reground}");
    SortedMap<String, Transcript> random = Watched.played(lab, "b");
    SortedMap<String, Transcript> trace = Watched.stored(lab, "t");
    random.forEach(
        (task, each) ->
            assertThat(Watched.turns(each, "reset"))
                .hasSameSizeAs(Watched.turns(trace.get(task), "reset")));
    assertThat(random.keySet())
        .anyMatch(
            task ->
                !Watched.turns(random.get(task), "reset")
                    .equals(Watched.turns(trace.get(task), "reset")));
  }

  @Test
  void aThresholdIsCalibratedOnPilotTasksAlone() throws IOException {
    Lab lab = lab("{monitor: {kind: context, at_least: {top: 0.3}}, recovery: reground}");
    Collection<Transcript> real = Watched.played(lab, "b").values();
    double[] peaks =
        Quiz.stored(lab).stream()
            .filter(each -> each.task().contains("pilot"))
            .mapToDouble(each -> each.transcript().values("monitor_score").max().orElseThrow())
            .sorted()
            .toArray();
    assertThat(peaks).hasSize(10);
    assertThat(Cues.thresholds(LiveStudy.store(lab)))
        .singleElement()
        .extracting(Cues.Threshold::value)
        .isEqualTo(peaks[7]);
    assertThat(real)
        .allSatisfy(
            each ->
                assertThat(each.values("monitor_fired").sum())
                    .isEqualTo(
                        each.values("monitor_score").filter(score -> score >= peaks[7]).count()));
    assertThat(lab.read("runs/s/3-scores/calls.jsonl")).contains("\"calibration\"");
    lab.on("run", "--pilot").passes();
  }

  @Test
  void aJudgeIsChargedToTheArmAndAnUnreadableReplyIsNoReading() throws IOException {
    Lab lab =
        lab("{monitor: {kind: judge, judge: j, window: 2}, recovery: replay, probe: {routing:"
                + " model, judge: j}}")
            .append("specs/s.yaml", "judges: {j: {provider: listening, log: '" + root + "'}}\n");
    ListeningProvider.script(
        root,
        request -> {
          String asked = request.messages().get(0).content();
          return new Reply(
              asked.contains("GENRE")
                  ? "**Genre:** update"
                  : asked.contains("Turn 4\\n")
                      ? "```json\n{\"risk\": 0.9}\n```"
                      : asked.contains("Turn 9\\n") ? "Hard to say." : "{\"risk\": 0.1}",
              new Usage(1000, 1));
        });
    assertThat(Watched.played(lab, "b").values())
        .allSatisfy(
            each -> {
              assertThat(Watched.turns(each, "monitor_fired")).containsExactly(4, 5);
              assertThat(Watched.turns(each, "reset")).containsExactly(5);
              assertThat(each.values("monitor_score").toArray()[8]).isNaN();
              assertThat(Watched.requests(each, Call.TASK).get(0).get(0)).contains("CHECKSUM");
            });
    assertThat(
            lab.read("runs/s/3-scores/turns.csv")
                .lines()
                .filter(line -> line.contains(",b,"))
                .map(line -> Integer.parseInt(line.split(",")[14])))
        .isNotEmpty()
        .allMatch(tokens -> tokens > 1001);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{routing: labelled}|CHECKSUM",
        "{routing: anti-routed}|BACK-3",
        "{routing: label, label: family, designs: {registers: staircase}}|EVENS"
      })
  void routingChoosesTheProbe(String probe, String label) throws IOException {
    assertThat(Watched.played(lab("{probe: " + probe + "}"), "b").values())
        .allSatisfy(each -> assertThat(each.messages().get(0).content()).contains(label));
  }

  @Test
  void checkWarnsOfAProbeThatCanBeCopied() {
    assertThat(lab("{probe: static_trailer}").on("check").passes().err())
        .contains("warning:", "copied from the previous reply");
    assertThat(lab("{probe: lag_span}").on("check").passes().err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{monitor: {kind: oracle, from: a}}|1|[leakage]",
        "{monitor: {kind: random, match: b}}|2|no third wave",
        "{monitor: {kind: random, match: x}}|2|unknown arm",
        "{monitor: random}|2|either 'count' or 'match'",
        "{monitor: oracle}|2|'from' is missing",
        "{monitor: clok}|2|Did you mean 'clock'",
        "{monitor: probe}|2|it has none",
        "{recovery: compact}|2|nothing triggers",
        "{probe: lag_spam}|2|Did you mean 'lag_span'",
        "{probe: {routing: model}}|2|cannot choose",
        "{probe: {routing: label, label: difficulty, designs: {easy: copy}}}|2|gives no probe"
      })
  void whatCannotWorkIsRefusedBeforeTheFreeze(String arm, int exit, String phrase) {
    lab(arm).on("freeze").fails(exit, phrase);
  }
}
