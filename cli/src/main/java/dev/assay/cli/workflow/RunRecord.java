package dev.assay.cli.workflow;

import dev.assay.call.ModelClients;
import dev.assay.execution.arms.Receipts;
import dev.assay.governance.Commitments;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.run.Run;
import dev.assay.run.RunStore;
import dev.assay.study.ModelSpec;
import dev.assay.study.Spec;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * Writes one start of a run into the ledger: that it began, and then how it stopped or what it
 * found. Ctrl-C reaches it on another thread.
 */
final class RunRecord {
  private final Run run;
  private final Path file;
  private final Clock clock;
  private Ledger ledger;

  /** The entry of this start, until it has ended. A finished run that is only repeated has none. */
  private @Nullable Entry started;

  private boolean called;

  RunRecord(Run run, Ledger ledger, Path file, Clock clock) {
    this.run = run;
    this.ledger = ledger;
    this.file = file;
    this.clock = clock;
  }

  synchronized Ledger ledger() {
    return ledger;
  }

  /**
   * Whether the ledger commits to the run's outcomes. Anyone can make a deterministic run again.
   */
  static boolean commits(Attempt attempt) {
    return !attempt.deterministic() && !attempt.pilot();
  }

  synchronized void start(Entry.@Nullable Commitment existing, Entry.@Nullable Content content) {
    append(
        entry(run.attempt().pilot() ? Entry.Event.PILOT : Entry.Event.ATTEMPT)
            .with(existing, content));
    started = ledger.last(entry -> true).orElseThrow();
  }

  /** From here on, models may be called. */
  synchronized void beginCalls() {
    called = true;
  }

  /**
   * Records that the run has stopped.
   *
   * @param complete whether all its workers have ended
   * @throws Refusal as {@code tampered} if outcomes were changed while it ran
   */
  synchronized void stop(boolean complete) throws IOException {
    Entry start = started;
    started = null;
    if (start == null) {
      return;
    }
    RunStore store = run.store();
    if (!called) {
      append(entry(Entry.Event.VOID).with(start.commitment(), null));
      return;
    }
    Commitments existing = commits(run.attempt()) ? Commitments.of(store) : null;
    // Workers that are still running store files faster than they can be compared with receipts.
    if (existing != null && complete) {
      existing.unaccounted(start, inFlight(run.spec()));
    }
    boolean replied =
        run.spec().isRecorded()
            || !store.list(Trajectory.FOLDER).isEmpty()
            || !store.list(Receipts.FOLDER).isEmpty()
            || ModelClients.holdsReplies(store);
    if (!replied || (existing != null && complete)) {
      if (existing != null) {
        existing.write();
      }
      append(
          entry(replied ? Entry.Event.STOP : Entry.Event.VOID)
              .with(existing == null ? null : existing.commitment(complete), null));
    } else if (existing != null) {
      Commitments promised = Commitments.promised(store, start);
      promised.write();
      append(entry(Entry.Event.STOP).with(promised.commitment(false), null));
    }
  }

  /** Refuses a run whose outcomes were changed while it ran. */
  synchronized void requireOwnOutcomes() throws IOException {
    if (started != null && commits(run.attempt())) {
      Commitments.of(run.store()).unaccounted(started, inFlight(run.spec()));
    }
  }

  synchronized void finish(Entry.Result result, Entry.@Nullable Commitment baseline) {
    started = null;
    append(entry(Entry.Event.FINISH).with(result).with(baseline, null));
  }

  /** The most conversations that a run has under way at once. */
  static int inFlight(Spec spec) {
    return spec.callees().values().stream().mapToInt(ModelSpec::concurrency).sum();
  }

  private Entry entry(Entry.Event event) {
    return Entry.of(event, run.lock().sha256(), run.attempt());
  }

  private void append(Entry entry) {
    ledger = ledger.append(file, clock, entry);
  }
}
