package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import dev.assay.cli.report.Numerals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles papers that use an export with pdfLaTeX, and reads their pages. */
@Tag("slow")
class PaperTest {
  @TempDir Path root;

  private int compile() throws Exception {
    return new ProcessBuilder(
            "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper")
        .directory(root.resolve("paper").toFile())
        .redirectErrorStream(true)
        .redirectOutput(root.resolve("log").toFile())
        .start()
        .waitFor();
  }

  private String log() throws IOException {
    return new String(Files.readAllBytes(root.resolve("log")), UTF_8);
  }

  /** The text without its spaces, which a PDF does not store. */
  private String pages() throws Exception {
    assertThat(compile()).as(log()).isZero();
    try (PDDocument pdf = Loader.loadPDF(root.resolve("paper/paper.pdf").toFile())) {
      return new PDFTextStripper().getText(pdf).replaceAll("\\s+", "");
    }
  }

  @Test
  void theExamplePaperPrintsItsRunsFiguresAndFitsItsColumns() throws Exception {
    Lab lab = new Lab(root);
    lab.assay("init", lab.path("")).passes();
    lab.assay("freeze", lab.path("specs/prompts.yaml")).passes();
    lab.assay("run").passes();
    ExportTest.export(lab, "runs/prompts").passes();
    lab.write(
        "paper/paper.tex",
        Files.readString(Path.of(System.getProperty("assay.root"), "examples/paper/paper.tex")));
    lab.assay("check", "--document", lab.path("paper/paper.tex")).passes();
    String value =
        Numerals.beside(lab.rows("runs/prompts/hypotheses.csv").get(0).get(Field.VALUE), null)
            .replace("-", "−");
    assertThat(pages()).contains("was" + value + "(95%CI", "wordy(n=100)", "Fromasimulatedmodel.");
    assertThat(log()).doesNotContain("Overfull", "Warning: pdflatex", "pdfTeX warning");
    lab.edit("paper/paper.tex", "assaytasks{prompts/H1}", "assaytasks{prompts/H9}");
    assertThat(compile()).isNotZero();
    assertThat(log()).contains("prompts/H9 has no tasks");
  }

  @Test
  void usersTextIsTypesetAndNotRun() throws Exception {
    Lab lab = ExportTest.rich(root);
    lab.write(
        "paper/paper.tex",
        "\\documentclass{article}\\usepackage{graphicx}\\usepackage{results/assay}\\begin{document}\n"
            + lab.list("paper/results").stream()
                .map(path -> path.substring(6))
                .map(
                    path ->
                        path.endsWith(".tex")
                            ? "\\input{" + path + "}\n\n"
                            : path.endsWith(".pdf") ? "\\includegraphics{" + path + "}\n\n" : "")
                .collect(Collectors.joining())
            + "\\end{document}\n");
    assertThat(pages()).contains("\\input{x}5%&", "{{<includex>}}[d](e)--", "α≤", "[U+65E5]");
  }
}
