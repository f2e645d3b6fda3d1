package dev.assay.governance.citation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.governance.prose.WriteUp;
import dev.assay.problem.Code;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CitingDocumentTest {
  private static final Results RESULTS = Studies.withStanding("confirmatory");

  @Test
  void aFindingGivesTheSentencesLineAndTheRowsFigures() {
    assertThat(Studies.problems("# Title\n\nAccuracy rose\nby 0.07 <up>."))
        .singleElement()
        .asString()
        .startsWith("a.md:3: error [unsupported-claim]: '0.07' is not the estimate")
        .contains("s/up is SUPPORTED, with 0.0612 [0.0304, 0.0921] against above 0");
  }

  @Test
  void onlyTheChosenStudiesAreCheckedAndCounted() {
    WriteUp writeUp = WriteUp.parse("a.md", "It rose by 0.06 [assay:s/up] and 0.5 [assay:t/H1].");
    assertThat(Citations.check(writeUp, RESULTS, "s"::equals))
        .extracting(Citations.Checked::citations, Citations.Checked::problems)
        .containsExactly(1, List.of());
    assertThat(Citations.check(writeUp, RESULTS, study -> true).citations()).isEqualTo(2);
    assertThat(Citations.check(writeUp, RESULTS, study -> true).problems()).hasSize(1);
    assertThat(Citations.check(WriteUp.parse("a.md", "None."), RESULTS, study -> true).citations())
        .isZero();
  }

  @Test
  void latexFiguresAreCheckedThroughMacros() {
    String paper =
        "\\n"
            + "ewcommand{\\loss}{%s}\n"
            + "It moved by $\\loss$ (95\\%% CI $-0.09$ to $-0.03$)~[assay:s/down].";
    assertThat(
            Citations.check(
                    WriteUp.parse("a.tex", paper.formatted("-0.06")), RESULTS, study -> true)
                .problems())
        .isEmpty();
    assertThat(
            Citations.check(
                    WriteUp.parse("a.tex", paper.formatted("-0.08")), RESULTS, study -> true)
                .problems())
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "<!-- It's one well-known model, on 40 tasks. -->",
        "```\nIt's one well-known model, on 40 tasks.\n```",
        "It's one well-known model, on 400 tasks."
      })
  void aMissingCaveatIsReportedOnce(String rest) {
    assertThat(Studies.problems("It rose <noted>.\nIt rose <noted>.\n\n" + rest))
        .singleElement()
        .asString()
        .startsWith("a.md:1: error [missing-caveat]")
        .endsWith("It's one well-known model, on 40 tasks.");
  }

  @Test
  void aCaveatMayBeRestyled() {
    assertThat(
            Studies.problems(
                "It rose <noted>.\n\n> Note: it’s ONE well-\n> known *model*, on 40 tasks!"))
        .isEmpty();
  }

  @Test
  void anEndlessCitingSentenceIsNotPassed() {
    assertThat(Studies.problems("word ".repeat(1000) + "<up>."))
        .singleElement()
        .asString()
        .contains("at most 4000 characters");
  }

  @Provide
  Arbitrary<String> words() {
    String pieces =
        "<up>¦<open>¦<void>¦<short>¦<cost>¦<by>¦0.06¦-¦−¦1e-99¦1,200¦%¦ ¦ ¦ to ¦[¦]¦(¦)¦, ¦;¦|¦p < "
            + "¦ by ¦ fell ¦ not ¦ tasks¦ but ¦±¦six points¦?¦. ¦ refuted ¦ more than ¦0";
    return Arbitraries.of(pieces.split("¦")).list().ofMaxSize(20).map(all -> String.join("", all));
  }

  @Property(seed = "1", tries = 2000)
  void anySentenceGivesOnlyFindingsOnItsLine(@ForAll("words") String text) {
    assertThat(Studies.problems(text))
        .allMatch(problem -> problem.line() == 1 && problem.code() == Code.UNSUPPORTED_CLAIM);
  }
}
