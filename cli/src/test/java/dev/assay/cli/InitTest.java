package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.analysis.row.Field;
import dev.assay.cli.draft.StudyTemplate;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InitTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(StudyTemplate.class)
  void aTemplatePassesTheCheckAndFitsTheEditorsSchemas(StudyTemplate kind) throws IOException {
    Lab lab = new Lab(folder);
    lab.assay("init", "--template", kind.toString()).passes();
    assertThat(lab.assay("check").passes().out()).contains(kind + ": draft, ok");
    fitsItsHint(lab, "specs/" + kind + ".yaml");
    fitsItsHint(lab, "prereg/" + kind + ".yaml");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(value = StudyTemplate.class, mode = EnumSource.Mode.EXCLUDE, names = "DATASET")
  void thePrintedCommandsWorkWithNoRealModel(StudyTemplate kind) {
    List<String> next =
        new Lab(folder)
            .assay("init", "my lab", "--template", kind.toString())
            .passes()
            .out()
            .split("Next:\\R", -1)[1]
            .lines()
            .map(String::strip)
            .toList();
    assertThat(next.get(0)).isEqualTo("cd 'my lab'");
    Lab lab = new Lab(folder.resolve("my lab"));
    for (String command : next.subList(1, next.size())) {
      lab.assay(
              Stream.of(command.split(" "))
                  .skip(1)
                  .map(word -> word.contains("/") ? lab.path(word) : word)
                  .toArray(String[]::new))
          .passes();
    }
    // A build's folder has its digest after the study's name.
    assertThat(
            lab.list("runs").stream()
                .filter(file -> file.matches("runs/" + kind + "(\\.[0-9a-f]{12})?/hypotheses.csv"))
                .flatMap(file -> lab.rows(file).stream()))
        .isNotEmpty()
        .allSatisfy(
            row -> {
              assertThat(row.get(Field.N_MISSING)).isEqualTo("0");
              assertThat(row.get(Field.VERDICT))
                  .as(row.get(Field.REASON))
                  .isIn("SUPPORTED", "REFUTED", "INCONCLUSIVE");
            });
  }

  private static void fitsItsHint(Lab lab, String file) throws IOException {
    Path path = lab.root.resolve(file);
    String hint =
        lab.read(file)
            .lines()
            .findFirst()
            .orElseThrow()
            .replace("# yaml-language-server: $schema=", "");
    JsonNode schema = Json.read(Files.readAllBytes(path.resolveSibling(hint)), JsonNode.class);
    assertThat(schema.findValuesAsText("$ref")).isNotEmpty().allMatch(ref -> ref.startsWith("#"));
    assertThat(
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schema)
                .validate(YamlReader.read(path, new ArrayList<>()).root()))
        .isEmpty();
  }

  @Test
  void aDraftFromFilesGetsTheSameWorkspaceWithThisRepositorysWorkflow() throws IOException {
    Lab lab = new Lab(folder).write("t.csv", "task,arm,correct\n1,a,1\n1,b,0\n");
    lab.assay("init", "--from", "t.csv").passes();
    fitsItsHint(lab, "specs/t.yaml");
    fitsItsHint(lab, "prereg/t.yaml");
    String workflow = ".github/workflows/assay.yml";
    assertThat(folder.resolve(workflow))
        .hasSameBinaryContentAs(Path.of(System.getProperty("assay.root"), workflow));
    assertThat(folder.resolve(".githooks/pre-commit")).isExecutable();
  }

  @Test
  void nothingIsOverwritten() {
    Lab lab =
        new Lab(folder)
            .write(".gitignore", "target\r\n")
            .write(".githooks/pre-commit", "mine")
            .write("data/taken/wordy.txt", "mine");
    lab.assay("init", "--name", "taken").fails(2, "wordy.txt", "nothing is overwritten");
    lab.assay("init", "--name", "../up").fails(2, "--name");
    lab.assay("init", ".gitignore").fails(2, "Name a folder");
    lab.assay("init", "--template", "tools", "--from", "t.csv").fails(2, "not both");
    assertThat(folder.resolve("specs")).doesNotExist();
    assertThat(lab.assay("init").passes().out())
        .contains("Add these lines to it: '.env'", "Kept your .githooks/pre-commit");
    lab.assay("init").fails(2, "--name");
    lab.assay("init", "--name", "1e3").passes();
    assertThat(lab.assay("check").passes().out()).contains("1e3: draft, ok", "prompts: draft, ok");
    assertThat(lab.read(".gitignore") + lab.read(".githooks/pre-commit"))
        .isEqualTo("target\r\nmine");
  }

  @Test
  void usersTextStaysTextInMarkdown() {
    Lab lab =
        new Lab(folder)
            .recorded()
            .edit("prereg/s.yaml", "It helps.", "\"a|b\\n# <img> [x](y)\"")
            .edit("prereg/s.yaml", "Does it help?", "\"````\"")
            .frozen();
    assertThat(lab.on("run", "--format", "markdown").passes().out())
        .contains(
            "| H1 |  | a\\|b \\# \\<img\\> \\[x\\]\\(y\\) | SUPPORTED | 0.5",
            "\n`````text\ns: ````\n")
        .endsWith("\n`````\n\n");
    assertThat(
            lab.append("specs/s.yaml", "seed: 3\n")
                .on("check", "--format", "markdown")
                .fails(1, "drift")
                .out())
        .startsWith("## Problems\n\n```text\n")
        .contains("[drift]");
  }
}
