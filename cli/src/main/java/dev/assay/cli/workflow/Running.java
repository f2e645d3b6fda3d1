package dev.assay.cli.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.analysis.row.LabelTable;
import dev.assay.analysis.row.TermMean;
import dev.assay.cli.report.Page;
import dev.assay.execution.arms.Receipts;
import dev.assay.family.evidence.DomainPrograms;
import dev.assay.governance.Adjudication;
import dev.assay.governance.Baseline;
import dev.assay.governance.Checks;
import dev.assay.governance.Commitments;
import dev.assay.governance.GovernanceReport;
import dev.assay.governance.LedgerResults;
import dev.assay.governance.LockBinding;
import dev.assay.governance.Preflight;
import dev.assay.governance.WriteUps;
import dev.assay.governance.judge.ClaimReview;
import dev.assay.governance.timestamp.Timestamps;
import dev.assay.io.file.Glob;
import dev.assay.io.json.Json;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Build;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Builds;
import dev.assay.lock.Lock;
import dev.assay.pipeline.Launch;
import dev.assay.pipeline.StudyPipeline;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.provider.Models;
import dev.assay.recorded.Recorded;
import dev.assay.run.Checksums;
import dev.assay.run.Manifest;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import dev.assay.run.Stop;
import dev.assay.run.Views;
import dev.assay.study.Labels;
import dev.assay.workspace.Study;
import dev.assay.workspace.StudyMutex;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Does the work of {@code assay run} for one study. It checks the study against its lock, records
 * the attempt in the ledger, runs the pipeline, and writes the report and checksums.
 */
public final class Running {
  private final Study study;
  private final Options options;
  private final Lock now;
  private final Launch launch;
  private final RunStore store;
  private final Path ledgerFile;

  /**
   * How to run.
   *
   * @param out stands in for the workspace's {@code runs/}
   * @param program the version of Assay
   * @param watcher shows progress until it is closed
   */
  public record Options(
      boolean pilot,
      @Nullable String out,
      String runner,
      List<String> beam,
      String program,
      Clock clock,
      Watcher watcher) {
    /** The folder that holds run folders. */
    String runs(Study study) {
      return requireNonNullElse(out, study.workspace().runs().toString());
    }

    /** The name of a study's run folder. */
    String folder(Study study, Lock now) {
      return pilot ? study.name() + ".pilot" : RunFolder.name(study.name(), Builds.in(now));
    }
  }

  /** Shows a run's progress, and handles Ctrl-C, until it is closed. */
  @FunctionalInterface
  public interface Watcher {
    /** Takes what must be closed if the process ends while calls are still in flight. */
    Closeable watch(Run run, Closeable unfinished);
  }

  /**
   * How a start treats what the folder holds.
   *
   * @param retried the conversations that the service lost, which are to be tried again
   * @param content what the ledger must record of the attempt's tasks and arms, if anything
   */
  private record Start(
      boolean keepTrajectories,
      List<String> retried,
      Entry.@Nullable Content content,
      Baseline baseline) {}

  /**
   * A run that has its verdicts.
   *
   * @param digest of its SHA256SUMS
   * @param earlier whether it was already finished, so that nothing was run now
   * @param problems what governance found during and after it
   */
  public record Finished(
      Run run,
      String digest,
      boolean earlier,
      List<WriteUps.Result> writeUps,
      List<Problem> problems) {}

  private Running(Study study, Options options) {
    this.study = study;
    this.options = options;
    this.launch = Launch.of(options.runner(), options.beam(), options.runs(study));
    this.now = Lock.of(study);
    this.store = launch.store(options.folder(study, now));
    this.ledgerFile = study.workspace().ledger(study.name());
  }

  public static Finished run(Study study, Options options) {
    Running running = new Running(study, options);
    return StudyMutex.holding(
        study,
        () -> {
          try {
            return running.start();
          } catch (IOException e) {
            throw Refusal.io(running.store.shown(""), "use the run folder", e);
          }
        });
  }

  /** Whether a study is frozen, and its ledger shows it unfinished. */
  public static boolean isDue(Study study) {
    Ledger ledger = Ledger.read(study.workspace().ledger(study.name()));
    return LockBinding.lock(study, ledger)
        .filter(lock -> result(study, lock, ledger).isEmpty())
        .isPresent();
  }

  /** The result that the ledger holds for a study as it stands now. */
  static Optional<Entry.Result> result(Study study, Lock lock, Ledger ledger) {
    return ledger.finished(
        lock.sha256(), study.prereg().analysis().look(study.spec().trials()), build(study));
  }

  /** The build that is on disk now. Only a study that recurs has its files digested for this. */
  static @Nullable Build build(Study study) {
    return study.spec().recurring() == null ? null : Builds.in(Lock.of(study));
  }

  private Finished start() throws IOException {
    Ledger ledger = Ledger.read(ledgerFile);
    Lock lock = options.pilot() ? now : bound(ledger);
    Optional<Attempts.Stored> stored = Attempts.Stored.in(store, ledger);
    Attempts attempts = new Attempts(study, lock, now, ledger, options.pilot());
    Attempt attempt = attempts.next(stored);
    Run run = Run.of(store, lock, attempt, study);
    if (stored.filter(held -> held.finished() && attempt.equals(held.attempt())).isPresent()) {
      return finished(run, Checksums.ofRun(store), true, writeUps(run));
    }
    if (options.pilot()) {
      Refusal.ifAny(Preflight.check(study, true));
    } else if (attempt.build() != null
        || !lock.inputs().equals(now.inputs())
        || Recorded.paths(study.spec(), false).stream()
            .anyMatch(path -> Glob.in(path).isPresent())) {
      // The freeze checked all that existed then, but not that a glob had all its files. Later
      // files that are unmatched still get their run.
      Refusal.ifAny(
          Preflight.check(study, false).stream()
              .filter(problem -> problem.code() != Code.UNMATCHED)
              .toList());
    }
    Refusal.ifAny(study.locate(Models.checkCap(study.spec())));
    Refusal.ifAny(study.locate(launch.lacks(run)));
    DomainPrograms.confirm(study);
    StudyPipeline pipeline = launch.compile(run);
    Refusal.ifAny(study.locate(Checks.KEYS_IN_GRAPH.findings(pipeline.keyRoutes())));
    RunFolder.requireWritable(store);
    Baseline baseline = Baseline.find(run, ledger, launch::store);
    List<String> retried = List.of();
    if (stored.isPresent()) {
      // A start may have ended before it had copied the baseline, to which it had already
      // committed.
      if (stored.get().isOpen()) {
        baseline.copyTo(store);
      }
      store.delete(stored.get().unaccounted(store, study.spec()));
      if (stored.get().isOpen() && stored.get().entry().event() == Entry.Event.VOID) {
        store.delete(store.list(Receipts.FOLDER));
      }
      retried = stored.get().retriedBy(attempt, store);
    }
    boolean keep = stored.filter(held -> held.isKeptUnder(lock)).isPresent();
    return execute(
        run,
        pipeline,
        ledger,
        new Start(keep, retried, attempts.contentToRecord(attempt), baseline));
  }

  private Lock bound(Ledger ledger) {
    Lock lock =
        LockBinding.lock(study, ledger)
            .orElseThrow(() -> new Refusal(LockBinding.notFrozen(study)));
    Refusal.ifAny(LockBinding.drift(study, LockBinding.changes(study, lock, ledger, now)));
    return lock;
  }

  private Finished execute(Run run, StudyPipeline pipeline, Ledger before, Start start)
      throws IOException {
    Manifest manifest =
        Manifest.starting(
            run, options.program(), Views.REVISION, options.runner(), options.clock());
    Map<String, byte[]> tokens =
        options.pilot() ? Map.of() : Timestamps.of(study.workspace(), run.lock(), before);
    // Repeating a finished run adds nothing to the ledger, unless it comes out differently.
    Optional<Entry> repeated =
        before.last(manifest::isIn).filter(entry -> entry.event() == Entry.Event.FINISH);
    RunRecord record = new RunRecord(run, before, ledgerFile, options.clock());
    Commitments existing =
        RunRecord.commits(run.attempt())
            ? Commitments.of(store).plus(start.baseline().files())
            : null;
    if (repeated.isEmpty()) {
      record.start(existing == null ? null : existing.commitment(false), start.content());
    }
    try {
      RunFolder.open(run, manifest, record.ledger(), study.inputs(), start.keepTrajectories());
      start.baseline().copyTo(store);
      if (existing != null) {
        existing.write();
      }
      store.delete(store.list(Receipts.FOLDER));
      store.delete(start.retried());
      String labels = copyLabels();
      for (Map.Entry<String, byte[]> token : tokens.entrySet()) {
        store.write(token.getKey(), token.getValue());
      }
      runToTheEnd(run, pipeline, record);
      Entry.Commitment baseline = Baseline.commit(run);
      Checksums files = RunFolder.collect(store);
      Entry.Result result =
          new Entry.Result(
              files.trajectories(),
              files.stages(),
              new String(store.bytes(RunFolder.HYPOTHESES), UTF_8),
              Adjudication.findings(store),
              labels,
              TermMean.TABLE.text(store).orElse(null));
      if (repeated.filter(entry -> result.equals(entry.result())).isEmpty()) {
        record.finish(result, baseline);
      }
      List<WriteUps.Result> writeUps = writeUps(run);
      store.write(GovernanceReport.FILE, Json.pretty(GovernanceReport.of(run, writeUps)));
      // From the folder alone, as an audit will see the run.
      store.write(RunFolder.REPORT, Page.of(Run.of(store, RunFolder.lock(store), run.attempt())));
      return finished(
          run,
          RunFolder.seal(store, files, manifest.finishing(options.clock()), record.ledger()),
          false,
          writeUps);
    } catch (IOException e) {
      throw stoppedBy(e, record);
    }
  }

  /**
   * Gives the run the reference labels as they are now, and returns their digest if there are any.
   */
  private @Nullable String copyLabels() throws IOException {
    Labels labels = study.prereg().labels();
    return labels == null || options.pilot()
        ? null
        : RunFolder.copyIfPresent(
            store, labels.path(study.resolve(""), study.spec()), LabelTable.copy(labels));
  }

  private void runToTheEnd(Run run, StudyPipeline pipeline, RunRecord record) throws IOException {
    Closeable progress = options.watcher().watch(run, () -> record.stop(false));
    try (progress) {
      record.beginCalls();
      pipeline.execute();
      Optional<Stop> stop = Stop.read(store);
      if (stop.isPresent()) {
        record.stop(true);
        throw new Refusal(study.locate(List.of(stop.get().finding())));
      }
    }
    record.requireOwnOutcomes();
  }

  private Refusal stoppedBy(IOException failure, RunRecord record) {
    String cause =
        failure instanceof FileSystemException failed
            ? "cannot use " + failed.getFile() + ": " + Refusal.explain(failure)
            : failure.getMessage() + ". Mend the cause.";
    Refusal refusal =
        new Refusal(
            new Problem(
                store.shown(""), 1, Code.STOPPED, new Stop("/spec", cause).finding().message()));
    try {
      // On a full disk this makes room for the ledger's line. The next start copies them again.
      // A job on another runner may still be reading them.
      if (options.runner().equals("direct")
          && RunFolder.manifest(store)
              .filter(manifest -> manifest.finished() == null)
              .isPresent()) {
        store.delete(store.list(Stage.TASKS.file("inputs")));
      }
      record.stop(false);
    } catch (IOException | Refusal unrecorded) {
      // The start then counts as one that was killed, and its receipts account for its outcomes.
      refusal.addSuppressed(unrecorded);
    }
    return refusal;
  }

  private List<WriteUps.Result> writeUps(Run run) throws IOException {
    WriteUps writeUps = new WriteUps();
    // A write-up is about the real run, so a pilot neither passes nor fails it.
    if (!options.pilot()) {
      writeUps.add(study, Optional.of(run.lock()));
    }
    return writeUps.check(
        new LedgerResults(study.workspace()),
        name -> true,
        options.pilot() || study.spec().documents().isEmpty()
            ? Optional.empty()
            : ClaimReview.stored(study.workspace()));
  }

  private Finished finished(Run run, String digest, boolean earlier, List<WriteUps.Result> writeUps)
      throws IOException {
    List<Problem> problems = new ArrayList<>(study.locate(Adjudication.findings(store)));
    writeUps.forEach(result -> problems.addAll(result.problems()));
    return new Finished(run, digest, earlier, writeUps, problems);
  }
}
