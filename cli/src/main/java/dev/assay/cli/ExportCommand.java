package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.cli.export.Registration;
import dev.assay.cli.export.RunExport;
import dev.assay.cli.workflow.StoredRun;
import dev.assay.governance.Export;
import dev.assay.governance.LedgerResults;
import dev.assay.governance.LockBinding;
import dev.assay.governance.RunIntegrity;
import dev.assay.governance.citation.CitedStudy;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.Checksums;
import dev.assay.run.LocalStore;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.workspace.Study;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Implements {@code assay export}, which writes a run's results for a paper, or a frozen plan for a
 * registry.
 */
@Command(
    name = "export",
    description =
        "Write a run's tables, figures and methods for a paper, or a frozen plan for a registry.")
final class ExportCommand extends BaseCommand {
  @Parameters(
      paramLabel = "RUN_DIR|ZIP|SPEC",
      description = "Export this finished run, or the plan of this frozen study.")
  private Path path = Path.of("");

  @Option(
      names = "--to",
      paramLabel = "DIR",
      description =
          "Write the files to this folder. A run needs one. Without it, a plan is printed.")
  private @Nullable Path to;

  ExportCommand(Console console) {
    super(console);
  }

  @Override
  void execute() throws IOException {
    working(path, "exporting");
    if (path.toString().matches("(?is).*\\.ya?ml")) {
      plan();
    } else if (to == null) {
      throw Refusal.invalid(
          "assay", 1, "a run is exported as several files. Name their folder with --to DIR.");
    } else {
      try (StoredRun stored = StoredRun.open(path)) {
        results(stored, to);
      }
    }
  }

  private void plan() throws IOException {
    Study study = Study.load(path);
    Ledger ledger = Ledger.read(study.workspace().ledger(study.name()));
    Lock lock =
        LockBinding.lock(study, ledger)
            .orElseThrow(() -> new Refusal(LockBinding.notFrozen(study)));
    Refusal.ifAny(
        LockBinding.drift(study, LockBinding.changes(study, lock, ledger, Lock.of(study))));
    String text = Registration.of(lock, study.spec(), ledger);
    if (to == null) {
      json.put("plan", text);
      say(text.stripTrailing());
    } else {
      write(
          to.resolve(Export.PLAN),
          study.name(),
          lock,
          null,
          Map.of("plan.md", text.getBytes(UTF_8)));
    }
  }

  private void results(StoredRun stored, Path folder) throws IOException {
    if (stored.manifest().finished() == null) {
      throw Refusal.invalid(
          TextFiles.shown(path), 1, "this run has not finished. Resume it with 'assay run'.");
    }
    RunIntegrity.check(stored.store(), RunFolder.ledger(stored.store()));
    Run run = stored.run();
    String name = CitedStudy.nameOf(run);
    CitedStudy own = CitedStudy.of(run);
    // A merge can show that another attempt came first, which only the workspace's ledger knows.
    CitedStudy results =
        new LedgerResults(Workspace.ofSpec(path))
            .study(name)
            .filter(now -> withoutStandings(now).equals(withoutStandings(own)))
            .orElse(own);
    write(
        folder.resolve(Export.RESULTS),
        name,
        run.lock(),
        Export.digest(results),
        RunExport.files(run, results));
  }

  private static List<Line> withoutStandings(CitedStudy study) {
    return study.rows().stream().map(row -> row.with(Field.STANDING, "")).toList();
  }

  /** Replaces an earlier export of the same study, and no other file. */
  private void write(
      Path manifest, String study, Lock lock, @Nullable String results, Map<String, byte[]> files)
      throws IOException {
    Path folder = requireNonNull(manifest.toAbsolutePath().getParent());
    if (Stream.iterate(folder.normalize(), Objects::nonNull, Path::getParent)
        .anyMatch(
            at ->
                Files.exists(at.resolve(Checksums.FILE))
                    && Files.exists(at.resolve(RunFolder.LOCK)))) {
      throw Refusal.invalid(
          TextFiles.shown(folder),
          1,
          "a file added to a run folder would fail its audit. Export to another folder.");
    }
    Map<String, String> before = new TreeMap<>();
    if (Files.exists(manifest)) {
      Export earlier = Export.read(manifest);
      if (!earlier.study().replaceFirst("\\.pilot$", "").equals(lock.study())) {
        throw Refusal.invalid(
            TextFiles.shown(folder),
            1,
            "this folder holds an export of "
                + Problem.quote(earlier.study())
                + ". Give each study a folder of its own.");
      }
      before.putAll(earlier.files());
    }
    SortedMap<String, String> digests = new TreeMap<>();
    files.forEach((name, content) -> digests.put(name, Export.digest(name, content)));
    List<Problem> inTheWay = new ArrayList<>();
    for (String name : Stream.concat(files.keySet().stream(), before.keySet().stream()).toList()) {
      Path file = folder.resolve(name);
      if (Files.exists(file)
          && !Arrays.asList(before.get(name), digests.get(name))
              .contains(Export.digest(name, Files.readAllBytes(file)))) {
        inTheWay.add(
            Problem.invalid(
                TextFiles.shown(file),
                1,
                "this file has been written or edited by hand, and the export would replace it."
                    + " Move or delete it first."));
      }
    }
    Refusal.ifAny(inTheWay);
    RunStore out = new LocalStore(folder);
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      out.write(file.getKey(), file.getValue());
    }
    out.delete(before.keySet().stream().filter(name -> !files.containsKey(name)).toList());
    TextFiles.replace(manifest, Json.pretty(new Export(1, study, lock.sha256(), results, digests)));
    json.put("study", study)
        .put("folder", TextFiles.shown(folder))
        .set("files", Json.tree(digests.keySet()));
    say("Wrote to " + TextFiles.shown(folder) + ": " + String.join(", ", digests.keySet()));
  }
}
