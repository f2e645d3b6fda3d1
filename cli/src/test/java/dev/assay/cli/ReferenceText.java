package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** The pieces of Markdown that the generated reference pages are made of. */
final class ReferenceText {
  /** Quoted words become code. Outside them, a character that Markdown would act on is escaped. */
  private static final Pattern QUOTED_OR_MARKUP =
      Pattern.compile("(?<!\\w)'([^']+)'(?!\\w)|[*<\\[]");

  private ReferenceText() {}

  /** A description as Markdown. The test fails if it is missing, or is not written as sentences. */
  static String sentences(String of, String description) {
    assertThat(description)
        .as("The description of %s must start with a capital and end with a full stop", of)
        .matches("[A-Z].* .*\\.");
    return QUOTED_OR_MARKUP
        .matcher(description)
        .replaceAll(found -> found.group(1) == null ? "\\\\$0" : "`$1`");
  }

  static String row(String... cells) {
    return "| " + String.join("\n", cells).replace("|", "\\|").replace("\n", " | ") + " |\n";
  }

  /** A table after a blank line, or nothing if there are no rows. */
  static String table(List<String> rows, String... headings) {
    String rule = row(Collections.nCopies(headings.length, "---").toArray(String[]::new));
    return rows.isEmpty() ? "" : "\n" + row(headings) + rule + String.join("", rows);
  }
}
