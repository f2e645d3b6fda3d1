package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.TermMean;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A paper about one run, in which the arm bare scores 50% and hinted 70%, on the 100 tasks that
 * both have.
 */
class CitedMeansTest {
  @TempDir static Path root;
  private static Lab lab;
  private static String out;

  @BeforeAll
  static void run() {
    lab =
        new Lab(root)
            .spec(
                "format: 1\n"
                    + "study: s\n"
                    + "prereg: ../prereg/s.yaml\n"
                    + "recorded: [{file: ../data/t.csv}]\n"
                    + "arms: {bare: {factors: {help: none}}, hinted: {factors: {help: some}}, odd:"
                    + " {factors: {help: odd}}}\n")
            .registers(
                """
                format: 1
                question: Do hints help?
                analysis: {multiplicity: none}
                sensitivity: {leave_out: [t90, t91, t92], most_influential: false}
                hypotheses:
                  - {id: H1, statement: Hints raise accuracy., estimate: accuracy(hinted) - accuracy(bare), predict: {above: 0}, varies: [help]}
                  - {id: H2, statement: Odd hints raise accuracy., estimate: accuracy(odd) - accuracy(bare), predict: {above: 0}, varies: [help]}
                  - {id: H3, statement: What odd hints change., estimate: accuracy(odd) - accuracy(bare), varies: [help]}
                """)
            .write(
                "data/t.csv",
                Lab.table(
                        "task,arm,correct",
                        100,
                        i ->
                            "t%1$d,bare,%2$d\nt%1$d,hinted,%3$d\nt%1$d,odd,%4$d"
                                .formatted(
                                    i,
                                    i < 50 ? 1 : 0,
                                    i < 70 ? 1 : 0,
                                    (i >= 10 && i < 59) || (i >= 90 && i < 93) ? 1 : 0))
                    + "extra,bare,1\nextra,hinted,\nextra,odd,\n")
            .frozen();
    out = lab.on("run").passes().out();
  }

  private static Lab.Result check(String sentence) {
    return lab.write("paper.md", sentence + "\n")
        .assay("check", lab.path("specs/s.yaml"), "--document", lab.path("paper.md"));
  }

  @Test
  void eachTermHasItsMeanOnTheTasksOfItsRow() throws IOException {
    assertThat(TermMean.TABLE.read(LiveStudy.store(lab)).subList(0, 2))
        .extracting(mean -> mean.term() + " " + mean.value() + " " + mean.tasks())
        .containsExactly("accuracy(hinted) 0.700000 100", "accuracy(bare) 0.500000 100");
    // Wilson's interval for 70 of 100.
    assertThat(out).containsPattern("accuracy\\(hinted\\) +0.700 +\\[0.604, 0.781\\]");
    assertThat(lab.read("runs/s/report.html")).contains("Each term of an estimate");
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aReportedRowWhoseSignTurnsIsNamed() {
    assertThat(out)
        .contains("H3: 0.020000 becomes -0.010309 without the named tasks.")
        .doesNotContain("H2: 0.02");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "With hints, accuracy climbed: it rose from 50% to 70% [assay:s/H1].",
        "Errors fell from 50% to 30% [assay:s/H1].",
        "The hinted arm reached 70% (95% CI 60% to 78%) [assay:s/H1].",
        "Accuracy was 0.70 for hinted and 0.50 for bare [assay:s/H1].",
        "The hinted arm solved 70% versus 50% [assay:s/H1].",
        "The hinted arm was 20 points better than bare, at 70% [assay:s/H1].",
        "Given 8 worked examples and 3 questions each, hints added 20 points [assay:s/H1].",
        "Hints, which were written by 2 teachers for 6 problem types, added 20 points"
            + " [assay:s/H1].",
        "Under a budget of 900 tokens, hints added 20 points on this 100-task set [assay:s/H1].",
        "The difference for odd hints was small (n = 100) [assay:s/H2].",
      })
  void aTrueSentencePasses(String sentence) {
    check(sentence).passes();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Accuracy rose from 60% to 80% [assay:s/H1].",
        "The hinted arm reached 50% [assay:s/H1].",
        "The hinted arm reached 70% (95% CI 40% to 60%) [assay:s/H1].",
        "Accuracy was 0.50 for hinted and 0.70 for bare [assay:s/H1].",
        "The bare arm solved 70% versus 50% [assay:s/H1].",
        "The gain was 70% [assay:s/H1].",
        "The hinted arm was 70% more accurate [assay:s/H1].",
        "Hints added 20 points on this 300-task set [assay:s/H1].",
        "Odd hints are what agents need, across all 100 tasks [assay:s/H2].",
        "Odd hints make agents wise (n = 100) [assay:s/H2].",
        "The estimate is 0.2, and so hints hurt [assay:s/H1].",
      })
  void aFalseSentenceIsAFinding(String sentence) {
    check(sentence).fails(1, "paper.md:1: error [unsupported-claim]");
  }

  @Test
  void anAuditNamesTheCitationsThatItCouldNotCheck() {
    lab.write("two.md", "\nHints added 90 points [assay:s/H1] [assay:other/H1].\n");
    assertThat(
            lab.assay("audit", lab.path("runs/s"), "--document", lab.path("two.md")).passes().out())
        .containsPattern("two.md:2: .*assay:other/H1.* were not checked");
  }

  @Test
  void aLatexPaperIsReadWithItsInputsAndTheirMacros(@TempDir Path outside) throws IOException {
    Files.writeString(
        outside.resolve("far.tex"), "Hints added 99 points in the far file [assay:s/H1].\n");
    lab.write(
            "tex/main.tex",
            "\\input macros\n"
                + "Hints added \\input{n/gain.txt} points [assay:s/H1].\n\n"
                + "\\include{parts/a}\n"
                + "\\input{"
                + outside
                + "/far}\n")
        .write("tex/macros.tex", "\\newcommand{\\gain}{35}\n")
        .write("tex/n/gain.txt", "20\n")
        .write("tex/parts/a.tex", "\\input{parts/b.tex}\n")
        .write(
            "tex/parts/b.tex", "\n\nOn these tasks, hints added \\gain{} points [assay:s/H1].\n");
    Lab.Result result = lab.assay("check", lab.path("specs/s.yaml"), "--document", lab.path("tex"));
    result.fails(1, "b.tex:3: error [unsupported-claim]");
    assertThat(result.out() + result.err())
        .containsOnlyOnce("error [")
        .contains("main.tex:5:", "was not checked");
    lab.write("tex/parts/b.tex", "\\input{parts/a}\n");
    assertThat(
            lab.assay("check", lab.path("specs/s.yaml"), "--document", lab.path("tex/main.tex"))
                .err())
        .contains("b.tex:1", "includes itself");
  }

  @Test
  void uncitedResultsAndHypothesesAreListedWithoutFailing() {
    lab.write(
        "few.md",
        "Hints added 20 points [assay:s/H1].\n\n"
            + "We ran 3 models at temperature 0.7.\n\n"
            + "Odd hints raised accuracy by 4.5%.\n");
    assertThat(
            lab.assay(
                    "check",
                    lab.path("specs/s.yaml"),
                    "--document",
                    lab.path("few.md"),
                    "--uncited")
                .passes()
                .out())
        .containsOnlyOnce("cites no row")
        .contains("few.md:5:", "s/H2 is registered", "s/H3 is registered")
        .doesNotContain("s/H1 is");
  }
}
