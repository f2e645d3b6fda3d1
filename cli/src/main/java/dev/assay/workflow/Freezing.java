package dev.assay.workflow;

import dev.assay.governance.Binding;
import dev.assay.governance.Preflight;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.lock.LockFile;
import dev.assay.problem.Refusal;
import dev.assay.workspace.Study;
import dev.assay.workspace.StudyGuard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;

/** {@code assay freeze}. */
public final class Freezing {
  private Freezing() {}

  /** A study's lock, and whether this command wrote it. */
  public record Frozen(Lock lock, boolean written) {}

  public static Frozen freeze(Study study, Clock clock) {
    return StudyGuard.holding(
        study,
        () -> {
          Path ledgerFile = study.workspace().ledger(study.name());
          Path lockFile = study.workspace().lock(study.name());
          Ledger ledger = Ledger.read(ledgerFile);
          Lock now = Lock.of(study);
          // The ledger is written first, so a freeze that was cut short ends here.
          if (!Files.exists(lockFile)
              && ledger
                  .last(entry -> !entry.isRun(true))
                  .filter(entry -> entry.lockSha256().equals(now.sha256()))
                  .isPresent()) {
            LockFile.write(lockFile, now);
            return new Frozen(now, true);
          }
          Optional<Lock> frozen = Binding.lock(study, ledger);
          if (frozen.isPresent()) {
            Refusal.ifAny(Binding.drift(study, Binding.changes(frozen.get(), ledger, now)));
            return new Frozen(frozen.get(), false);
          }
          Refusal.ifAny(Preflight.check(study, false));
          ledger.append(ledgerFile, clock, Entry.Event.FREEZE, now.sha256(), null, null);
          LockFile.write(lockFile, now);
          return new Frozen(now, true);
        });
  }
}
