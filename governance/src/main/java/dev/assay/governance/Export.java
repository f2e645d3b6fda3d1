package dev.assay.governance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.Field;
import dev.assay.governance.citation.CitedStudy;
import dev.assay.governance.citation.Results;
import dev.assay.io.digest.Sha256;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.lock.Lock;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The manifest that {@code assay export} leaves beside its files, by which a check finds that they
 * were edited or have become stale.
 *
 * @param study as a write-up cites it
 * @param resultsSha256 over the rows and means that were exported; absent for a plan
 * @param files the digest of each, by its name
 */
public record Export(
    int format,
    String study,
    String lockSha256,
    @Nullable String resultsSha256,
    SortedMap<String, String> files) {
  public static final String RESULTS = "results.export.json";
  public static final String PLAN = "plan.export.json";

  private static final int DEEPEST = 5;
  private static final Pattern SKIPPED = Pattern.compile("\\..*|runs|target|node_modules|venv");
  private static final Pattern FILE_NAME = Pattern.compile("\\w[\\w.-]*");

  /** The digest of a study's results. It leaves out wording, which a later release may change. */
  public static String digest(CitedStudy results) {
    return Sha256.ofJson(
        List.of(
            results.rows().stream()
                .map(
                    row ->
                        Stream.of(
                                Field.HYPOTHESIS,
                                Field.STRATUM,
                                Field.VERDICT,
                                Field.STANDING,
                                Field.VALUE,
                                Field.CI_LOW,
                                Field.CI_HIGH,
                                Field.N_TASKS,
                                Field.ATTEMPT,
                                Field.LOOK,
                                Field.LOCK_SHA256)
                            .map(row::get)
                            .toList())
                .toList(),
            results.means().stream().map(mean -> String.valueOf(mean.value())).toList()));
  }

  /** The digest of a file, which git's and editors' changes to line ends leave as it is. */
  public static String digest(String name, byte[] content) {
    return Sha256.of(
        name.endsWith(".pdf")
            ? content
            : new String(content, UTF_8)
                .replace("\ufeff", "")
                .replace("\r\n", "\n")
                .stripTrailing()
                .getBytes(UTF_8));
  }

  public static Export read(Path file) {
    try {
      Export export = Json.read(TextFiles.read(file, 1 << 20).getBytes(UTF_8), Export.class);
      if (export.format == 1
          && Stream.of(export.study, export.lockSha256, export.files).allMatch(Objects::nonNull)
          && export.files.keySet().stream().allMatch(FILE_NAME.asMatchPredicate())) {
        return export;
      }
    } catch (IOException e) {
      // The refusal below says what to do.
    }
    throw Refusal.invalid(
        TextFiles.shown(file),
        1,
        "this is not the manifest of an export. Delete it and the exported files, and export"
            + " again.");
  }

  /** The exports in or below some folders, or the folders of some files, by their manifests. */
  public static SortedMap<Path, Export> near(Collection<Path> places) throws IOException {
    SortedMap<Path, Export> found = new TreeMap<>();
    for (Path top :
        places.stream()
            .map(place -> place.toAbsolutePath().normalize())
            .map(place -> Files.isDirectory(place) ? place : requireNonNull(place.getParent()))
            .distinct()
            .toList()) {
      Files.walkFileTree(
          top,
          Set.of(),
          DEEPEST,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              if (!folder.equals(top)
                  && SKIPPED.matcher(folder.getFileName().toString()).matches()) {
                return FileVisitResult.SKIP_SUBTREE;
              }
              Stream.of(RESULTS, PLAN)
                  .map(folder::resolve)
                  .filter(Files::isRegularFile)
                  .forEach(file -> found.computeIfAbsent(file, Export::read));
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
              return FileVisitResult.CONTINUE;
            }
          });
    }
    return found;
  }

  /**
   * What is wrong with the export whose manifest this is. Its author may delete the files that a
   * paper does not use. An export of a study that is not known here can only be found edited.
   */
  public List<Problem> problems(
      Path manifest, Results results, Function<String, Optional<Lock>> locks) {
    List<Problem> problems = new ArrayList<>();
    files.forEach(
        (name, digest) -> {
          Path file = manifest.resolveSibling(name);
          try {
            if (Files.exists(file) && !digest(name, Files.readAllBytes(file)).equals(digest)) {
              problems.add(
                  new Problem(
                      TextFiles.shown(file),
                      1,
                      Code.TAMPERED,
                      "this file was edited after 'assay export' wrote it. Keep your own words in"
                          + " another file, delete this one and export again."));
            }
          } catch (IOException e) {
            throw Refusal.io(TextFiles.shown(file), "read this file", e);
          }
        });
    boolean stale =
        resultsSha256 == null
            ? locks.apply(study).filter(lock -> !lock.sha256().equals(lockSha256)).isPresent()
            : results.study(study).filter(now -> !digest(now).equals(resultsSha256)).isPresent();
    if (stale) {
      problems.add(
          new Problem(
              TextFiles.shown(manifest),
              1,
              Code.DRIFT,
              "this export is stale: it does not show the present "
                  + (resultsSha256 == null ? "plan" : "results")
                  + " of "
                  + Problem.quote(study)
                  + ". Export again, or delete it."));
    }
    return problems;
  }
}
