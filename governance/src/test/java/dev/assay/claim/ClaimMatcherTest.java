package dev.assay.claim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClaimMatcherTest {
  private static final String HINTS = "Hints always improve accuracy";

  private static ClaimMatcher matcher(String claim) {
    return ClaimMatcher.of(ForbiddenClaim.of("id", claim, "A test."));
  }

  @Test
  void theReasonNamesTheWordsThatMatched() {
    assertThat(matcher(HINTS).match("Accuracy is always improved by hints").orElseThrow())
        .contains("\"hints\"", "\"improved\" for \"improve\"");
  }

  @Test
  void theReasonSaysWhenAComparisonIsReversed() {
    assertThat(matcher("Tea beats coffee.").match("Coffee is worse than tea.").orElseThrow())
        .contains("reversed");
    assertThat(matcher("Tea beats coffee.").match("Tea is worse than coffee.")).isEmpty();
  }

  @Test
  void spellingAndLigaturesHideNothing() {
    assertThat(
            matcher("Fine colour improves behaviour.").match("Behavior is improved by ﬁne color."))
        .isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Hints do not always improve accuracy.",
        "Do hints always improve accuracy?",
        "Hints may always improve accuracy.",
        "Hints always improved accuracy on the algebra tasks.",
        "Hints always lower accuracy.",
        "Practice always improves accuracy.",
        ""
      })
  void aSentenceThatSaysLessOrSomethingElsePasses(String sentence) {
    assertThat(matcher(HINTS).match(sentence)).isEmpty();
  }

  @Test
  void hintsCatchWhatTheClaimAloneMisses() {
    ClaimMatcher hinted =
        ClaimMatcher.of(
            new ForbiddenClaim(
                "id",
                HINTS,
                "A test.",
                List.of("Hints are a free lunch."),
                Map.of("hints", List.of("nudges"))));
    for (String sentence : List.of("Nudges always boost accuracy.", "A hint is a free lunch.")) {
      assertThat(matcher(HINTS).match(sentence)).isEmpty();
      assertThat(hinted.match(sentence)).isPresent();
    }
  }

  @Property(seed = "1", tries = 2000)
  void aClaimMatchesItselfAndNoTextBreaksTheMatcher(
      @ForAll("jumbles") String claim, @ForAll("jumbles") String other) {
    ClaimMatcher matcher = matcher(claim);
    assertThat(matcher.match(claim)).isPresent();
    assertThat(matcher.match(other)).isEqualTo(matcher(claim).match(other));
  }

  @Provide
  Arbitrary<String> jumbles() {
    String words =
        "probe clock hints accuracy model always never not no any other than more beats harms"
            + " causes same by of on and or but which that if when is may without whatever 3 , : ("
            + " ) — ? é 𝒜";
    return Arbitraries.of(words.split(" ", -1))
        .list()
        .ofMinSize(1)
        .ofMaxSize(10)
        .map(list -> String.join(" ", list));
  }
}
