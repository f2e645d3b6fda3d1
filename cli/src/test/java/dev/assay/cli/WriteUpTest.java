package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteUpTest {
  private static final String LIST =
      """
      format: 1
      claims:
        - {id: always, claim: Hints always improve accuracy., because: One benchmark was tried.}
      """;

  private Lab lab;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    lab =
        new Lab(folder)
            .recorded()
            .append("specs/s.yaml", "documents: [../paper.md]\n")
            .write("governance/forbidden-claims.yaml", LIST);
  }

  @Test
  void aForbiddenClaimFailsCheckAndRunButTheRunIsWritten() {
    lab.frozen()
        .write("paper.md", "# Results\n\nWe ran it. Accuracy is *always*\nimproved by hints.\n");
    lab.assay("check")
        .fails(1, "paper.md:3: error [forbidden-claim]", "always", "One benchmark was tried.");
    lab.on("run").fails(1, "[forbidden-claim]");
    assertThat(lab.read("runs/s/governance.json")).contains("paper.md:3");
    lab.write(
        "paper.md",
        "Hints do not always improve accuracy.\n\n"
            + "Hints always improve accuracy [assay-quote:always: what others claim].\n");
    assertThat(lab.assay("check").passes().out()).contains("0 citations checked");
  }

  @Test
  void removingAnEntryFreesNoFrozenStudy() {
    lab.frozen()
        .ran()
        .delete("governance")
        .edit("prereg/s.yaml", "It helps.", "It works.")
        .on("amend", "--reason", "Wording")
        .passes();
    lab.write("other.txt", "Hints always improve accuracy.");
    lab.assay("check", "--document", lab.path("other.txt")).fails(1, "[forbidden-claim]");
    lab.assay("audit", lab.path("runs/s"), "--document", lab.path("other.txt"))
        .fails(1, "[forbidden-claim]");
    lab.delete("specs/s.yaml")
        .assay("check", "--document", lab.path("other.txt"))
        .fails(1, "[forbidden-claim]");
  }

  @Test
  void aNewEntryBindsAtOnceAndIsNoDrift() {
    lab.frozen()
        .write("paper.md", "Larger models are safer than smaller models.")
        .assay("check")
        .passes();
    lab.append(
        "governance/forbidden-claims.yaml",
        "  - {id: size, claim: Larger models are safer than smaller models., because: Not"
            + " tested.}\n");
    assertThat(lab.assay("check").fails(1, "[forbidden-claim]").err()).doesNotContain("[drift]");
  }

  @Test
  void aCitationIsHeldToItsRowAndItsCaveatWithOrWithoutTheRunFolder() {
    lab.append(
            "prereg/s.yaml",
            "caveats:\n  - {id: one, text: Only one benchmark was used., for: [H1]}\n")
        .frozen();
    lab.write("paper.md", "Accuracy rose by 0.50 [assay:s/H1]. Only one benchmark was used.")
        .assay("check")
        .fails(1, "[unsupported-claim]");
    assertThat(lab.ran().show(Field.CAVEATS).get(0)).contains("Only one benchmark");
    assertThat(
            lab.assay("audit", lab.path("runs/s"), "--document", lab.path("paper.md"))
                .passes()
                .out())
        .contains("1 citation checked");
    assertThat(lab.delete("runs").assay("check").passes().out()).contains("1 citation checked");
    lab.write("paper.md", "Accuracy rose by 0.60 [assay:s/H1].")
        .assay("check")
        .fails(1, "[unsupported-claim]", "[missing-caveat]");
  }

  @Test
  void aWriteUpThatIsAskedForMustExist() {
    lab.assay("check", "--document", lab.path("absent.md"))
        .fails(2, "absent.md:1: error [invalid]");
  }
}
