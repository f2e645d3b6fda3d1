package dev.assay.cli;

import static java.util.Objects.requireNonNull;

import dev.assay.cli.workflow.Freezing;
import dev.assay.io.json.Json;
import dev.assay.lock.Lock;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.workspace.Study;
import java.nio.file.Path;
import java.text.Normalizer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Implements {@code assay amend}, which records a change to a frozen study as a new version. */
@Command(
    name = "amend",
    description = "Record a change to a frozen study as a new version of its lock.")
final class AmendCommand extends BaseCommand {
  @Parameters(paramLabel = "SPEC", description = "Amend the study that this spec describes.")
  private Path spec = Path.of("");

  @Option(
      names = "--reason",
      required = true,
      paramLabel = "TEXT",
      description = "Say why the study changed. The reason is kept with the new version.")
  private String reason = "";

  @Option(
      names = "--upgrade",
      description = "Also adopt the newest revision of each component, such as a corrected grader.")
  private boolean upgrade;

  AmendCommand(Console console) {
    super(console);
  }

  @Override
  void execute() {
    if (reason.isBlank()) {
      throw Refusal.invalid("assay", 1, "--reason is blank. Say why the study changed.");
    }
    working(spec, "amending");
    Freezing.Frozen frozen =
        Freezing.amend(
            Study.load(spec, upgrade),
            Normalizer.normalize(reason.strip(), Normalizer.Form.NFC),
            console.clock(),
            this::warn);
    Lock lock = frozen.lock();
    json.put("study", lock.study())
        .put("version", lock.version())
        .put("lock_sha256", lock.sha256())
        .put("written", frozen.written());
    if (!frozen.written()) {
      say(lock.study() + " is unchanged, so there is nothing to amend.");
      return;
    }
    Lock.Amendment amendment = requireNonNull(lock.amendment());
    json.set("amendment", Json.tree(amendment));
    say("Amended " + lock.study() + " to version " + lock.version() + ":");
    amendment.changes().forEach(change -> say("  " + Problem.printable(change.words())));
    say(
        amendment.outcomesExisted()
            ? "Outcomes already existed, so the rows that these changes touch will say 'amended'."
            : "No outcomes existed, so no row's standing changes.");
    say("Lock digest: " + lock.sha256());
  }
}
