package dev.assay.cli.draft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.io.file.TextFiles;
import dev.assay.problem.Refusal;
import dev.assay.study.schema.EditorSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Writes the files that a workspace's studies share: git settings, the pre-commit hook, the GitHub
 * workflow and the schemas for editors. The record reports what was done with each.
 *
 * @param written those that were absent
 * @param kept a sentence on each that was there already, and differs in a way that matters
 */
public record Scaffold(List<String> written, List<String> kept) {
  private static final String WORKFLOW = ".github/workflows/assay.yml";
  private static final String HOOK = ".githooks/pre-commit";
  private static final String SCHEMAS = ".assay/";
  private static final List<String> FORMATS = List.of("prereg", "spec");

  /**
   * Writes those that a workspace lacks, and changes none that it has.
   *
   * @param steps further steps for the end of the workflow
   */
  public static Scaffold write(Path root, String steps) throws IOException {
    Map<String, String> files =
        new TreeMap<>(
            Map.of(
                ".gitattributes",
                resource("gitattributes"),
                ".gitignore",
                resource("gitignore"),
                HOOK,
                resource("pre-commit"),
                WORKFLOW,
                resource("workflow.yml") + steps));
    FORMATS.forEach(format -> files.put(schema(format), EditorSchema.text(format)));
    List<String> written = new ArrayList<>();
    List<String> kept = new ArrayList<>();
    for (Map.Entry<String, String> entry : files.entrySet()) {
      Path file = root.resolve(entry.getKey());
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        difference(file, entry.getKey(), entry.getValue()).ifPresent(kept::add);
      } else {
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        Files.writeString(file, entry.getValue(), StandardOpenOption.CREATE_NEW);
        written.add(entry.getKey());
      }
    }
    if (written.contains(HOOK) && !root.resolve(HOOK).toFile().setExecutable(true, false)) {
      kept.add(HOOK + " could not be made executable, so git will pass it over.");
    }
    if (!steps.isEmpty() && !written.contains(WORKFLOW)) {
      kept.add("Add this to the end of " + WORKFLOW + ":\n" + steps);
    }
    return new Scaffold(written, kept);
  }

  /** Writes the schemas for editors, in place of any that are there, and nothing else. */
  public static Scaffold refreshSchemas(Path root) {
    FORMATS.forEach(
        format -> TextFiles.replace(root.resolve(schema(format)), EditorSchema.text(format)));
    return new Scaffold(FORMATS.stream().map(Scaffold::schema).toList(), List.of());
  }

  private static Optional<String> difference(Path file, String path, String wanted) {
    List<String> lines;
    try {
      lines = TextFiles.read(file, 1 << 20).lines().toList();
    } catch (Refusal unreadable) {
      return Optional.of("Kept your " + path + ", which could not be read.");
    }
    if (path.contains("/")) {
      return lines.equals(wanted.lines().toList())
          ? Optional.empty()
          : Optional.of(
              "Kept your "
                  + path
                  + ", which differs from this release's."
                  + (path.startsWith(SCHEMAS) ? " 'assay init --schemas' replaces it." : ""));
    }
    List<String> absent =
        wanted.lines().filter(line -> !line.startsWith("#") && !lines.contains(line)).toList();
    return absent.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Kept your "
                + path
                + ". Add these lines to it: '"
                + String.join("', '", absent)
                + "'.");
  }

  /** The first line of a spec or pre-registration, which tells an editor its format. */
  static String hint(String format) {
    return "# yaml-language-server: $schema=../" + schema(format) + "\n";
  }

  private static String schema(String format) {
    return SCHEMAS + format + ".schema.json";
  }

  static String resource(String name) throws IOException {
    try (InputStream in =
        requireNonNull(Scaffold.class.getResourceAsStream("/init/" + name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
