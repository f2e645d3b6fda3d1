package dev.assay.audit;

import static java.util.Objects.requireNonNullElse;

import dev.assay.io.file.Glob;
import dev.assay.ledger.Build;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Builds;
import dev.assay.lock.Lock;
import dev.assay.recorded.Recorded;
import dev.assay.run.Checksums;
import dev.assay.run.Manifest;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Checks that a run folder's manifest, ledger and input files are those that its lock calls for.
 */
final class LockAudit {
  private LockAudit() {}

  static void check(
      Run run, Manifest manifest, Ledger ledger, Checksums found, AuditFindings findings) {
    Lock lock = run.lockAsRun();
    Build build = run.attempt().build();
    if (!run.attempt().pilot()
        && !Objects.equals(
            Builds.in(lock.withInputs(new TreeMap<>(run.attempt().inputs()))),
            build == null ? null : build.against(null))) {
      findings.tampered(
          RunFolder.LEDGER, "the ledger's build is not the one that the run's files give");
    }
    if (manifest.finished() == null || !manifest.describes(run)) {
      findings.tampered(
          RunFolder.MANIFEST, "the manifest does not describe a finished run of the folder's lock");
    }
    List<String> versions = lock.versions().stream().map(Lock::sha256).toList();
    if (!run.attempt().pilot() && !ledger.versions().equals(versions)) {
      findings.tampered(
          RunFolder.LOCK, "the lock's versions are not those that the ledger records");
    }
    run.attempt()
        .inputs()
        .forEach(
            (path, read) -> {
              if (!read.equals(found.digests().get(run.copyOf(path)))
                  || !read.equals(requireNonNullElse(lock.inputs().get(path), read))) {
                findings.tampered(
                    run.copyOf(path), "this is not the file that was pinned as " + path);
              }
            });
    if (Recorded.paths(run.spec(), run.attempt().pilot()).stream()
        .flatMap(path -> Glob.select(path, lock.inputs().keySet()).stream())
        .anyMatch(path -> !run.attempt().inputs().containsKey(path))) {
      findings.tampered(RunFolder.LEDGER, "the run left out a file that the lock pins");
    }
    // Only recorded files may be awaited, or kept for a pilot.
    if (!run.spec().isRecorded()
        && !run.attempt().inputs().keySet().equals(lock.inputs().keySet())) {
      findings.tampered(RunFolder.LEDGER, "the run read other files than the lock pins");
    }
    for (Lock version : lock.versions()) {
      Lock.Amendment amendment = version.amendment();
      if (amendment != null) {
        findings.note(
            "Version "
                + version.version()
                + " was an amendment "
                + (amendment.outcomesExisted() ? "after" : "before")
                + " outcomes existed: "
                + amendment.reason());
      }
    }
  }
}
