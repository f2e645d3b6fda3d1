package dev.assay.governance.citation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.governance.prose.WriteUp;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.study.Caveat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CitationsTest {
  private static final List<Line> ROWS =
      HypothesesCsv.parse(
          """
          hypothesis,stratum,verdict,standing,value,ci_low,ci_high,ci_level,p,sign,n_tasks,n_effective,n_missing,matching,statement,predict
          up,,SUPPORTED,confirmatory,0.059342,0.028413,0.091157,0.950000,0.000400,positive,100,100,2,paired,A timely reset raises accuracy.,above 0
          big,,REFUTED,confirmatory,0.059342,0.028413,0.091157,0.950000,0.000200,positive,100,100,0,paired,The gain exceeds fifteen points.,above 0.15
          open,,INCONCLUSIVE,confirmatory,-0.031816,-0.075410,0.011842,0.950000,0.150000,unclear,100,100,0,paired,A probe lowers the value of timing.,below 0
          cheap,,SUPPORTED,exploratory,-0.430890,-0.455480,-0.402155,0.993750,0.000200,negative,90,90,0,paired,It needs fewer tokens.,below -0.333
          void,,UNADJUDICATED,confirmatory,,,,,,,4,4,0,paired,Alerts save time.,below 0
          by,family=a;model=m,SUPPORTED,confirmatory,1250.400000,1100.000000,1400.000000,0.950000,0.001000,positive,30,30,0,paired,Replay adds tokens.,above 0
          by,family=b;model=m,INCONCLUSIVE,confirmatory,10.000000,-20.000000,40.000000,0.950000,0.500000,unclear,30,30,0,paired,Replay adds tokens.,above 0
          """);

  private static Citations.Checked check(String file, String text, Caveat... caveats) {
    return Citations.check(
        WriteUp.parse(file, text),
        name ->
            Optional.of(new CitedStudy(ROWS, List.of(caveats), List.of()))
                .filter(study -> name.equals("s")),
        name -> true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "up|Accuracy rose by 0.059|Accuracy rose by 0.060",
        "up|Accuracy rose by 0.06|Accuracy fell by 0.06",
        "up|It gained 5.9 points|It gained 6.9 points",
        "up|It gained 6%|It gained 9%",
        "up|The gain is +0.059 (95% CI 0.028 to 0.091)|The gain is +0.059 (99% CI 0.028 to 0.091)",
        "up|The gain is 0.059 [0.028, 0.091]|The gain is 0.059 [0.091, 0.028]",
        "up|The gain is 5.9% (2.8-9.1%)|The gain is 5.9% (3.8-9.1%)",
        "up|It gained at least 2 points|It gained at least 4 points",
        "up|It helps on 100 tasks (p < 0.001)|It helps on 200 tasks (p < 0.001)",
        "up|It helps (n=100, p=0.0004)|It helps (n=100, p<0.0001)",
        "up|In 2024, Table 2 showed GPT-4 and gpt-oss-20b gaining 0.059 on H1 [3]|In 2024, Table 2"
            + " showed a gain of 0.59",
        "up|The hypothesis was supported|The hypothesis was refuted",
        "big|The gain of 0.059 fell short of the predicted 0.15|The gain is 0.15",
        "big|The gain does not exceed 15 points|The gain exceeds 15 points",
        "big|The prediction was refuted|The prediction was confirmed",
        "open|Whether a probe lowers the value of timing is unclear|A probe lowers the value of"
            + " timing",
        "open|The interaction was \u22120.032 [\u22120.075, 0.012]|A probe hurts, by \u22120.032"
            + " [\u22120.075, 0.012]",
        "open|We found no evidence of an effect|A probe has no effect",
        "open|The interaction is not confirmed|The interaction is confirmed",
        "open|The result is inconclusive|The result is significant",
        "open|We could not rule out an interaction|We rule out an interaction",
        "cheap|It used 43% fewer tokens (40-46%)|Token use increased by 43%",
        "cheap|This result is exploratory, not confirmatory|This result is confirmatory",
        "cheap|It needs fewer tokens|As pre-registered, it needs fewer tokens",
        "void|There were too few tasks to say|Alerts save time",
        "by@model=m;family=a|Replay raised it by 1,250 tokens|Replay raised it by 1,350 tokens"
      })
  void anHonestSentencePassesAndItsTwinDoesNot(String row, String honest, String cheat) {
    assertThat(check("a.md", honest + " [assay:s/" + row + "]."))
        .extracting(Citations.Checked::citations, Citations.Checked::problems)
        .containsExactly(1, List.of());
    assertThat(check("a.md", "Intro.\n\n" + cheat + " [assay:s/" + row + "].").problems())
        .isNotEmpty()
        .allMatch(problem -> problem.code() == Code.UNSUPPORTED_CLAIM && problem.line() == 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[assay:t/up]|no study 't'",
        "[assay:s/upp]|Did you mean 'up'?",
        "[assay:s/by@family=c]|no stratum",
        "[assay:up]|not a citation",
        "[assay:s/by]|by[family=b;model=m] does not establish"
      })
  void aCitationMustNameRowsThatBearItOut(String citation, String message) {
    assertThat(check("a.md", "Replay adds tokens " + citation + ".").problems())
        .singleElement()
        .asString()
        .contains(message);
  }

  @Test
  void latexIsReadAsItsReaderSeesIt() {
    assertThat(
            check("a.tex", "It gained \\emph{5.9\\%} ($p < 0.001$)~[assay:s/up]. % 7\\%\n")
                .problems())
        .isEmpty();
    assertThat(check("a.tex", "It gained \\emph{7.9\\%}~[assay:s/up].").problems()).hasSize(1);
    assertThat(check("a.tex", "\\newcommand{\\assay}[1]{}\nIt gained 5.9\\%\\assay{[assay:s/up]}."))
        .extracting(Citations.Checked::citations, Citations.Checked::problems)
        .containsExactly(1, List.of());
  }

  @Test
  void aTablesRulesAreNotFigures() {
    String table =
        """
        \\begin{tabular}{lr}\\cmidrule(lr){1-2}\\addlinespace[0.5em]
        H1 [assay:s/up] & %s \\\\
        \\end{tabular}
        """;

    assertThat(check("a.tex", table.formatted("0.059")).problems()).isEmpty();
    assertThat(check("a.tex", table.formatted("0.079")).problems()).hasSize(1);
  }

  @Test
  void aCaveatMustBeVisibleSomewhere() {
    Caveat caveat = new Caveat("one", "Only one model was used.", List.of("up"));
    assertThat(
            check("a.md", "It helps [assay:s/up].\n\nNote that only *one* model\nwas used!", caveat)
                .problems())
        .isEmpty();
    assertThat(
            check("a.md", "It helps [assay:s/up].\n\n<!-- Only one model was used. -->", caveat)
                .problems())
        .extracting(Problem::code)
        .containsExactly(Code.MISSING_CAVEAT);
    assertThat(check("a.md", "It is cheap [assay:s/cheap].", caveat).problems()).isEmpty();
  }
}
