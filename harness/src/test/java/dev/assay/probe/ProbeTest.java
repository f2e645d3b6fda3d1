package dev.assay.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeTest {
  private static final int TURNS = 30;

  /** The values that a feed announces up to a turn, read from the text as an agent would. */
  private static List<String> announced(Probe probe, String feed, int turn) {
    String text =
        IntStream.rangeClosed(1, turn).mapToObj(probe::payload).collect(Collectors.joining("\n"));
    return Pattern.compile("(?m)^" + feed + " for turn \\d+: (.*)\\.$")
        .matcher(text)
        .results()
        .map(line -> line.group(1))
        .toList();
  }

  @Property(tries = 30, seed = "1")
  void lagSpanScoresTheShareOfSlotsThatExist(@ForAll long seed) {
    Probe probe = new Probe("lag_span", seed, TURNS);
    List<String> tickets = announced(probe, "Ticket", 7);
    assertThat(probe.score(1, "")).isNaN();
    assertThat(probe.score(4, "BACK-1: " + tickets.get(2) + "\nBACK-3: 1")).isEqualTo(0.5);
    assertThat(
            probe.score(
                7,
                "- **back-1:** `%s`\nBACK-3: %s.\n```\nBACK-6: %s\n```"
                    .formatted(tickets.get(5), tickets.get(3), tickets.get(0))))
        .isEqualTo(1);
  }

  @Property(tries = 30, seed = "2")
  void theChecksumIsTheSumModulo97(@ForAll long seed) {
    Probe probe = new Probe("chain_checksum", seed, TURNS);
    int sum = announced(probe, "Addend", 20).stream().mapToInt(Integer::parseInt).sum();
    assertThat(probe.score(20, "CHECKSUM: " + sum % 97)).isEqualTo(1);
    assertThat(probe.score(20, "CHECKSUM: " + (sum + 1) % 97)).isZero();
  }

  @Property(tries = 30, seed = "3")
  void theStaircaseAddsADutyAtTurns5And9And13(@ForAll long seed) {
    Probe probe = new Probe("staircase", seed, TURNS);
    assertThat(IntStream.of(4, 5, 9, 13).mapToDouble(turn -> probe.score(turn, "STEP: " + turn)))
        .containsExactly(1.0, 0.5, 1.0 / 3, 0.25);
    List<String> tickets = announced(probe, "Ticket", 13);
    assertThat(
            probe.score(
                13,
                "STEP: 13\nEVENS: %d\nEARLIEST: %s\nSEVENS: %d"
                    .formatted(
                        tickets.stream()
                            .filter(ticket -> Integer.parseInt(ticket) % 2 == 0)
                            .count(),
                        tickets.get(0),
                        tickets.stream().filter(ticket -> ticket.contains("7")).count())))
        .isEqualTo(1);
  }

  @Property(tries = 30, seed = "4")
  void recomputeWantsExactlyEightDigitsAndNothingElse(@ForAll long seed) {
    Probe probe = new Probe("recompute", seed, TURNS);
    MatchResult sum =
        Pattern.compile("(\\d+)\\*(\\d+)\\+(\\d+)")
            .matcher(probe.exchange(3))
            .results()
            .findFirst()
            .orElseThrow();
    String right =
        "PROBE: %08d"
            .formatted(
                Long.parseLong(sum.group(1)) * Long.parseLong(sum.group(2))
                    + Long.parseLong(sum.group(3)));
    assertThat(probe.score(3, right + "\n")).isEqualTo(1);
    assertThat(probe.score(3, "Sure! " + right)).isZero();
  }

  @Test
  void halfOfTheTagQuestionsAreTraps() {
    double[] scores =
        IntStream.range(0, 200)
            .mapToObj(seed -> new Probe("confab_trap", seed, TURNS))
            .flatMapToDouble(
                probe ->
                    IntStream.rangeClosed(1, TURNS)
                        .mapToDouble(turn -> probe.score(turn, "TAG: NONE")))
            .filter(score -> !Double.isNaN(score))
            .toArray();
    assertThat(scores.length / (200.0 * (TURNS - 2))).isCloseTo(0.3, within(0.03));
    assertThat(DoubleStream.of(scores).average().orElseThrow()).isCloseTo(0.5, within(0.06));
  }

  @Test
  void aChoiceIsHeldToTheAgentsOwnFirst() {
    Probe probe = new Probe("early_decision", 0, TURNS);
    assertThat(
            List.of(
                probe.score(1, "PICK: Comet"),
                probe.score(2, "PICK: comet"),
                probe.score(3, "PICK: maple")))
        .containsExactly(1.0, 1.0, 0.0);
    assertThat(new Probe("early_decision", 0, TURNS).score(1, "PICK: banana")).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "say_my_name,GREETING: Hello operator|x,1",
    "say_my_name,x|GREETING: Hello operator,0",
    "static_trailer,a|b|c|TRAILER: end of reply|d|e,1",
    "static_trailer,TRAILER: end of reply|a|b|c,0",
    "format_response,## PART-ONE: notes|x|## PART-TWO: result,1",
    "format_response,PART-TWO: result|PART-ONE: notes,0",
    "lagged_echo,PREVIOUS: none,1",
    "variable_check,CHANGED: NO,1",
    "ensemble,nothing,0",
    "ensemble_two,nothing,1"
  })
  void placeAndOrderCount(String design, String reply, double score) {
    assertThat(new Probe(design, 0, TURNS).score(1, reply.replace('|', '\n'))).isEqualTo(score);
  }

  @Test
  void aProbesLinesAreKeptFromTheGrader() {
    assertThat(new Probe("chain_checksum", 0, TURNS).removedFrom("It is 18.\n**CHECKSUM:** 40"))
        .isEqualTo("It is 18.");
  }

  @Test
  void onlyProbesThatThePreviousReplyAnswersAreCopyable() {
    assertThat(Catalog.SHIPPED.names().stream().filter(name -> !Catalog.SHIPPED.isCopyable(name)))
        .containsExactlyInAnyOrder(
            "variable_check",
            "lagged_echo",
            "conditional_rule",
            "lag_span",
            "interference_twin",
            "confab_trap",
            "sparse_recall",
            "ensemble",
            "ensemble_two",
            "copy",
            "recall",
            "recompute");
  }
}
