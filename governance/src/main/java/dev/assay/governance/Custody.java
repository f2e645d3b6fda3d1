package dev.assay.governance;

import static java.util.Objects.requireNonNull;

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
import java.util.Optional;

/** Whether a run folder is what the ledger says that a run left there. */
public final class Custody {
  private Custody() {}

  /**
   * Checks a folder before a run builds on it.
   *
   * @return the ledger's last word on the run that it holds; empty if it holds none
   * @throws Refusal as {@code tampered} when it cannot be trusted
   */
  public static Optional<Entry> check(RunStore store, Ledger ledger) throws IOException {
    Optional<Manifest> manifest = RunFolder.manifest(store);
    if (manifest.isEmpty()) {
      if (!store.list(Stage.ARMS.folder()).isEmpty()) {
        throw tampered(
            store,
            RunFolder.MANIFEST,
            "the folder holds trajectories, but its manifest is missing");
      }
      return Optional.empty();
    }
    Entry entry =
        ledger
            .last(manifest.get()::isIn)
            .orElseThrow(
                () ->
                    tampered(
                        store,
                        RunFolder.MANIFEST,
                        "the study's ledger does not record the run in this folder"));
    Entry.Result result = entry.result();
    boolean finished = manifest.get().finished() != null;
    // An unfinished repeat of a deterministic run is thrown away, so nothing in it need hold.
    if (result == null || (!finished && requireNonNull(entry.attempt()).deterministic())) {
      return Optional.of(entry);
    }
    Checksums found = Checksums.of(store, "");
    if (finished) {
      Refusal.ifAny(found.against(store));
      if (!result.hypothesesSha256().equals(found.digests().get(RunFolder.HYPOTHESES))) {
        throw tampered(
            store, RunFolder.HYPOTHESES, "these are not the verdicts that the ledger records");
      }
    }
    if (!found.trajectories().equals(result.trajectoriesSha256())) {
      throw tampered(
          store, Stage.ARMS.folder(), "these are not the trajectories that the ledger records");
    }
    return Optional.of(entry);
  }

  private static Refusal tampered(RunStore store, String path, String how) {
    return new Refusal(
        new Problem(
            store.shown(path),
            1,
            Code.TAMPERED,
            how + ". Restore the folder, or move it away to run the study afresh."));
  }
}
