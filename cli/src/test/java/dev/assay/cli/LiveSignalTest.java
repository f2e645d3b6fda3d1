package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveSignalTest {
  private static final String SIGNALS =
      """
      signals:
        unsure: {kind: phrases, patterns: [do not know]}
        long: {kind: column, column: context_tokens, at_least: 600}
        either: {kind: any, of: [unsure, long]}
      """;

  @TempDir Path root;

  private Lab lab(String arm) {
    return Watched.lab(root, Watched.FALLIBLE, arm).append("specs/s.yaml", SIGNALS);
  }

  @Test
  void aSignalFiresLiveWhereItsReplayDoes() {
    Lab lab =
        lab("{monitor: {kind: signal, signal: either}}")
            .edit(
                "specs/s.yaml",
                "signals:",
                "signals:\n  live: {kind: column, column: monitor_fired}")
            .append(
                "prereg/s.yaml",
                Stream.of("lead(either on b)", "lead(live on b)", "fire_rate(unsure on b)")
                    .map(
                        estimate ->
                            "  - {id: %s, statement: S., estimate: %s}\n"
                                .formatted(estimate.replaceAll("\\W", ""), estimate))
                    .collect(Collectors.joining()));
    LiveStudy.assertAudited(
        lab.edit("prereg/s.yaml", "resamples: 1000", "resamples: 1000, min_tasks: 2")
            .frozen()
            .ran());
    List<String> values =
        lab.rows("runs/s/4-bootstrap/hypotheses.csv").stream()
            .map(row -> row.get(Field.VALUE))
            .toList();
    assertThat(values.get(1)).isNotEmpty().isEqualTo(values.get(2));
    assertThat(Double.parseDouble(values.get(3))).isPositive();
  }

  @Test
  void aSignalTriggersRecovery() throws IOException {
    Collection<Transcript> played =
        Watched.played(
                lab(
                    "{monitor: {kind: signal, signal: unsure, cool_down: 0, max_resets: 99},"
                        + " recovery: reground}"),
                "b")
            .values();
    assertThat(played)
        .anyMatch(each -> !Watched.turns(each, "reset").isEmpty())
        .allSatisfy(
            each ->
                assertThat(Watched.turns(each, "reset"))
                    .isEqualTo(
                        IntStream.range(1, 14)
                            .filter(turn -> each.answer(turn).contains("do not know"))
                            .mapToObj(turn -> turn + 1)
                            .toList()));
  }

  @Test
  void editingTheSignalOfALiveArmRunsItAgainAndAmendsItsRows() throws IOException {
    Lab lab =
        lab("{monitor: {kind: signal, signal: either}, recovery: replay}")
            .edit(
                "specs/s.yaml",
                Watched.FALLIBLE,
                "provider: listening, reply: Hm., log: '" + root + "'")
            .frozen()
            .ran();
    ListeningProvider.drain(root);
    lab.edit("specs/s.yaml", "do not know", "Hm")
        .on("amend", "--reason", "Another phrase.")
        .passes();
    assertThat(lab.ran().show(Field.STANDING)).containsExactly("amended");
    assertThat(ListeningProvider.drain(root)).hasSize(12 * 14);
  }

  @Test
  void aSignalThatCannotBeReadLiveIsRefused() {
    lab("{monitor: {kind: signal, signal: either}, recovery: reground}")
        .edit("specs/s.yaml", "know]", "know], last_turn: true")
        .on("check")
        .fails(2, "too late to act");
    lab("{monitor: {kind: signal, signal: unsur}}").on("check").fails(2, "Did you mean 'unsure'");
    lab("{monitor: {kind: signal, signal: either}}")
        .edit("specs/s.yaml", "context_tokens", "tokens")
        .on("check")
        .fails(2, "context_tokens");
    lab("{}")
        .edit("specs/s.yaml", "do not know", "'(a'")
        .on("check")
        .fails(2, "not an RE2 pattern");
  }
}
