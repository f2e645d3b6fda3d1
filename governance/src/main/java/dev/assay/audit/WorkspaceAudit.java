package dev.assay.audit;

import dev.assay.ledger.Ledger;
import dev.assay.lock.LockFile;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;

/**
 * Compares a run folder with evidence from outside it: the workspace's lock and ledger, and what
 * shows when the plan was frozen.
 */
final class WorkspaceAudit {
  private WorkspaceAudit() {}

  static void check(Run run, Ledger copy, Audit.Request request, AuditFindings findings)
      throws IOException {
    String study = run.lock().study();
    Optional<Workspace> workspace =
        request
            .workspace()
            .filter(found -> Files.exists(found.ledger(study)) || Files.exists(found.lock(study)));

    if (workspace.isEmpty()) {
      findings.note(
          "No workspace was found to compare with."
              + (request.expectLock() != null && request.expectRun() != null
                  ? ""
                  : " A folder forged whole agrees with itself: check its digests with"
                      + " --expect-lock and --expect-run."));
    } else {
      Ledger ledger = Ledger.read(workspace.get().ledger(study));
      boolean frozen =
          LockFile.read(workspace.get().lock(study)).stream()
              .flatMap(lock -> lock.versions().stream())
              .anyMatch(lock -> lock.sha256().equals(run.lock().sha256()));
      if (!frozen && !run.attempt().pilot()) {
        findings.tampered(
            RunFolder.LOCK, "this is not the workspace's lock, nor an earlier version of it");
      } else if (!copy.beyond(ledger).isEmpty()) {
        findings.tampered(
            RunFolder.LEDGER, "the workspace's ledger lacks entries that this copy has");
      } else {
        long later = ledger.beyond(copy).stream().filter(entry -> !entry.isRun(true)).count();
        findings.note(
            "The workspace's lock and ledger agree with the folder's."
                + (later == 0
                    ? ""
                    : " Its ledger goes on to "
                        + later
                        + " later entries: this run is not the last word."));
        findings.notes().addAll(RunHistory.otherAttempts(run, ledger.beyond(copy), copy));
      }
    }
    FreezeTimeEvidence freezeTime =
        FreezeTimeEvidence.of(run, copy, workspace, request.authority());
    findings.notes().addAll(freezeTime.notes());
    findings.problems().addAll(freezeTime.problems());
    findings.note(
        "A digest proves content, not time, and no ledger sees attempts made outside it.");
  }
}
