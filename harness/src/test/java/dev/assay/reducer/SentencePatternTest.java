package dev.assay.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.reducer.spi.Passage;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SentencePatternTest {
  private static final SentencePattern<String> DELETE = sentence("Delete ");
  private static final SentencePattern<String> SET = sentence("Set ");

  private static SentencePattern<String> sentence(String opening) {
    return SentencePattern.of(opening + SentencePattern.NAME + "\\.", match -> match.group(1));
  }

  private static List<MatchResult> searched(String openings, String message) {
    return Pattern.compile("(?:" + openings + ") ([a-z]++_[a-z]++(?:_\\d++)?)\\.")
        .matcher(message)
        .results()
        .toList();
  }

  @Provide
  Arbitrary<String> messages() {
    return Arbitraries.of(
            "Delete ", "Set ", "Set", "red_fox", "Set a_b.", "Delete a_b_12.", "_", "2", ".", "\n")
        .list()
        .ofMaxSize(14)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 500)
  void findsWhatAPlainSearchFinds(@ForAll("messages") String message) {
    assertThat(SentencePattern.findAll(List.of(SET, DELETE), message))
        .isEqualTo(
            searched("Delete|Set", message).stream()
                .map(match -> new Passage<>(match.group(1), match.start(), match.end()))
                .toList());
    List<String> set = searched("Set", message).stream().map(match -> match.group(1)).toList();
    assertThat(SET.meanings(message)).isEqualTo(set);
    assertThat(SET.isIn(message)).isEqualTo(!set.isEmpty());
  }
}
