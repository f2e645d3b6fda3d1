package dev.assay.audit;

import dev.assay.governance.GitHistory;
import dev.assay.governance.timestamp.TimestampSeed;
import dev.assay.governance.timestamp.Timestamps;
import dev.assay.ledger.Ledger;
import dev.assay.problem.Problem;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best evidence that a study was frozen before it ran: a third party's timestamp, git
 * history, or only the author's word.
 */
record FreezeTimeEvidence(List<String> notes, List<Problem> problems) {
  private static final String RESTS = "That the plan came before the run rests on ";

  /** Collects the evidence. {@code authority} is the file of trusted certificates, if any. */
  static FreezeTimeEvidence of(
      Run run, Ledger ledger, Optional<Workspace> workspace, @Nullable Path authority)
      throws IOException {
    if (run.attempt().pilot()) {
      return new FreezeTimeEvidence(
          List.of("This is a pilot: nothing was registered before it."),
          authority == null
              ? List.of()
              : List.of(
                  AuditFindings.tampered(
                      run.store(),
                      RunFolder.LOCK,
                      1,
                      "a timestamp was expected, and a pilot has none")));
    }
    Instant started =
        ledger.entries().stream()
            .filter(entry -> entry.isRun(false))
            .findFirst()
            .orElseThrow()
            .instant();
    Timestamps.Shown stamps = Timestamps.audit(run.store(), run.lock(), authority, started);
    List<String> notes = new ArrayList<>(stamps.notes());
    if (run.lock().seedsFromTimestamp()) {
      notes.add(TimestampSeed.audit(run, ledger, authority != null && stamps.problems().isEmpty()));
    }
    notes.add(
        stamps.precede()
            ? RESTS + "a third party's timestamp, and on the author's date for the run."
            : workspace
                .map(found -> found.lock(run.lock().study()))
                .filter(Files::exists)
                .flatMap(GitHistory::firstCommitOfContent)
                .filter(started::isAfter)
                .map(
                    time ->
                        RESTS
                            + "git history: the lock was committed at "
                            + time
                            + ". Commit dates are set by their author.")
                .orElse(
                    RESTS
                        + "the author's word alone. Git history or a third party's timestamp would"
                        + " show more."));
    return new FreezeTimeEvidence(notes, stamps.problems());
  }
}
