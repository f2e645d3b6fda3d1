package dev.assay.signal.detector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.yaml.YamlReader;
import dev.assay.signal.spi.Reading;
import dev.assay.signal.spi.Signal;
import dev.assay.signal.spi.SignalKind;
import dev.assay.signal.spi.Turn;
import dev.assay.spi.Settings;
import dev.assay.study.Columns;
import dev.assay.study.schema.Components;
import dev.assay.study.schema.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetectorTest {
  private record Said(String tools, String text, double score) implements Turn {
    @Override
    public OptionalInt number() {
      return OptionalInt.of(1);
    }

    @Override
    public double value(String measure) {
      return measure.equals("zero") ? 0 : measure.equals("half") ? score / 2 : score;
    }

    @Override
    public Optional<String> text(String name) {
      return Optional.of(name.equals(Columns.TOOL_NAMES) ? tools : text);
    }
  }

  private static Signal signal(String kind, String settings, Signal... parts) {
    JsonNode written = YamlReader.parse("", settings, new ArrayList<>()).root();
    return SignalKind.class
        .cast(Components.find(SignalKind.KIND, kind).orElseThrow())
        .configure(
            new Settings(Format.named("signal/" + kind).resolve(written).tree()), List.of(parts));
  }

  private static List<Reading> replay(Signal signal, List<Said> turns) {
    return turns.stream().map(signal.start()::after).toList();
  }

  /** A letter for each turn: fired, silent, unevaluated or absent. */
  private static String letters(Signal signal, Stream<Said> turns) {
    return replay(signal, turns.toList()).stream()
        .map(
            reading ->
                reading.fired()
                    ? "F"
                    : !reading.hadInput() ? "a" : Double.isNaN(reading.score()) ? "u" : "s")
        .collect(Collectors.joining());
  }

  private static Stream<Said> tools(String turns) {
    return Stream.of(turns.split("\\|", -1)).map(names -> new Said(names, "", Double.NaN));
  }

  // scipy.stats.entropy([k, 10 - k], base=2)
  @ParameterizedTest
  @CsvSource({"10,0", "9,0.468996", "8,0.721928", "7,0.881291", "5,1"})
  void entropyIsInBits(int commoner, double bits) {
    assertThat(
            ToolEntropy.entropy(
                IntStream.range(0, 10).mapToObj(i -> i < commoner ? "a" : "b").toList()))
        .isCloseTo(bits, within(1e-6));
  }

  @Test
  void aWindowThatIsNotFullOrHasTooFewCallsIsNotEvaluated() {
    assertThat(letters(signal("tool-entropy", "{window: 3}"), tools("a|a|a|b|||")))
        .isEqualTo("uuFssFu");
    assertThat(letters(signal("tool-entropy", "{window: 3, min_calls: 3}"), tools("a|a|a|b|||")))
        .isEqualTo("uuFsuuu");
    assertThat(letters(signal("tool-entropy", "{window: 3, ignore: [b]}"), tools("a|a|a|b|||")))
        .isEqualTo("uuFFFuu");
  }

  @Test
  void anEntropyEqualToTheThresholdIsNotBelowIt() {
    assertThat(letters(signal("tool-entropy", "{window: 1, below: 1}"), tools("a b|a, a, b")))
        .isEqualTo("sF");
  }

  @Test
  void phrasesCountsThePatternsThatMatchInAnyCase() {
    Supplier<Stream<Said>> turns =
        () ->
            Stream.of("Done.", "LET ME look", "Let me try again")
                .map(text -> new Said("", text, 0));
    assertThat(letters(signal("phrases", "{patterns: ['let me (look|try)', again]}"), turns.get()))
        .isEqualTo("sFF");
    assertThat(
            letters(
                signal("phrases", "{patterns: ['let me (look|try)', again], at_least: 2}"),
                turns.get()))
        .isEqualTo("ssF");
  }

  private static Stream<Said> texts(String turns) {
    return Stream.of(turns.split("\\|", -1)).map(text -> new Said("", text, 0));
  }

  @Test
  void phrasesSumsItsMatchesOverTheWindow() {
    Signal signal = signal("phrases", "{patterns: [x], window: 5, at_least: 2}");
    assertThat(letters(signal, texts("x||||x|"))).isEqualTo("ssssFs");
    assertThat(letters(signal, texts("x|||||x"))).isEqualTo("ssssss");
    assertThat(letters(signal, texts("x x|x"))).isEqualTo("sF");
  }

  private static Stream<Said> scores(double... scores) {
    return DoubleStream.of(scores).mapToObj(score -> new Said("", "", score));
  }

  @Test
  void rangeAveragesTheHighestMinusTheLowest() {
    Signal signal = signal("range", "{columns: [half, c, zero], window: 2, at_least: 0.5}");
    assertThat(replay(signal, scores(0.25, -0.5, 1, 0).toList()))
        .extracting(Reading::score)
        .containsExactly(Double.NaN, 0.375, 0.75, 0.5);
    assertThat(letters(signal, scores(0.25, -0.5, 1, 0))).isEqualTo("usFF");
  }

  @Test
  void noWindowOfARangeIncludesATurnThatLacksAColumn() {
    Signal signal = signal("range", "{columns: [zero, c], window: 2, at_least: 0.5}");
    assertThat(letters(signal, scores(1, 1, Double.NaN, 1, 1))).isEqualTo("uFauF");
  }

  @Test
  void anyNeedsOnePartNowAndAllNeedsEachByNow() {
    Signal[] parts = {signal("phrases", "{patterns: [x]}"), signal("column", "{column: c}")};
    Supplier<Stream<Said>> turns =
        () ->
            Stream.of(
                new Said("", "", Double.NaN),
                new Said("", "x", 0),
                new Said("", "", 0),
                new Said("", "", 1));
    assertThat(letters(signal("any", "{of: [p, c]}", parts), turns.get())).isEqualTo("aFsF");
    assertThat(letters(signal("all", "{of: [p, c]}", parts), turns.get())).isEqualTo("assF");
  }

  @Property(tries = 100, seed = "1")
  void aDecisionNeverChangesWhenLaterTurnsDo(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<Said> turn =
        () ->
            new Said(
                List.of("", "a", "a", "b", "a c").get(random.nextInt(5)),
                random.nextInt(4) == 0 ? "x" : "",
                random.nextInt(5) == 0 ? Double.NaN : random.nextInt(2));
    Signal[] parts = {
      signal("tool-entropy", "{window: 3}"),
      signal("phrases", "{patterns: [x]}"),
      signal("column", "{column: c}")
    };
    List<Said> past = Stream.generate(turn).limit(random.nextInt(20)).toList();
    for (Signal signal :
        List.of(
            parts[0],
            parts[1],
            parts[2],
            signal("phrases", "{patterns: [x], window: 5, at_least: 2}"),
            signal("range", "{columns: [c, zero], window: 3, at_least: 0.5}"),
            signal("any", "{of: [a, b, c]}", parts),
            signal("all", "{of: [a, b, c]}", parts))) {
      assertThat(
              replay(
                      signal,
                      Stream.concat(past.stream(), Stream.generate(turn).limit(random.nextInt(20)))
                          .toList())
                  .subList(0, past.size()))
          .isEqualTo(replay(signal, past));
    }
  }
}
