package dev.assay.cli.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.governance.Export;
import dev.assay.governance.LedgerResults;
import dev.assay.governance.LockBinding;
import dev.assay.governance.Preflight;
import dev.assay.governance.RunIntegrity;
import dev.assay.governance.WriteUps;
import dev.assay.governance.judge.ClaimReview;
import dev.assay.governance.prose.Sentence;
import dev.assay.governance.timestamp.Timestamps;
import dev.assay.io.file.TextFiles;
import dev.assay.ledger.Build;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.lock.LockFile;
import dev.assay.problem.Problem;
import dev.assay.run.Checksums;
import dev.assay.run.LocalStore;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.study.Prereg;
import dev.assay.workspace.Study;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Does the work of {@code assay check}. It applies the governance checks to studies, their stored
 * runs and their write-ups, and runs nothing.
 */
public final class Checking {
  private final List<Problem> problems;
  private final WriteUps writeUps = new WriteUps();
  private final Set<String> exported = new HashSet<>();
  private final Set<JsonNode> claims = new LinkedHashSet<>();

  /** How one study stands. */
  public record State(String study, boolean frozen, @Nullable String lockSha256) {}

  /** Starts a check that adds what is wrong to {@code problems}. */
  public Checking(List<Problem> problems) {
    this.problems = problems;
  }

  /** Checks one study and its runs, and notes its write-ups. */
  public State study(Study study, boolean requireFrozen, Consumer<String> warn) throws IOException {
    Ledger ledger = Ledger.read(study.workspace().ledger(study.name()));
    Optional<Lock> lock = LockBinding.lock(study, ledger);
    claims.addAll(writeUps.add(study, lock));
    Build build = Running.build(study);
    if (lock.isPresent()) {
      Timestamps.of(study.workspace(), lock.get(), ledger);
      problems.addAll(
          LockBinding.drift(study, LockBinding.changes(study, lock.get(), ledger, Lock.of(study))));
      ledger
          .last(
              entry ->
                  entry.isRun(false)
                      && entry.isOf(build)
                      && entry.lockSha256().equals(lock.get().sha256()))
          .map(Entry::result)
          .ifPresent(result -> problems.addAll(study.locate(result.findings())));
    } else if (requireFrozen) {
      problems.add(LockBinding.notFrozen(study));
    }
    problems.addAll(Preflight.checkPlan(study, ledger, warn));
    for (String folder : List.of(RunFolder.name(study.name(), build), study.name() + ".pilot")) {
      RunStore store = new LocalStore(study.workspace().runs().resolve(folder));
      if (RunIntegrity.check(store, ledger).isPresent() && store.exists(Checksums.FILE)) {
        RunFolder.lock(store);
      }
    }
    return new State(study.name(), lock.isPresent(), lock.map(Lock::sha256).orElse(null));
  }

  /** The verdicts that a ledger holds, and the plan under which they were reached. */
  public record Verdicts(Prereg prereg, List<Line> lines) {}

  /** The verdicts of a study as it stands now; empty if its run has not finished. */
  public static Optional<Verdicts> verdicts(Study study) {
    Ledger ledger = Ledger.read(study.workspace().ledger(study.name()));
    return LockBinding.lock(study, ledger)
        .flatMap(
            lock ->
                Running.result(study, lock, ledger)
                    .map(
                        result ->
                            new Verdicts(lock.judged(), HypothesesCsv.parse(result.hypotheses()))));
  }

  /** Finds frozen studies that no longer have a valid spec. Their forbidden claims still apply. */
  public List<String> orphans(Workspace workspace, Set<String> named) {
    List<String> orphans =
        workspace.studiesWithLedgers().stream().filter(name -> !named.contains(name)).toList();
    for (String name : orphans) {
      Ledger.read(workspace.ledger(name));
      LockFile.read(workspace.lock(name)).ifPresent(lock -> claims.addAll(lock.claimsInForce()));
    }
    return orphans;
  }

  /** Checks the studies' write-ups, and further ones against every claim in force for any study. */
  public List<WriteUps.Result> writeUps(Workspace workspace, List<Path> more) throws IOException {
    return writeUps(workspace, more, ClaimReview.stored(workspace));
  }

  /** The same with a given review, which may call its judge. */
  public List<WriteUps.Result> writeUps(
      Workspace workspace, List<Path> more, Optional<ClaimReview> review) throws IOException {
    claims.addAll(workspace.forbiddenClaims());
    for (Path document : more) {
      writeUps.add(document, claims);
    }
    List<WriteUps.Result> results =
        writeUps.check(new LedgerResults(workspace), name -> true, review);
    results.forEach(result -> problems.addAll(result.problems()));
    Export.near(
            Stream.concat(Stream.of(workspace.root()), results.stream().map(WriteUps.Result::file))
                .toList())
        .forEach(
            (manifest, export) -> {
              problems.addAll(
                  export.problems(
                      manifest,
                      new LedgerResults(workspace),
                      study ->
                          workspace.studiesWithLedgers().contains(study)
                              ? LockFile.read(workspace.lock(study))
                              : Optional.empty()));
              export
                  .files()
                  .keySet()
                  .forEach(name -> exported.add(TextFiles.shown(manifest.resolveSibling(name))));
            });
    return results;
  }

  /** Whether a sentence of the write-ups that were checked is its author's, and not an export's. */
  public boolean isWritten(Sentence sentence) {
    return !exported.contains(sentence.file());
  }
}
