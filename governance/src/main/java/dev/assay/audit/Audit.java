package dev.assay.audit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.assay.governance.Adjudication;
import dev.assay.governance.Baseline;
import dev.assay.governance.Commitments;
import dev.assay.governance.GovernanceReport;
import dev.assay.governance.RowValidity;
import dev.assay.governance.RunIntegrity;
import dev.assay.governance.WriteUps;
import dev.assay.io.digest.Sha256;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.Checksums;
import dev.assay.run.Manifest;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Views;
import dev.assay.study.schema.Revisions;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@code assay audit}. It checks a run folder's digests, lock and ledger, re-derives its
 * stages, and reports what the folder proves and what is wrong with it.
 */
public final class Audit {
  private final RunStore store;
  private final Request request;
  private final AuditFindings findings;

  /**
   * What the auditor knows from elsewhere.
   *
   * @param workspace where the study's own lock and ledger may be
   * @param rulings a judge's rulings on the documents, in place of the workspace's
   * @param requireRederived whether anything that could not be derived again is a problem
   */
  public record Request(
      Optional<Workspace> workspace,
      List<Path> documents,
      @Nullable Path rulings,
      @Nullable String expectLock,
      @Nullable String expectRun,
      @Nullable Path authority,
      boolean requireRederived,
      Pages pages) {}

  /** How this release writes a run's report.html. */
  @FunctionalInterface
  public interface Pages {
    String of(Run run) throws IOException;
  }

  /**
   * What the audit found.
   *
   * @param rederived whether every step was derived again and agrees
   * @param viewsConfirmed whether the stored sentences and report are those that this release
   *     writes
   */
  public record Outcome(
      Run run,
      String digest,
      boolean rederived,
      boolean viewsConfirmed,
      List<StepOutcome> steps,
      List<String> notes,
      List<WriteUps.Result> writeUps,
      List<Problem> problems) {}

  /** Shows an outcome. Its run can be read only during the call. */
  @FunctionalInterface
  public interface Display {
    void show(Outcome outcome) throws IOException;
  }

  private Audit(RunStore store, Request request) {
    this.store = store;
    this.request = request;
    this.findings = new AuditFindings(store);
  }

  /**
   * Audits a folder.
   *
   * @throws Refusal when it is too broken to audit any further
   */
  public static void of(RunStore store, Request request, Display display) throws IOException {
    if (!store.exists(RunFolder.MANIFEST)
        && !store.exists(Checksums.FILE)
        && !store.exists(RunFolder.LOCK)) {
      throw Refusal.invalid(
          store.shown(""),
          1,
          "this is not a run folder. Give one such as runs/NAME, or a zip of one.");
    }
    Audit audit = new Audit(store, request);
    try {
      audit.run(display);
      return;
    } catch (Refusal refusal) {
      // A parse error in an altered file is a result of tampering, not the auditor's bad input.
      boolean altered = audit.findings.problems().stream().anyMatch(Audit::isTampering);
      refusal.problems().stream()
          .filter(problem -> !altered || isTampering(problem))
          .forEach(audit.findings.problems()::add);
    } catch (JsonProcessingException
        | NoSuchFileException
        | IllegalArgumentException
        | IllegalStateException e) {
      audit.findings.tampered(
          "", "the run cannot be read as Assay wrote it (" + e.getMessage() + ")");
    }
    throw new Refusal(audit.findings.problems());
  }

  private static boolean isTampering(Problem problem) {
    return problem.code() == Code.TAMPERED;
  }

  private void run(Display display) throws IOException {
    Manifest manifest =
        RunFolder.manifest(store)
            .orElseThrow(() -> new Refusal(problem(RunFolder.MANIFEST, "the file is missing")));
    if (manifest.finished() == null && !store.exists(Checksums.FILE)) {
      throw new Refusal(
          new Problem(
              store.shown(""),
              1,
              Code.STOPPED,
              "this run has not finished, so it has no verdicts to audit. Run it again to"
                  + " resume."));
    }
    Checksums found = Checksums.of(store, "");
    findings.problems().addAll(found.against(store));
    String digest = Checksums.ofRun(store);
    Lock lock = RunFolder.lock(store);
    expect(Checksums.FILE, "run", request.expectRun(), digest);
    expect(RunFolder.LOCK, "lock", request.expectLock(), lock.sha256());
    Ledger ledger = RunFolder.ledger(store);
    Entry entry =
        ledger
            .last(manifest::isIn)
            .orElseThrow(
                () ->
                    new Refusal(problem(RunFolder.LEDGER, "the ledger does not record this run")));
    Run run = Run.of(store, lock, requireNonNull(entry.attempt()));
    LockAudit.check(run, manifest, ledger, found, findings);
    findings.problems().addAll(RunIntegrity.finished(store, found, entry, ledger));
    try {
      Baseline.audit(run, found, ledger).ifPresent(findings::note);
      Commitments.requireKept(store, found, ledger, run.attempt());
    } catch (Refusal broken) {
      findings.problems().addAll(broken.problems());
    }
    findings.notes().addAll(RunHistory.notes(run, ledger));
    WorkspaceAudit.check(run, ledger, request, findings);
    rederive(run, manifest, found, digest, display);
  }

  private void rederive(Run run, Manifest manifest, Checksums found, String digest, Display display)
      throws IOException {
    boolean sameViews = manifest.page() == Views.REVISION;
    try (Rederivation rederivation = new Rederivation(run, found, sameViews)) {
      List<Problem> differences = rederivation.check();
      findings.problems().addAll(differences);
      boolean rederived = isComplete(run.lock(), rederivation.outcomes()) && differences.isEmpty();
      if (rederived
          && !store
              .read(GovernanceReport.FILE, GovernanceReport.class)
              .agreesWith(run, sameViews)) {
        findings.tampered(GovernanceReport.FILE, "it does not report what the run's stages found");
      }
      if (rederived && !run.attempt().isStrict()) {
        findings.notes().addAll(RunHistory.underTodaysRules(run));
        findings.notes().addAll(RowValidity.notes(run));
      }
      boolean viewsConfirmed = false;
      if (rederived && findings.problems().isEmpty()) {
        viewsConfirmed = checkViews(run, manifest, found, rederivation.isReworded());
      } else {
        findings.note(RunFolder.REPORT + " was NOT confirmed.");
      }
      Run shown = rederivation.inOwnWords();
      for (Finding finding : Adjudication.findings(shown.store())) {
        findings
            .problems()
            .add(
                new Problem(
                    store.shown(GovernanceReport.FILE), 1, finding.code(), finding.message()));
      }
      List<WriteUps.Result> writeUps = WriteUpAudit.check(shown, request, findings);
      display.show(
          new Outcome(
              shown,
              digest,
              rederived,
              viewsConfirmed,
              rederivation.outcomes(),
              findings.notes(),
              writeUps,
              findings.problems()));
    }
  }

  private void expect(String file, String what, @Nullable String expected, String found) {
    if (expected != null && !expected.equalsIgnoreCase(found)) {
      findings.tampered(
          file, "the " + what + "'s digest is " + found + ", not the expected " + expected);
    }
  }

  /** Notes what was left out, and says whether nothing was. */
  private boolean isComplete(Lock lock, List<StepOutcome> steps) {
    Revisions revisions = lock.revisions();
    List<String> lacking =
        revisions.missing().stream().map(id -> id + " revision " + revisions.of(id)).toList();
    List<String> leftOut =
        steps.stream()
            .filter(step -> step.state() == StepOutcome.State.LEFT_OUT)
            .map(StepOutcome::step)
            .toList();
    if (lacking.isEmpty() && leftOut.isEmpty()) {
      return true;
    }
    incomplete(
        RunFolder.LOCK,
        "Part of the run cannot be re-derived by this release, which lacks "
            + (lacking.isEmpty() ? "a component that the spec names" : String.join(", ", lacking))
            + "."
            + (leftOut.isEmpty()
                ? ""
                : " Only the digests were checked for these steps: "
                    + String.join(", ", leftOut)
                    + ".")
            + " If what it lacks is a plug-in that you trust, name its jar in ASSAY_PLUGINS and"
            + " audit again.");
    return false;
  }

  private void incomplete(String path, String why) {
    findings.note(why);
    if (request.requireRederived()) {
      findings.problems().add(new Problem(store.shown(path), 1, Code.NOT_REDERIVED, why));
    }
  }

  /** Views may change with any release, so only those of this revision can be called false. */
  private boolean checkViews(Run run, Manifest manifest, Checksums found, boolean reworded)
      throws IOException {
    if (!reworded
        && store.read(GovernanceReport.FILE, GovernanceReport.class).agreesWith(run, true)
        && Sha256.of(request.pages().of(run).getBytes(StandardCharsets.UTF_8))
            .equals(found.digests().get(RunFolder.REPORT))) {
      findings.note(RunFolder.REPORT + " follows from the run.");
      return true;
    }
    if (manifest.page() == Views.REVISION) {
      findings.tampered(RunFolder.REPORT, "the report is missing, or does not follow from the run");
      return false;
    }
    String note =
        RunFolder.REPORT
            + " was NOT confirmed, and nor were the stored reasons and caveats: the manifest says"
            + " that Assay "
            + manifest.program()
            + " wrote them in another form than this release does. Go by the verdicts above.";
    if (Views.isKnown(manifest.page())) {
      findings.note(note);
    } else {
      incomplete(RunFolder.MANIFEST, note);
    }
    return false;
  }

  private Problem problem(String path, String how) {
    return AuditFindings.tampered(store, path, 1, how);
  }
}
