package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.yaml.Document;
import dev.assay.io.yaml.YamlReader;
import dev.assay.problem.Problem;
import dev.assay.run.LocalStore;
import dev.assay.study.schema.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the product. {@code TutorialTest} runs the tutorial and the guides. */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("assay.root"));

  /** What a fragment of each format may leave out. */
  private static final Map<String, String> FORMATS =
      Map.of(
          "spec",
          "{format: 1, study: s, prereg: p.yaml, arms: {a: {}}}",
          "prereg",
          "{format: 1, question: Q., hypotheses: [{id: H, statement: S., estimate: accuracy(a)}]}",
          "forbidden-claims",
          "{format: 1}",
          "case",
          "{}",
          "domain",
          "{}");

  private static Stream<String> pages() throws IOException {
    return Stream.concat(
        Stream.of("README.md", "runs/README.md", "examples/local-model/README.md"),
        new LocalStore(ROOT).list("docs").stream().filter(file -> file.endsWith(".md")));
  }

  /** The fenced blocks of a page that are marked with a language. */
  private static List<String> blocks(String page, String language) {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(new Lab(ROOT).read(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyYamlExampleIsValidInSomeFormat(String page) {
    for (String block : blocks(page, "yaml")) {
      List<Problem> faults = new ArrayList<>();
      JsonNode example = YamlReader.parse(page, block, faults).root();
      assertThat(faults).isEmpty();
      assertThat(
              FORMATS.keySet().stream()
                  .map(format -> problems(format, example))
                  .min(Comparator.comparingInt(List::size))
                  .orElseThrow())
          .as(block)
          .isEmpty();
    }
  }

  private static List<Problem> problems(String format, JsonNode example) {
    List<Problem> problems = new ArrayList<>();
    ObjectNode whole = (ObjectNode) YamlReader.parse("", FORMATS.get(format), problems).root();
    Format.named(format)
        .check(new Document(format, whole.setAll((ObjectNode) example), Map.of()), problems);
    return problems;
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndItsHeading(String page) {
    Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]+))?\\)")
        .matcher(new Lab(ROOT).read(page).replaceAll("(?s)```.*?```|`[^`\n]*`", ""))
        .results()
        .forEach(
            link -> {
              Path target =
                  link.group(1).isEmpty()
                      ? ROOT.resolve(page)
                      : ROOT.resolve(page).resolveSibling(link.group(1));
              assertThat(target).as(link.group()).exists();
              if (link.group(2) != null) {
                assertThat(
                        new Lab(ROOT)
                            .read(target.toString())
                            .lines()
                            .filter(line -> line.startsWith("#"))
                            .map(
                                line ->
                                    line.toLowerCase(Locale.ROOT)
                                        .replaceAll("[^a-z0-9 _-]", "")
                                        .strip()
                                        .replace(' ', '-')))
                    .as(link.group())
                    .contains(link.group(2));
              }
            });
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyCommandLineUsesCommandsAndOptionsThatExist(String page) {
    Lab lab = new Lab(ROOT);
    Pattern.compile("(?m)(?:^|`|\\./)assay ([a-z]+)([^`#\n]*)")
        .matcher(lab.read(page))
        .results()
        .forEach(
            line -> {
              String help = lab.assay(line.group(1), "--help").passes().out();
              Pattern.compile("--[a-z][a-z-]*")
                  .matcher(line.group(2).split(" -- ")[0])
                  .results()
                  .forEach(
                      option ->
                          assertThat(help)
                              .as(line.group())
                              .containsPattern(option.group() + "[=\\s\\]]"));
            });
  }

  @Test
  void theIndexListsEveryPage() throws IOException {
    assertThat(new Lab(ROOT).read("docs/README.md"))
        .contains(
            pages()
                .filter(page -> !List.of("README.md", "docs/README.md").contains(page))
                .map(page -> page.startsWith("docs/") ? page.substring(5) : "../" + page)
                .map(link -> "(" + link + ")")
                .toList());
  }

  @Test
  void theReadmeListsTheTutorialAndEveryGuide() throws IOException {
    assertThat(new Lab(ROOT).read("README.md"))
        .contains("(docs/README.md)", "(docs/tutorial.md)")
        .contains(
            pages()
                .filter(page -> page.startsWith("docs/guides/"))
                .map(page -> "(" + page + ")")
                .toList());
  }
}
