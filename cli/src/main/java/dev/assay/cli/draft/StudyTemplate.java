package dev.assay.cli.draft;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The templates of {@code assay init}, each a small, complete study. A template's files are in one
 * resource, each after a line {@code ==> PATH <==}, and {@code STUDY} stands for the study's name.
 */
public enum StudyTemplate {
  PROMPTS,
  DATASET,
  AGENT,
  RECORDED,
  MONITORING,
  MEMORY,
  EVIDENCE,
  TOOLS,
  GATE;

  private static final Pattern FILE = Pattern.compile("(?ms)^==> (\\S+) <==\n(.*?)(?=^==> |\\z)");

  /**
   * Writes the study into a workspace, which need not exist yet.
   *
   * @return the files written, the spec first
   * @throws Refusal having written nothing, when the name or a file is taken
   */
  public List<Path> write(Path root, String study) throws IOException {
    Drafting.requireFree(root, study);
    Map<Path, String> files = new LinkedHashMap<>();
    FILE.matcher(Scaffold.resource(this + ".txt").replace("STUDY", study))
        .results()
        .forEach(
            file -> files.put(root.resolve(file.group(1)), hint(file.group(1)) + file.group(2)));
    files.keySet().forEach(Drafting::requireAbsent);
    for (Path file : files.keySet()) {
      Files.createDirectories(requireNonNull(file.getParent()));
    }
    for (Map.Entry<Path, String> file : files.entrySet()) {
      Files.writeString(file.getKey(), file.getValue(), StandardOpenOption.CREATE_NEW);
    }
    return List.copyOf(files.keySet());
  }

  /** The steps that its study needs at the end of the GitHub workflow. */
  public String workflowSteps(String study) throws IOException {
    return this == GATE ? Scaffold.resource("gate-step.yml").replace("STUDY", study) : "";
  }

  private static String hint(String path) {
    return path.startsWith("specs/")
        ? Scaffold.hint("spec")
        : path.startsWith("prereg/") ? Scaffold.hint("prereg") : "";
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
