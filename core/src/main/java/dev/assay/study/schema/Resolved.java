package dev.assay.study.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.file.Glob;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Holds a document with every default filled in, together with the components and input files that
 * it names.
 *
 * @param frozen the tree without the settings that say only where and how fast a study runs
 * @param components the revision of each component that it names, by {@code kind/name}
 */
public record Resolved(
    JsonNode tree,
    JsonNode frozen,
    SortedMap<String, Integer> components,
    List<Input> inputs,
    Revisions revisions) {
  private static final Pattern TASK_FILE =
      Pattern.compile("(/tasks/\\d+)/(?:file|files/\\d+|cases|domain/answers)");

  /**
   * A file or folder that the document names.
   *
   * @param awaited whether it may appear after the freeze
   */
  public record Input(String pointer, String path, boolean awaited, boolean folder) {
    /** If this is a file or folder of tasks, and so of answers, the pointer to its task set. */
    public Optional<String> taskSet() {
      Matcher tasks = TASK_FILE.matcher(pointer);
      return tasks.matches() ? Optional.of(tasks.group(1)) : Optional.empty();
    }

    /** The files that it stands for, among some that are pinned. */
    public List<String> among(Collection<String> pinned) {
      return glob()
          .map(glob -> glob.among(pinned))
          .orElseGet(() -> pinned.contains(path) ? List.of(path) : List.of());
    }

    /** Empty when it stands for one file. Only an awaited path may hold stars. */
    public Optional<Glob> glob() {
      return folder ? Optional.of(Glob.ofFolder(path)) : awaited ? Glob.in(path) : Optional.empty();
    }
  }
}
