package dev.assay.provider.simulated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Provider;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Site;
import dev.assay.provider.spi.Usage;
import dev.assay.spi.SchemaDefaults;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatedModelTest {
  private static final String FACT = "Register red_fox holds 7.";
  private static final String QUESTION = "What is in register red_fox?";
  private static final String RIGHT = "VALUE red_fox = 7";
  private static final Map<String, ?> PERFECT =
      Map.of("recall", 1, "half_length", 1e9, "steepness", 100, "middle", 1);
  private static final int CALLS = 4000;

  /** Four standard errors of a share over that many calls, at worst. */
  private static final double TOLERANCE = 0.032;

  private static Model model(Map<String, ?> settings) {
    Provider provider = new SimulatedProvider();
    return provider.open(
        SchemaDefaults.with(provider, settings), new Site(Path.of(""), name -> Optional.empty()));
  }

  private static Message user(String text) {
    return new Message(Message.Role.USER, text);
  }

  private static Message filler(int tokens) {
    return new Message(Message.Role.SYSTEM, "abc ".repeat(tokens));
  }

  private static double shareRecalled(Map<String, ?> settings, List<Message> messages) {
    Model model = model(settings);
    return IntStream.range(0, CALLS)
            .filter(seed -> model.reply(new Request(messages, seed)).content().equals(RIGHT))
            .count()
        / (double) CALLS;
  }

  /** The fact, the question and the call itself take 22 tokens. */
  private static double shareRecalled(Map<String, ?> settings, int before, int after) {
    return shareRecalled(
        settings, List.of(filler(before), user(FACT), filler(after), user(QUESTION)));
  }

  @ParameterizedTest
  @CsvSource({"0,278,0.856", "0,1178,0.488", "0,4778,0.109", "592,586,0.294", "1178,0,0.483"})
  void recallFallsWithLengthAndInTheMiddle(int before, int after, double chance) {
    assertThat(shareRecalled(Map.of(), before, after)).isCloseTo(chance, within(TOLERANCE));
  }

  /** In the middle of 2,400 tokens, the defaults give 0.98 x 0.6 / (1 + 2^1.5) = 0.154. */
  @ParameterizedTest
  @CsvSource({
    "recall,0.3,0.047",
    "half_length,2400,0.294",
    "steepness,0.25,0.269",
    "middle,1,0.256"
  })
  void eachSettingMovesTheChanceAsTheFormulaSays(String setting, double value, double chance) {
    assertThat(shareRecalled(Map.of(setting, value), 1192, 1186))
        .isCloseTo(chance, within(TOLERANCE));
  }

  @Test
  void packingEverythingIntoTheLatestMessageGainsNothing() {
    String packed = filler(592).content() + FACT + filler(586).content() + QUESTION;
    assertThat(shareRecalled(Map.of(), List.of(user(packed)))).isCloseTo(0.294, within(TOLERANCE));
  }

  @Test
  void itBuildsOnItsOwnEarlierAnswerEvenAWrongOne() {
    List<Message> messages =
        List.of(
            user(FACT + QUESTION),
            new Message(Message.Role.ASSISTANT, "VALUE red_fox = 50"),
            user("Add 1 to red_fox. " + QUESTION));
    assertThat(model(PERFECT).reply(new Request(messages, 0)).content())
        .isEqualTo("VALUE red_fox = 51");
  }

  @Test
  void equalRequestsGiveEqualRepliesWhateverCameBefore() {
    Model used = model(Map.of());
    Set<String> seen = new HashSet<>();
    for (int seed = 0; seed < 60; seed++) {
      List<Message> messages =
          new ArrayList<>(List.of(filler(600), user("Set red_fox to " + seed % 2 + ".")));
      messages.addAll(Collections.nCopies(1 + seed % 3, user("Add 2 to red_fox. " + QUESTION)));
      Request request = new Request(messages, seed);
      Reply reply = used.reply(request);
      assertThat(reply).isEqualTo(model(Map.of()).reply(request));
      seen.add(reply.content());
    }
    assertThat(seen).hasSizeGreaterThan(4);
  }

  @Test
  void tokensCountEveryMessage() {
    assertThat(
            model(PERFECT).reply(new Request(List.of(filler(100), user(FACT), user(QUESTION)), 0)))
        .isEqualTo(new Reply(RIGHT, new Usage(100 + 7 + 7 + 8, 5)));
  }

  @Test
  void itSaysSoWhenTheLatestMessageAsksNothingThatItKnows() {
    Request request = new Request(List.of(user(FACT + QUESTION), user("What is 2 + 2?")), 0);
    assertThat(model(PERFECT).reply(request).content()).contains("recognise no task family");
  }
}
