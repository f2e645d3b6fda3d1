package dev.assay.workspace;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.file.Glob;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.Document;
import dev.assay.io.yaml.YamlReader;
import dev.assay.ledger.Ledger;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.spi.Inputs;
import dev.assay.study.Prereg;
import dev.assay.study.PreregRules;
import dev.assay.study.Recurring;
import dev.assay.study.Spec;
import dev.assay.study.SpecRules;
import dev.assay.study.Sweeps;
import dev.assay.study.schema.Format;
import dev.assay.study.schema.Resolved;
import dev.assay.study.schema.Revisions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads and validates a spec and its pre-registration as they are on disk now, which may differ
 * from what was frozen.
 */
public record Study(Path file, Part<Spec> specPart, Part<Prereg> preregPart) {

  /** One of the two files: as written, with its defaults, and typed. */
  public record Part<T>(Document document, Resolved resolved, T value) {}

  /**
   * Reads a spec and the pre-registration that it names.
   *
   * @throws Refusal with every problem in both files
   */
  public static Study load(Path file) {
    return load(file, false);
  }

  /**
   * Reads a study.
   *
   * @param upgrade whether to use the newest revision of each component, even if it is frozen
   */
  public static Study load(Path file, boolean upgrade) {
    List<Problem> problems = new ArrayList<>();
    Document document = YamlReader.read(file, problems);
    if (document.root().has("hypotheses") && !document.root().has("study")) {
      throw new Refusal(
          document.invalid(
              "", "this is a pre-registration. Give the spec that names it, from specs/."));
    }
    Part<Spec> spec =
        part(
            document,
            "spec",
            upgrade ? Revisions.NEWEST : frozenRevisions(file, document),
            problems,
            resolved -> {
              List<Problem> faults = Sweeps.check(resolved, document);
              problems.addAll(faults);
              return Spec.of(resolved.tree(), faults.isEmpty(), resolved.revisions());
            });
    if (spec != null) {
      problems.addAll(SpecRules.check(spec.value(), document));
      problems.addAll(absentInputs(file, spec));
    }
    Part<Prereg> prereg = null;
    try {
      prereg = prereg(file, document, problems);
    } catch (Refusal refusal) {
      problems.addAll(refusal.problems());
    }
    if (prereg != null) {
      problems.addAll(
          PreregRules.check(prereg.value(), spec == null ? null : spec.value(), prereg.document()));
    }
    if (spec != null && prereg != null) {
      problems.addAll(Recurring.check(spec.value(), prereg.value(), document));
    }
    problems.sort(
        Comparator.comparing((Problem p) -> !p.file().equals(document.file()))
            .thenComparingLong(Problem::line));
    Refusal.ifAny(problems);
    return new Study(file, requireNonNull(spec), requireNonNull(prereg));
  }

  /**
   * The revisions in the study's lock, if it has one. One that this release lacks gives way to the
   * newest, which then shows as drift.
   */
  private static Revisions frozenRevisions(Path spec, Document document) {
    Map<String, Integer> pinned = new TreeMap<>();
    storedLock(spec, document.root().path("study").asText())
        .path("components")
        .forEachEntry((id, revision) -> pinned.put(id, revision.asInt()));
    return new Revisions(pinned).orNewest();
  }

  private static JsonNode storedLock(Path spec, String name) {
    try {
      return Json.read(Files.readAllBytes(Workspace.ofSpec(spec).lock(name)), JsonNode.class);
    } catch (IOException | InvalidPathException draftOrDamaged) {
      // A damaged lock is reported when the study is compared with it.
      return Json.object();
    }
  }

  /** The input files that the lock lists, or that a run has read. */
  private Set<String> pinned() {
    Set<String> paths = new HashSet<>(Ledger.read(workspace().ledger(name())).pinned().keySet());
    storedLock(file, name()).path("inputs").forEachEntry((path, digest) -> paths.add(path));
    return paths;
  }

  private static @Nullable Part<Prereg> prereg(
      Path spec, Document document, List<Problem> problems) {
    String path = document.root().path("prereg").textValue();
    if (path == null || path.chars().anyMatch(Character::isISOControl)) {
      return null;
    }
    Path file = spec.resolveSibling(path);
    if (!Files.isRegularFile(file)) {
      throw new Refusal(noFile(document, "/prereg", file));
    }
    return part(
        YamlReader.read(file, problems),
        "prereg",
        Revisions.NEWEST,
        problems,
        resolved -> Json.bind(resolved.tree().deepCopy(), Prereg.class));
  }

  private static <T> @Nullable Part<T> part(
      Document document,
      String format,
      Revisions revisions,
      List<Problem> problems,
      Function<Resolved, T> typed) {
    return Format.named(format)
        .check(document, problems, revisions)
        .map(resolved -> new Part<>(document, resolved, typed.apply(resolved)))
        .orElse(null);
  }

  private static List<Problem> absentInputs(Path file, Part<Spec> spec) {
    List<Problem> problems = new ArrayList<>();
    for (Resolved.Input input : spec.resolved().inputs()) {
      if (input.awaited() && input.glob().isPresent()) {
        continue;
      }
      Path path = file.resolveSibling(input.path());
      if (input.folder()) {
        if (!Files.isDirectory(path)) {
          problems.add(
              spec.document()
                  .invalid(
                      input.pointer(),
                      "there is no folder "
                          + TextFiles.shown(path)
                          + ". Paths are relative to this file."));
        }
      } else if (!Files.isRegularFile(path) && (!input.awaited() || Files.exists(path))) {
        problems.add(noFile(spec.document(), input.pointer(), path));
      }
    }
    return problems;
  }

  private static Problem noFile(Document document, String pointer, Path file) {
    return document.invalid(
        pointer,
        "there is no file " + TextFiles.shown(file) + ". Paths are relative to this file.");
  }

  public String name() {
    return spec().study();
  }

  public Spec spec() {
    return specPart.value();
  }

  public Prereg prereg() {
    return preregPart.value();
  }

  public Workspace workspace() {
    return Workspace.ofSpec(file);
  }

  /** Where a path that the spec gives leads. */
  public Path resolve(String path) {
    return file.resolveSibling(path);
  }

  /** The paths of the files that an input stands for now. */
  public List<String> files(Resolved.Input input) {
    return input
        .glob()
        .map(glob -> glob.beside(file, pinned()))
        .orElseGet(() -> List.of(input.path()));
  }

  /** The study's input files, read from the workspace. */
  public Inputs inputs() {
    return new Inputs() {
      @Override
      public InputStream open(String path) throws IOException {
        return Files.newInputStream(resolve(path));
      }

      @Override
      public List<String> list(String folder) {
        return Glob.ofFolder(folder).beside(file, pinned());
      }

      @Override
      public List<String> matching(String path) {
        return Glob.in(path)
            .map(glob -> glob.beside(file, pinned()))
            .orElseGet(() -> Files.exists(resolve(path)) ? List.of(path) : List.of());
      }

      @Override
      public String shown(String path) {
        // Not every system allows a star in a path.
        return Glob.in(path)
            .map(glob -> TextFiles.shown(resolve(glob.base())) + "/" + glob.rest())
            .orElseGet(() -> TextFiles.shown(resolve(path)));
      }
    };
  }

  /** A problem with the part of this study at a pointer that starts with /spec or /prereg. */
  public Problem problem(String pointer, Code code, String message) {
    return pointer.startsWith("/prereg")
        ? preregPart.document().problem(pointer.substring("/prereg".length()), code, message)
        : specPart.document().problem(pointer.substring("/spec".length()), code, message);
  }

  public List<Problem> locate(Collection<Finding> findings) {
    return findings.stream()
        .map(finding -> problem(finding.pointer(), finding.code(), finding.message()))
        .toList();
  }
}
