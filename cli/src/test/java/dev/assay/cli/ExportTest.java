package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.YamlReader;
import dev.assay.run.Checksums;
import dev.assay.run.LocalStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports runs and plans, and checks the exports and the papers that use them. */
class ExportTest {
  /** Markup of every format that an export has. */
  static final String MARKUP =
      "\\input{x} 5% & $a_b$ #1 ~^ <b>*c*</b> | {{< include x >}} [d](e) -- \"α ≤ þ 日\"";

  @TempDir Path root;

  /** A study with every kind of table and figure, whose label, caveat and amendment are markup. */
  static Lab rich(Path root) {
    String text = Json.tree(MARKUP).toString();
    Lab lab =
        new Lab(root)
            .spec(Lab.RECORDED.replace("t.csv", "t.jsonl"))
            .write(
                "data/t.jsonl",
                IntStream.range(0, 320)
                    .mapToObj(
                        i ->
                            "{\"task\": \"t%d\", \"arm\": \"%s\", \"trial\": %d, \"turn\": %d, \"correct\": %d, \"topic\": %s, \"tokens\": %d}\n"
                                .formatted(
                                    i / 8,
                                    i / 4 % 2 == 0 ? "a" : "b",
                                    i / 2 % 2 + 1,
                                    i % 2 + 1,
                                    i * 7 % 11 < 4 + i / 4 % 2 * 5 ? 1 : 0,
                                    i / 8 % 2 == 0 ? text : "\"plain\"",
                                    100 + i % 8 * i))
                    .collect(Collectors.joining()))
            .registers(
                Lab.prereg("help")
                    + """
                        by: [topic]
                      - {id: any, statement: Some trial works., estimate: any2(a)}
                      - {id: typical, statement: A typical cost., estimate: median(tokens(a))}
                    metrics: {any2: {pass_at: 2, of: success}}
                    ranking: {metric: accuracy, over: arms}
                    utility: {reset_price: {to: 0}}
                    caveats: [{id: c, for: [H1], text: %s}]
                    """
                        .formatted(text))
            .frozen();
    lab.edit("prereg/s.yaml", "It helps.", "It helps a lot.")
        .on("amend", "--reason", MARKUP)
        .passes();
    lab.on("run").passes();
    export(lab, "runs/s").passes();
    return lab;
  }

  static Lab.Result export(Lab lab, String what) {
    return lab.assay("export", lab.path(what), "--to", lab.path("paper/results"));
  }

  private Lab exported() {
    Lab lab = new Lab(root).recorded().frozen();
    lab.on("run").passes();
    export(lab, "runs/s").passes();
    return lab;
  }

  private static Lab.Result check(Lab lab, String name, String text) {
    return lab.write("paper/" + name, text)
        .assay("check", "--uncited", "--document", lab.path("paper/" + name));
  }

  @Test
  void tablesVariablesAndMethodsHoldTheRunsFigures() throws IOException {
    Lab lab = exported();
    assertThat(lab.read("paper/results/verdicts.md"))
        .containsPattern(
            "\\| H1 \\| above 0 \\| 0.500 \\| 0.311 to 0.641 \\| 95% \\| 40 \\| supported \\|"
                + " retrospective \\|");
    assertThat(lab.read("paper/results/means.tex"))
        .contains("\\toprule", "accuracy(b) & 0.750 & 0.598 to 0.858 & 95\\% & 40 \\\\");
    assertThat(lab.read("paper/results/assay.sty"))
        .contains("\\assay@set{percent}{s/H1/accuracy-a}{25.0}");
    assertThat(
            YamlReader.read(root.resolve("paper/results/_variables.yml"), new ArrayList<>())
                .root()
                .at("/assay/s/H1/verdict")
                .asText())
        .isEqualTo("supported");
    assertThat(lab.read("paper/results/methods.md"))
        .contains(
            lab.rows().get(0).get(Field.LOCK_SHA256),
            Checksums.ofRun(new LocalStore(root.resolve("runs/s"))),
            "The standing of H1 is retrospective",
            "not amended");
    String manifest = lab.read("paper/results/results.export.json");
    export(lab.delete("paper"), "runs/s").passes();
    assertThat(lab.read("paper/results/results.export.json")).isEqualTo(manifest);
  }

  @Test
  void usersTextStaysTextInMarkdownAndSvgAndEveryExportPassesTheCheck() throws Exception {
    Lab lab = rich(root);
    export(lab, "specs/s.yaml").passes();
    assertThat(lab.list("paper/results"))
        .map(path -> path.substring(14))
        .contains(
            "forest-H1.pdf",
            "ranking.svg",
            "trials.pdf",
            "quantiles.svg",
            "turns.pdf",
            "utility.svg");
    for (String file : List.of("verdicts.md", "methods.md", "plan.md")) {
      assertThat(
              TextContentRenderer.builder()
                  .build()
                  .render(Parser.builder().build().parse(lab.read("paper/results/" + file))))
          .as(file)
          .contains(MARKUP);
    }
    assertThat(lab.read("paper/results/methods.md"))
        .contains(
            "Amendment 1 was made after outcomes existed, and changed"
                + " prereg.hypotheses\\[H1\\].statement");
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(root.resolve("paper/results/forest-H1.svg").toFile())
                .getDocumentElement()
                .getTextContent())
        .contains("<b>*c*</b>");
    assertThat(lab.assay("check", "--uncited", "--document", lab.path("paper")).passes().out())
        .doesNotContain("cites no row");
    check(lab, "p.tex", "It was \\assayverdict{s/H1/topic-plain}.").fails(1, "missing-caveat");
    check(lab, "p.tex", "It was \\assayverdict{s/H1/topic-plain}.\n\n\\input{results/methods}")
        .passes();
    check(lab, "p.tex", "It was \\assayverdict{s/H1}.")
        .fails(1, "the variable s/H1 has no verdict");
  }

  @Test
  void aSentenceThatPrintsAVariableCitesItsRow() {
    Lab lab = exported();
    assertThat(
            check(
                    lab,
                    "p.tex",
                    "Accuracy rose from \\assaypercent{s/H1/accuracy-a}\\% to"
                        + " \\assaypercent{s/H1/accuracy-b}\\%, by \\assayvalue{s/H1}"
                        + " (\\assaylevel{s/H1} CI \\assayinterval{s/H1}).")
                .passes()
                .out())
        .doesNotContain("is registered", "cites no row");
    check(
            lab,
            "p.qmd",
            "Accuracy rose by {{< var assay.s.H1.value >}}, says {{< var author.name >}}.")
        .passes();
    check(lab, "p.qmd", "Accuracy fell by {{< var assay.s.H1.value >}}.")
        .fails(1, "unsupported-claim");
    check(
            lab,
            "p.tex",
            "Accuracy rose from \\assaypercent{s/H1/accuracy-b}\\% to"
                + " \\assaypercent{s/H1/accuracy-a}\\%.")
        .fails(1, "unsupported-claim");
    check(lab, "p.tex", "It was \\assayvalue{t/H1}.").fails(1, "there is no study 't'");
    lab.write("paper/p.tex", "Accuracy fell by \\assayvalue{s/H1}.")
        .assay("audit", lab.path("runs/s"), "--document", lab.path("paper/p.tex"))
        .fails(1, "unsupported-claim");
  }

  @Test
  void anEditedExportIsFoundAndIsNotReplaced() {
    Lab lab = exported();
    lab.edit("paper/results/means.md", "\n", "\r\n")
        .delete("paper/results/means.tex")
        .assay("check")
        .passes();
    lab.edit("paper/results/verdicts.tex", "0.500", "0.600")
        .assay("check")
        .fails(1, "verdicts.tex:1: error [tampered]: this file was edited");
    lab.write("paper/p.tex", "Text.")
        .assay("audit", lab.path("runs/s"), "--document", lab.path("paper/p.tex"))
        .fails(1, "verdicts.tex");
    export(lab, "runs/s").fails(2, "verdicts.tex", "Move or delete it");
    export(lab.delete("paper/results/verdicts.tex"), "runs/s").passes();
    lab.write("paper/results/results.export.json", "{}")
        .assay("check")
        .fails(2, "not the manifest of an export");
  }

  @Test
  void anAmendmentMakesBothExportsStale() {
    Lab lab = exported();
    export(lab, "specs/s.yaml").passes();
    lab.edit("prereg/s.yaml", "above: 0", "above: 0.4");
    lab.on("export").fails(1, "drift");
    lab.on("amend", "--reason", "A higher bar.").passes();
    lab.assay("check").fails(1, "present plan of 's'", "present results of 's'");
    lab.on("run").passes();
    export(lab, "specs/s.yaml").passes();
    lab.assay("check").fails(1, "results.export.json:1: error [drift]");
    export(lab, "runs/s").passes();
    lab.assay("check").passes();
    assertThat(lab.read("paper/results/verdicts.md")).contains("above 0.4", "inconclusive");
  }

  @Test
  void aPlanThatPredictsAForbiddenClaimQuotesIt() {
    Lab lab =
        new Lab(root)
            .generated()
            .write(
                "governance/forbidden-claims.yaml",
                "format: 1\n"
                    + "claims: [{id: always, claim: Care always raises accuracy., because: One"
                    + " model was tried.}]\n")
            .edit("prereg/s.yaml", "It helps.", "It matters. Care always raises accuracy.");
    lab.on("export").fails(1, "not-frozen");
    assertThat(lab.frozen().on("export").passes().out())
        .contains(
            "## Sampling plan",
            "It matters. Care always raises accuracy. [assay-quote:always:",
            "count 12",
            "predicted to be above 0");
    export(lab, "specs/s.yaml").passes();
    lab.assay("check", "--document", lab.path("paper")).passes();
  }

  @Test
  void onlyAnIntactRunIsExportedAndNeverIntoARunFolder() {
    Lab lab = exported();
    lab.assay("export", lab.path("runs/s")).fails(2, "--to DIR");
    export(lab, "data").fails(2, "there is no run here");
    lab.assay("export", lab.path("runs/s"), "--to", lab.path("runs/s/paper"))
        .fails(2, "would fail its audit");
    export(
            lab.edit("paper/results/results.export.json", "\"study\": \"s\"", "\"study\": \"t\""),
            "runs/s")
        .fails(2, "an export of 't'");
    export(lab.edit("runs/s/hypotheses.csv", "0.500000", "0.600000"), "runs/s")
        .fails(1, "tampered");
  }
}
