package dev.assay.workflow;

import dev.assay.governance.Binding;
import dev.assay.governance.Preflight;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.problem.Problem;
import dev.assay.run.RunFolder;
import dev.assay.workspace.Study;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code assay check}: governance, running nothing. */
public final class Checking {
  private Checking() {}

  /** How one study stands. */
  public record State(String study, boolean frozen, @Nullable String lockSha256) {}

  /** Checks one study, adding what is wrong to {@code problems}. */
  public static State check(Study study, boolean requireFrozen, List<Problem> problems) {
    Ledger ledger = Ledger.read(study.workspace().ledger(study.name()));
    Optional<Lock> lock = Binding.lock(study, ledger);
    if (lock.isPresent()) {
      problems.addAll(Binding.drift(study, Binding.changes(lock.get(), ledger, Lock.of(study))));
    } else if (requireFrozen
        || Files.exists(
            study.workspace().runs().resolve(study.name()).resolve(RunFolder.MANIFEST))) {
      problems.add(Binding.notFrozen(study));
    }
    problems.addAll(Preflight.check(study, false));
    return new State(study.name(), lock.isPresent(), lock.map(Lock::sha256).orElse(null));
  }
}
