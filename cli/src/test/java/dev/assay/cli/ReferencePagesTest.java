package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the generated reference pages to the schemas and the command line, and rewrites them when
 * ASSAY_REWRITE_DOCS is 1. Each page's opening is in src/test/resources/reference.
 */
class ReferencePagesTest {
  private static final Lab REPOSITORY = new Lab(Path.of(System.getProperty("assay.root")));
  private static final String OPENINGS = "cli/src/test/resources/reference/";
  private static final String REWRITE =
      "ASSAY_REWRITE_DOCS=1 mvn -pl cli -am test -Dtest=ReferencePagesTest"
          + " -Dsurefire.failIfNoSpecifiedTests=false";
  private static final String HOW_TO_READ =
      "\n"
          + "[Reading the tables](spec.md#reading-the-tables) explains the columns, and what the"
          + " lock holds.\n";

  @Test
  void theCommandLinePageIsCurrent() {
    isCurrent("command-line.md", "the program's own `--help` texts", CommandLinePage.text());
  }

  @ParameterizedTest
  @ValueSource(strings = {"spec", "prereg", "forbidden-claims"})
  void aFilesPageIsCurrent(String format) {
    isCurrent(
        "settings/" + format + ".md",
        "`schemas/" + format + ".schema.json`",
        (format.equals("spec") ? "" : HOW_TO_READ) + SettingsPage.ofFile(format));
  }

  static Stream<String> kinds() {
    return REPOSITORY.list("schemas").stream()
        .map(file -> file.split("/", -1))
        .filter(parts -> parts.length == 3)
        .map(parts -> parts[1])
        .distinct();
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aKindsPageIsCurrent(String kind) {
    List<String> names =
        REPOSITORY.list("schemas/" + kind).stream()
            .map(file -> file.replaceAll(".*/|\\.schema\\.json", ""))
            .toList();
    isCurrent(
        "settings/" + kind + ".md",
        "`schemas/" + kind + "/`",
        HOW_TO_READ + SettingsPage.ofComponents(kind, names));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Name.", "the study's name.", "It has no full stop"})
  void aMissingOrUnfinishedDescriptionFails(String description) {
    assertThatThrownBy(() -> ReferenceText.sentences("seed", description))
        .hasMessageContaining("The description of seed");
  }

  private static void isCurrent(String page, String source, String body) {
    String file = "docs/reference/" + page;
    String text =
        REPOSITORY.read(OPENINGS + page)
            + body
            + """

            ## How this page is made

            This page is generated from %s, so do not edit it. Its opening is in
            `%s`. After you change either, this command rewrites the page:

            ```sh
            %s
            ```
            """
                .formatted(source, OPENINGS + page, REWRITE);
    if ("1".equals(System.getenv("ASSAY_REWRITE_DOCS"))) {
      REPOSITORY.write(file, text);
    }
    assertThat(REPOSITORY.read(file))
        .as("%s is out of date. Run: %s", file, REWRITE)
        .isEqualTo(text);
  }
}
