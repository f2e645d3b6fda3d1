package dev.assay.cli;

import static java.util.Objects.requireNonNull;

import dev.assay.audit.Audit;
import dev.assay.audit.StepOutcome;
import dev.assay.cli.report.Page;
import dev.assay.cli.workflow.StoredRun;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.pipeline.Launch;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.Run;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Implements {@code assay audit}, which checks a run folder, or a zip of one, against its digests
 * and derives its verdicts again.
 */
@Command(
    name = "audit",
    description = "Derive a run's verdicts again from its folder alone, calling no model.")
final class AuditCommand extends BaseCommand {
  @CommandLine.Spec private CommandLine.Model.@Nullable CommandSpec command;

  @Parameters(
      paramLabel = "RUN_DIR|ZIP",
      description = "Audit this run folder, which may be on s3://, or this zip of one.")
  private Path path = Path.of("");

  @Option(
      names = "--document",
      paramLabel = "FILE",
      description = "Also check this write-up against the run.")
  private List<Path> documents = new ArrayList<>();

  @Option(
      names = "--rulings",
      paramLabel = "FILE",
      description = "Read a judge's stored rulings on the write-ups from this file.")
  private @Nullable Path rulings;

  @Option(
      names = "--expect-lock",
      paramLabel = "DIGEST",
      description =
          "Fail unless the lock has this digest, which you know from elsewhere, such as a"
              + " registry.")
  private @Nullable String expectLock;

  @Option(
      names = "--expect-run",
      paramLabel = "DIGEST",
      description =
          "Fail unless the run's SHA256SUMS file has this digest, which you know from elsewhere.")
  private @Nullable String expectRun;

  @Option(
      names = "--tsa-cert",
      paramLabel = "FILE",
      description =
          "Verify the freeze's timestamp with this certificate. It belongs to a timestamping"
              + " authority that you trust, or to its root.")
  private @Nullable Path authority;

  @Option(
      names = "--require-rederived",
      description = "Fail if any step of the run could not be derived again.")
  private boolean requireRederived;

  AuditCommand(Console console) {
    super(console);
  }

  @Override
  void execute() {
    if (Stream.of(expectLock, expectRun)
        .anyMatch(digest -> digest != null && !digest.matches("[0-9a-fA-F]{64}"))) {
      throw Refusal.invalid("assay", 1, "a digest is 64 hexadecimal digits. Give it whole.");
    }
    if (rulings != null && documents.isEmpty()) {
      throw Refusal.invalid(
          "assay", 1, "--rulings needs the write-up that they are about. Add --document.");
    }
    working(path, "auditing");
    // The parameter is a path so that shells complete it, but a path loses the "//" of an address.
    String typed =
        requireNonNull(command).positionalParameters().get(0).originalStringValues().get(0);
    boolean remote = typed.startsWith("s3://");
    String shown = remote ? typed : TextFiles.shown(path);
    // A local run folder lies two levels below its workspace, as a spec does.
    Audit.Request request =
        new Audit.Request(
            remote ? Workspace.around(console.here()) : Optional.of(Workspace.ofSpec(path)),
            documents,
            rulings,
            expectLock,
            expectRun,
            authority,
            requireRederived,
            Page::of);
    try {
      if (remote) {
        Audit.of(Launch.store("direct", List.of(), typed, ""), request, this::show);
      } else {
        try (StoredRun stored = StoredRun.open(path)) {
          Audit.of(stored.store(), request, this::show);
        }
      }
    } catch (IOException e) {
      throw Refusal.io(shown, "audit this run", e);
    }
  }

  private void show(Audit.Outcome outcome) throws IOException {
    problems.addAll(outcome.problems());
    Run run = outcome.run();
    boolean intact =
        outcome.problems().stream().noneMatch(problem -> problem.code() == Code.TAMPERED);
    json.put("study", run.lock().study())
        .put("lock_sha256", run.lock().sha256())
        .put("run_sha256", outcome.digest())
        .put("intact", intact)
        .put("rederived", outcome.rederived())
        .put("views_confirmed", outcome.viewsConfirmed())
        .set("notes", Json.tree(outcome.notes()));
    json.set("steps", Json.tree(outcome.steps()));
    if (intact) {
      RunSummary summary = RunSummary.of(run, outcome.digest());
      json.set("hypotheses", summary.json().get("hypotheses"));
      if (!summary.ablation().isEmpty()) {
        json.set("ablation", Json.tree(summary.ablation()));
      }
      say(summary.text());
      say("Lock digest: " + run.lock().sha256());
      if (expectLock != null || expectRun != null) {
        say(
            "The run has the "
                + (expectLock != null && expectRun != null ? "digests" : "digest")
                + " that you expected.");
      }
      say(
          outcome.rederived()
              ? "Every file matches its digest, and every verdict was re-derived."
              : "Every file matches its digest. Steps that were re-derived: "
                  + rederivedSteps(outcome)
                  + ".");
    }
    outcome.notes().forEach(note -> say(Problem.printable(note)));
    sayChecked(outcome.writeUps());
  }

  private static String rederivedSteps(Audit.Outcome outcome) {
    List<String> steps =
        outcome.steps().stream()
            .filter(step -> step.state() == StepOutcome.State.REDERIVED)
            .map(StepOutcome::step)
            .toList();
    return steps.isEmpty() ? "none" : String.join(", ", steps);
  }
}
