package dev.assay.cli.workflow;

import static java.util.Objects.requireNonNull;

import dev.assay.audit.ZipStore;
import dev.assay.io.file.TextFiles;
import dev.assay.ledger.Entry;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.LocalStore;
import dev.assay.run.Manifest;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Opens a run for reading, from its folder or from a zip of one. */
public record StoredRun(RunStore store) implements Closeable {
  public static StoredRun open(Path path) throws IOException {
    try {
      return new StoredRun(Files.isRegularFile(path) ? ZipStore.open(path) : new LocalStore(path));
    } catch (ZipException e) {
      throw Refusal.invalid(
          TextFiles.shown(path),
          1,
          "this is not a whole zip file ("
              + e.getMessage()
              + "). Give a run folder, or a zip of one.");
    }
  }

  public Manifest manifest() throws IOException {
    return RunFolder.manifest(store)
        .orElseThrow(
            () ->
                Refusal.invalid(
                    store.shown(""),
                    1,
                    "there is no run here. Give a run's folder, such as runs/NAME, or a zip of"
                        + " one."));
  }

  /**
   * The run, as its own lock and ledger describe it. Its files are not compared with their digests.
   */
  public Run run() throws IOException {
    Manifest manifest = manifest();
    Entry entry =
        RunFolder.ledger(store)
            .last(manifest::isIn)
            .orElseThrow(
                () ->
                    new Refusal(
                        new Problem(
                            store.shown(RunFolder.LEDGER),
                            1,
                            Code.TAMPERED,
                            "the ledger does not record this run. Restore the folder.")));
    return Run.of(store, RunFolder.lock(store), requireNonNull(entry.attempt()));
  }

  @Override
  public void close() throws IOException {
    if (store instanceof Closeable zip) {
      zip.close();
    }
  }
}
