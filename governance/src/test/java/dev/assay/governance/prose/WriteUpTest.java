package dev.assay.governance.prose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.problem.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteUpTest {
  private static List<Sentence> read(String format, String text) {
    return WriteUp.parse("paper." + format, text).sentences();
  }

  /** Each sentence as its line, its text and what it cites. */
  private static List<String> shown(String format, String text) {
    return read(format, text).stream()
        .map(
            s ->
                s.line()
                    + " "
                    + s.text()
                    + String.join("", s.citations().stream().map(Citation::written).toList()))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"md", "txt", "tex"})
  void wrapsLigaturesAndSoftHyphensMakeNoDifference(String format) {
    assertThat(
            shown(
                format,
                "One e\ufb00ect. Active moni-\r\n"
                    + "toring is\n"
                    + "har\u00admless. A length-\n"
                    + "matched ar\u00ad\n"
                    + "m.\n\n"
                    + "End"))
        .containsExactly(
            "1 One effect.",
            "1 Active monitoring is harmless.",
            "3 A length-matched arm.",
            "7 End");
  }

  @ParameterizedTest
  @ValueSource(strings = {"md", "txt", "tex"})
  void abbreviationsAndDecimalsEndNoSentence(String format) {
    String first = "Some, e.g. Lee et al. (2020), see 0.5 in Fig. 2 too.";
    assertThat(shown(format, first + " Next.")).containsExactly("1 " + first, "1 Next.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"md", "txt", "tex"})
  void citationAfterTheStopBelongsToTheSentenceBefore(String format) {
    assertThat(
            shown(format, "It rose. [assay:s/H1] It fell.[assay:s/H2]\nIt held [assay:s/H3]. End."))
        .containsExactly(
            "1 It rose.[assay:s/H1]", "1 It fell.[assay:s/H2]", "2 It held.[assay:s/H3]", "2 End.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"md", "txt", "tex"})
  void citationsSurviveEscaping(String format) {
    String cited = "[assay:s/H_1@model=m;family=x]";
    String escaped = cited.replace("_", "\\_");
    for (String form : List.of(cited, escaped, escaped.replace("[", "\\[").replace("]", "\\]"))) {
      assertThat(shown(format, "It rose " + form + ".")).containsExactly("1 It rose." + cited);
    }
  }

  @Test
  void markdownStructureIsProseButCodeAndCommentsAreNot() {
    String text =
        "# Head\n\n- *One* it**em**\n- Two\n\n> Quoted[^n]\n\n| a | b |\n|---|---|\n| c | d |\n\n"
            + "```\nCode.\n```\n<!-- Hidden. -->\n\n![Caption](x.png)\n\n[^n]: Note.\n";
    assertThat(shown("md", text))
        .containsExactly(
            "1 Head",
            "3 One item",
            "4 Two",
            "6 Quoted",
            "8 a | b",
            "10 c | d",
            "17 Caption",
            "19 Note.");
  }

  @Test
  void latexStructureIsProseButVerbatimAndCommentsAreNot() {
    String text =
        "\\section{Head}\n"
            + "It \\emph{rose}\\footnote{Note.} 5\\% % Hidden.\n"
            + "here~\\cite{x}.\n"
            + "\\begin{verbatim}\n"
            + "Code.\n"
            + "\\end{verbatim}\n"
            + "\\begin{itemize}\\item One\n"
            + "\\item Two\\end{itemize}\n"
            + "\\caption{Caption}\\begin{tabular}{ll}\n"
            + "a & b \\\\\n"
            + "c & d\\end{tabular}\n";
    assertThat(shown("tex", text))
        .containsExactly(
            "1 Head",
            "2 Note.",
            "2 It rose 5% here.",
            "7 One",
            "8 Two",
            "9 Caption",
            "10 a | b",
            "11 c | d");
  }

  @Test
  void plainTextBulletsAndRulesEndSentences() {
    assertThat(shown("txt", "Head\n====\n- *One*\n2. Two\n\n> Quoted\n> on"))
        .containsExactly("1 Head", "3 One", "4 Two", "6 Quoted on");
  }

  @Test
  void inlineCodeKeepsItsWordsButCitesNothing() {
    assertThat(shown("md", "Use `reset` and `[assay:s/H_1]` here."))
        .containsExactly("1 Use reset and here.");
    assertThat(shown("tex", "Use \\verb|reset| and \\verb|[assay:s/H_1]| here."))
        .containsExactly("1 Use reset and here.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"md", "txt", "tex"})
  void quoteMarkerNeedsAReason(String format) {
    assertThat(read(format, "It harms [assay-quote:c-1: the view. We test it]. It does."))
        .extracting(Sentence::quotedClaims)
        .containsExactly(Set.of("c-1"), Set.of());
    for (String bad : List.of("[assay-quote:c]", "[assay-quote:c: ]", "[assay-quote:c: why")) {
      WriteUp paper = WriteUp.parse("p." + format, "It harms " + bad + ".");
      assertThat(paper.problems()).hasSize(1);
      assertThat(paper.sentences().get(0).quotedClaims()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "md It harms <!-- @ -->.",
        "md It harms <span hidden>@</span>.",
        "md It harms `@`.",
        "tex It harms % @\n."
      })
  void hiddenQuoteMarkerExemptsNothing(String sample) {
    String[] parts = sample.replace("@", "[assay-quote:c: why]").split(" ", 2);
    assertThat(read(parts[0], parts[1])).isNotEmpty().allMatch(s -> s.quotedClaims().isEmpty());
  }

  @Test
  void linesStayRightAfterWrappedCodeAndCitations() {
    assertThat(shown("md", "A `b\nc` d [assay:s/H1@a=b;\nc=d]. Next.\nLast."))
        .containsExactly("1 A b c d.[assay:s/H1@a=b;c=d]", "3 Next.", "4 Last.");
  }

  @Test
  void byteOrderMarkDoesNotTurnCodeIntoProse() {
    assertThat(shown("md", "\ufeff```\nCode.\n```\nProse.")).containsExactly("4 Prose.");
  }

  @Test
  void terminalColoursAreNotWords() {
    assertThat(shown("txt", "\u001b[32mIt rose\u001b[0m.")).containsExactly("1 It rose.");
  }

  @Test
  void unclosedVerbatimIsAProblem() {
    assertThat(WriteUp.parse("p.tex", "A.\n\\begin{verbatim}\nB.").problems()).hasSize(1);
  }

  @Test
  void binaryFilesAreRefused(@TempDir Path folder) throws IOException {
    for (Path file :
        List.of(
            Files.write(folder.resolve("a.md"), new byte[] {80, 75, 3, 4, 0, 0}),
            Files.writeString(folder.resolve("b.txt"), "%PDF-1.7"),
            Files.writeString(folder.resolve("c.docx"), "x"))) {
      assertThatThrownBy(() -> WriteUp.read(file, text -> text))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining(file.getFileName().toString());
    }
  }
}
