package dev.assay.governance.prose;

import static java.util.Objects.requireNonNull;

import dev.assay.io.file.TextFiles;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the files that a LaTeX document brings in, and collects the passages of each. */
final class LatexInputs {
  /** TeX itself allows 15. */
  private static final int DEEPEST = 20;

  private static final int MOST = 10_000;

  /** Programs write these, often at great length, and they hold no prose. */
  private static final Pattern DRAWING = Pattern.compile(".*\\.(?:pgf|tikz|pdf_tex|pstex_t)");

  /** By the name of the file that was brought in. */
  final Map<String, List<Passage>> passages = new LinkedHashMap<>();

  final Set<Path> files = new HashSet<>();
  final List<String> unread = new ArrayList<>();
  private final Deque<Path> open = new ArrayDeque<>();
  private final @Nullable Path main;
  private final UnaryOperator<String> variables;
  private int count;

  /** Takes the document's file, or null if it has none, when nothing can be brought in. */
  LatexInputs(@Nullable Path main, UnaryOperator<String> variables) {
    this.variables = variables;
    this.main = main == null ? null : main.toAbsolutePath().normalize();
  }

  /** Passes the name and source of an input to a reader, or notes why it cannot be read. */
  void read(String written, String name, int line, BiConsumer<String, String> reader) {
    Path file = find(written).orElse(null);
    if (file == null) {
      unread.add(
          "%s:%d: %s was not checked, since it is a drawing or is not in the workspace."
              .formatted(name, line, Problem.quote(written)));
      return;
    }
    if (open.contains(file) || file.equals(main) || open.size() >= DEEPEST || ++count > MOST) {
      throw Refusal.invalid(
          name,
          line,
          "%s includes itself, or inputs pass the limit of %d levels or %d in all. Remove this one."
              .formatted(Problem.quote(written), DEEPEST, MOST));
    }
    files.add(file);
    open.push(file);
    reader.accept(
        TextFiles.shown(file),
        WriteUp.source(variables.apply(TextFiles.read(file, WriteUp.LIMIT))));
    open.pop();
  }

  /** TeX starts every path from the main file's folder, and tries the extension first. */
  private Optional<Path> find(String written) {
    if (main == null || DRAWING.matcher(written).matches()) {
      return Optional.empty();
    }
    Path folder = requireNonNull(main.getParent());
    Path root = Workspace.around(folder).map(Workspace::root).orElse(folder);
    try {
      for (String name : List.of(written + ".tex", written)) {
        Path file = folder.resolve(name).normalize();
        if (Files.isRegularFile(file) && file.toRealPath().startsWith(root.toRealPath())) {
          return Optional.of(file);
        }
      }
      return Optional.empty();
    } catch (IOException | InvalidPathException unusable) {
      return Optional.empty();
    }
  }
}
