package dev.assay.governance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.TermMean;
import dev.assay.io.digest.Sha256;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.Checksums;
import dev.assay.run.Manifest;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Checks that a run folder still holds what its checksums and the ledger say that the run wrote.
 */
public final class RunIntegrity {
  private RunIntegrity() {}

  /**
   * Checks a folder's files against SHA256SUMS, and both against the ledger.
   *
   * @return the ledger's last entry for the run in the folder; empty if it holds none
   * @throws Refusal as {@code tampered} when it cannot be trusted
   */
  public static Optional<Entry> check(RunStore store, Ledger ledger) throws IOException {
    Optional<Manifest> manifest = RunFolder.manifest(store);
    if (manifest.isEmpty()) {
      if (store.exists(Checksums.FILE) || !store.list(Stage.ARMS.folder()).isEmpty()) {
        throw new Refusal(
            tampered(
                store, RunFolder.MANIFEST, "the folder holds a run, but its manifest is missing"));
      }
      return Optional.empty();
    }
    Entry entry =
        ledger
            .last(manifest.get()::isIn)
            .orElseThrow(
                () ->
                    new Refusal(
                        tampered(
                            store,
                            RunFolder.MANIFEST,
                            "the study's ledger does not record the run in this folder")));
    Entry.Result result = entry.result();
    if (manifest.get().finished() != null) {
      Checksums found = Checksums.of(store, "");
      Refusal.ifAny(found.against(store));
      // Another branch may have finished the same attempt, so the folder's copy says which this is.
      entry = RunFolder.ledger(store).last(manifest.get()::isIn).orElse(entry);
      Refusal.ifAny(finished(store, found, entry, ledger));
    } else if (result != null
        && !requireNonNull(entry.attempt()).deterministic()
        && !Checksums.of(store, Stage.ARMS.folder())
            .trajectories()
            .equals(result.trajectoriesSha256())) {
      // An unfinished repeat of a deterministic run is thrown away, so nothing in it need hold.
      throw new Refusal(
          tampered(
              store,
              Stage.ARMS.folder(),
              "these are not the trajectories that the ledger records"));
    }
    return Optional.of(entry);
  }

  /** How a finished folder differs from what the ledger's entry for it records. */
  public static List<Problem> finished(RunStore store, Checksums found, Entry entry, Ledger ledger)
      throws IOException {
    Entry.Result result = entry.result();
    if (result == null || result.hypotheses() == null) {
      return List.of(
          tampered(store, RunFolder.MANIFEST, "the ledger does not show that this run finished"));
    }
    Ledger copy = RunFolder.ledger(store);
    List<Problem> problems = new ArrayList<>();
    if (!found.trajectories().equals(result.trajectoriesSha256())) {
      problems.add(
          tampered(
              store,
              Stage.ARMS.folder(),
              "a trajectory was changed, added or removed since the ledger recorded them"));
    } else if (!found.stages().equals(result.stagesSha256())) {
      problems.add(
          tampered(
              store,
              "",
              "a stage's files are not those that the ledger records; 'assay audit' names which"));
    }
    Map<String, String> texts = new TreeMap<>(RunFolder.history(copy, entry));
    texts.put(RunFolder.HYPOTHESES, result.hypotheses());
    if (result.means() != null) {
      texts.put(TermMean.TABLE.path(), result.means());
    }
    texts.forEach(
        (path, text) -> {
          if (!Sha256.of(text.getBytes(UTF_8)).equals(found.digests().get(path))) {
            problems.add(
                tampered(store, path, "these are not the verdicts that the ledger records"));
          }
        });
    if (!copy.beyond(ledger).isEmpty()) {
      problems.add(
          tampered(store, RunFolder.LEDGER, "the study's ledger lacks entries that this copy has"));
    }
    return problems;
  }

  private static Problem tampered(RunStore store, String path, String how) {
    return new Problem(
        store.shown(path),
        1,
        Code.TAMPERED,
        how + ". Restore the folder, or move it away to run the study afresh.");
  }
}
