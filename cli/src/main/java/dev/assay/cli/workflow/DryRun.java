package dev.assay.cli.workflow;

import dev.assay.execution.generation.Forecast;
import dev.assay.execution.generation.Reused;
import dev.assay.execution.grading.ReuseSearch;
import dev.assay.governance.Baseline;
import dev.assay.governance.LockBinding;
import dev.assay.governance.Preflight;
import dev.assay.governance.timestamp.TimestampSeed;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.pipeline.Launch;
import dev.assay.problem.Refusal;
import dev.assay.run.LocalStore;
import dev.assay.run.OverlayStore;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import dev.assay.study.Spec;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Does the work of {@code assay run --dry-run}: it forecasts the calls that the next start would
 * make. A study that differs from its lock is taken as if it had been amended.
 */
public record DryRun(List<Forecast> models, Reused reused) {
  /**
   * What the next start would find in the run folder.
   *
   * @param spec as that start has it, with any seed that comes from a timestamp
   */
  private record Found(Spec spec, Reused reused) {}

  /** Forecasts the whole study, with a warning, if its run folder cannot be used. */
  public static DryRun of(Study study, Running.Options options, Consumer<String> warn)
      throws IOException {
    Refusal.ifAny(Preflight.check(study, options.pilot()));
    Found found = new Found(study.spec(), new Reused());
    try {
      found = find(study, options).orElse(found);
    } catch (Refusal | IOException unusable) {
      warn.accept(
          "The estimate counts nothing as reused, because the run folder cannot be used: "
              + (unusable instanceof Refusal refusal
                  ? refusal.problems().get(0)
                  : unusable.getMessage()));
    }
    return new DryRun(
        Forecast.of(found.spec, options.pilot(), study.inputs(), found.reused), found.reused);
  }

  private static Optional<Found> find(Study study, Running.Options options) throws IOException {
    Ledger ledger = Ledger.read(study.workspace().ledger(study.name()));
    if (study.spec().isRecorded() || ledger.last(entry -> entry.isRun(options.pilot())).isEmpty()) {
      return Optional.empty();
    }
    Function<String, RunStore> folders =
        name -> Launch.store(options.runner(), options.beam(), options.runs(study), name);
    Lock now = Lock.of(study);
    RunStore store = folders.apply(options.folder(study, now));
    Lock lock = options.pilot() ? now : asAmended(study, ledger, now);
    Optional<Attempts.Stored> stored =
        Attempts.Stored.in(store, ledger).filter(held -> held.isKeptUnder(lock));
    if (stored.isEmpty() && study.spec().recurring() == null) {
      return Optional.empty();
    }
    Attempt attempt = new Attempts(study, lock, now, ledger, options.pilot()).next(stored);
    if (stored.isEmpty()) {
      Baseline baseline = Baseline.find(Run.of(store, lock, attempt, study), ledger, folders);
      return Optional.of(
          search(study, lock, attempt, baseline.source(), baseline.files().keySet()));
    }
    Set<String> kept = new HashSet<>(store.list(Stage.ARMS.folder()));
    stored.get().unaccounted(store, study.spec()).forEach(kept::remove);
    stored.get().retriedBy(attempt, store).forEach(kept::remove);

    return Optional.of(search(study, lock, attempt, store, kept));
  }

  private static Found search(
      Study study, Lock lock, Attempt attempt, RunStore store, Set<String> kept)
      throws IOException {
    Path temporary = Files.createTempDirectory("assay-dry-run");
    RunStore scratch = new LocalStore(temporary);
    try {
      Run run = Run.of(new OverlayStore(scratch, store, kept), lock, attempt, study);
      RunFolder.copyInputs(run, study.inputs());
      return new Found(run.spec(), ReuseSearch.in(run));
    } finally {
      scratch.delete(scratch.listAll(""));
      Files.delete(temporary);
    }
  }

  private static Lock asAmended(Study study, Ledger ledger, Lock now) {
    Lock frozen =
        LockBinding.lock(study, ledger)
            .orElseThrow(() -> new Refusal(LockBinding.notFrozen(study)));
    if (LockBinding.changes(study, frozen, ledger, now).isEmpty()) {
      return frozen;
    }
    Lock amended = Freezing.next(study, frozen, ledger, "a dry run");
    TimestampSeed.requireSameSource(study, frozen, amended);
    return amended;
  }
}
