package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.Document;
import dev.assay.io.yaml.YamlReader;
import dev.assay.problem.Problem;
import dev.assay.study.schema.EditorSchema;
import dev.assay.study.schema.Format;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gives the editor's schemas to a plain validator. {@code InitTest} does so for the templates. */
class EditorSchemaTest {
  private static Schema spec;

  @TempDir Path folder;

  @BeforeAll
  static void load() throws IOException {
    spec = validator(EditorSchema.text("spec"));
  }

  private static Schema validator(String schema) throws IOException {
    assertThat(schema).doesNotContain("\"x-");
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(Json.read(schema.getBytes(UTF_8), JsonNode.class));
  }

  /** A small spec with these settings added. */
  private static JsonNode specWith(String settings) {
    return yaml("format: 1\nstudy: s\nprereg: p.yaml\narms: {a: {}}").setAll(yaml(settings));
  }

  private static ObjectNode yaml(String text) {
    return (ObjectNode) YamlReader.parse("", text, new ArrayList<>()).root();
  }

  @Test
  void everyShippedStudyPasses() throws IOException {
    Lab repository = new Lab(Path.of(System.getProperty("assay.root")));
    Schema prereg = validator(EditorSchema.text("prereg"));
    assertThat(repository.list("specs"))
        .isNotEmpty()
        .allSatisfy(
            file -> {
              JsonNode study = yaml(repository.read(file));
              assertThat(spec.validate(study)).isEmpty();
              String plan = repository.read("specs/" + study.path("prereg").asText());
              assertThat(prereg.validate(yaml(plan))).isEmpty();
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tasks: [{family: %s}]                                            | grid, name: g   | gird
          tasks: [{family: registers, %s: 3}]                              | count           | cuont
          tasks: [{family: registers, %s: 3}]                              | turns           | sessions
          tasks: [{family: registers, count: %s}]                          | 1               | 0
          tasks: [{family: %s}]                                            | coding          | dataset
          tasks: [{family: dataset, file: f, key: {field: k, %s: x}}]      | after           | before
          tasks: [{family: dataset, file: f, grader: %s}]                  | number          | numbr
          tasks: [{family: dataset, file: f, grader: %s}]                  | math            | judge
          tasks: [{family: dataset, file: f, grader: {kind: number, %s}}]  | tolerance: 1    | ignore_case: true
          tasks: [{family: grid, scores: {s: {kind: regex, %s: a}}}]       | pattern         | patern
          tasks: [{family: grid, scores: {s: %s}}]                         | exact           | clock
          models: {m: {provider: openai, model: m, %s: 1}}                 | concurrency     | recall
          judges: {m: {provider: openai, model: m, %s}}                    | max_tokens: 1   | max_tokens_field: max_completion_tokens
          embedders: {m: {provider: openai, model: m, api: %s}}            | embeddings      | embedding
          recorded: [{file: f, arm: a, %s: x}]                             | sheet           | filter
          recorded: [{file: f, format: lm-eval, %s: x}]                    | filter          | sheet
          signals: {s: {kind: clock, %s: 3}}                               | at              | every
          arms: {a: {monitor: {kind: clock, %s: 3}}}                       | every           | at
          arms: {a: {monitor: %s}}                                         | trace           | random
          arms: {a: {monitor: {%s}}}                                       | kind: quiz      | every: 3
          arms: {a: {watchers: {w: {kind: context, at_least: {%s: 0.1}}}}} | top             | bottom
          arms: {a: {recovery: {kind: %s, briefing: true}}}                | compact         | replay
          """)
  void theEditorAgreesWithAssay(String settings, String right, String wrong) {
    for (String value : List.of(right, wrong)) {
      JsonNode study = specWith(settings.replace("%s", value));
      List<Problem> problems = new ArrayList<>();
      Format.named("spec").check(new Document("", study, Map.of()), problems);
      assertThat(spec.validate(study).isEmpty())
          .as(value)
          .isEqualTo(problems.isEmpty())
          .isEqualTo(value.equals(right));
    }
  }

  @Test
  void aWorkspacesSchemasAreReplacedOnlyOnRequest() {
    Lab lab = new Lab(folder);
    lab.assay("init", "--schemas").fails(2, "neither specs/ nor .assay/");
    lab.write(".assay/spec.schema.json", "{}");
    lab.assay("init", "--schemas", "--name", "s").fails(2, "makes no study");
    assertThat(lab.assay("init").passes().out()).contains("'assay init --schemas' replaces it");
    assertThat(lab.read(".assay/spec.schema.json")).isEqualTo("{}");
    List<String> files = lab.delete(".githooks").list("");
    lab.assay("init", "--schemas").passes();
    assertThat(lab.read(".assay/spec.schema.json")).isEqualTo(EditorSchema.text("spec"));
    assertThat(lab.list("")).isEqualTo(files);
  }

  @Tag("slow")
  @Test
  void aPlugInsComponentIsCovered() throws Exception {
    Path plugin = Path.of(System.getProperty("assay.root"), "examples/plugin");
    String own = System.getProperty("java.class.path");
    String source = plugin.resolve("src/example/BudgetMonitor.java").toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", own, "-d", folder.toString(), source))
        .isZero();
    String classes =
        String.join(
            File.pathSeparator, own, folder.toString(), plugin.resolve("resources").toString());
    Lab lab = new Lab(folder).generated();
    assertThat(lab.process(List.of("-cp", classes), List.of("init", "--schemas")).start().waitFor())
        .isZero();
    Schema extended = validator(lab.read(".assay/spec.schema.json"));
    JsonNode study = yaml(new Lab(plugin).read("specs/budget.yaml"));
    assertThat(spec.validate(study)).isNotEmpty();
    assertThat(extended.validate(study)).isEmpty();
    assertThat(
            extended.validate(
                specWith("arms: {a: {monitor: {kind: budget, tokens: 9, every: 2}}}")))
        .singleElement()
        .satisfies(error -> assertThat(error.getProperty()).isEqualTo("every"));
  }
}
