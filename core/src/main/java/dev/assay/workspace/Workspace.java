package dev.assay.workspace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.file.StrayFiles;
import dev.assay.io.file.TextFiles;
import dev.assay.io.yaml.Document;
import dev.assay.io.yaml.YamlReader;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.study.schema.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Locates the files of a workspace, which is the folder that holds {@code specs}, {@code prereg}
 * and {@code runs}.
 */
public record Workspace(Path root) {
  private static final String LEDGER = ".ledger.jsonl";

  /** The workspace of a spec: the parent of its folder. */
  public static Workspace ofSpec(Path spec) {
    return new Workspace(spec.toAbsolutePath().resolve("../..").normalize());
  }

  /** The nearest workspace at or above a folder. */
  public static Optional<Workspace> around(Path folder) {
    for (Path at = folder.toAbsolutePath().normalize(); at != null; at = at.getParent()) {
      if (Files.isDirectory(at.resolve("specs"))) {
        return Optional.of(new Workspace(at));
      }
    }
    return Optional.empty();
  }

  public List<Path> specs() {
    return files("specs", name -> name.endsWith(".yaml") || name.endsWith(".yml"));
  }

  public Path lock(String study) {
    return root.resolve("prereg").resolve(study + ".lock.json");
  }

  public Path ledger(String study) {
    return root.resolve("prereg").resolve(study + LEDGER);
  }

  /** The names of the studies that were ever frozen or piloted here. */
  public List<String> studiesWithLedgers() {
    return files("prereg", name -> name.endsWith(LEDGER)).stream()
        .map(file -> file.getFileName().toString())
        .map(name -> name.substring(0, name.length() - LEDGER.length()))
        .toList();
  }

  /** Reads and validates {@code governance/forbidden-claims.yaml}, if there is one. */
  public Optional<Document> claimList() {
    Path file = root.resolve("governance/forbidden-claims.yaml");
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    List<Problem> problems = new ArrayList<>();
    Document document = YamlReader.read(file, problems);
    Format.named("forbidden-claims").check(document, problems);
    problems.addAll(document.repeatedIds("/claims"));
    Refusal.ifAny(problems);
    return Optional.of(document);
  }

  /** The entries of the list of forbidden claims, by id. */
  public List<JsonNode> forbiddenClaims() {
    return claimList().stream()
        .flatMap(list -> list.root().path("claims").valueStream())
        .sorted(Comparator.comparing(claim -> claim.path("id").asText()))
        .toList();
  }

  public Path runs() {
    return root.resolve("runs");
  }

  private List<Path> files(String folder, Predicate<String> named) {
    Path path = root.resolve(folder);
    if (!Files.isDirectory(path)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(path)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> named.test(name) && !name.startsWith(".") && !StrayFiles.isStray(name))
          .map(path::resolve)
          .sorted()
          .toList();
    } catch (IOException e) {
      throw Refusal.io(TextFiles.shown(path), "list this folder", e);
    }
  }
}
