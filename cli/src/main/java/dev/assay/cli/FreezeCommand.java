package dev.assay.cli;

import dev.assay.cli.workflow.Freezing;
import dev.assay.governance.timestamp.Authority;
import dev.assay.governance.timestamp.TimestampSeed;
import dev.assay.governance.timestamp.Timestamps;
import dev.assay.io.file.TextFiles;
import dev.assay.ledger.Ledger;
import dev.assay.problem.Problem;
import dev.assay.provider.Sites;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Implements {@code assay freeze}, which checks a study, writes its lock and, if asked, has the
 * lock timestamped.
 */
@Command(
    name = "freeze",
    description = {
      "Check a study, and write the lock that fixes its plan and input files.",
      "Freezing an unchanged study again does nothing. Assay refuses to freeze a changed one, which"
          + " needs 'assay amend'."
    })
final class FreezeCommand extends BaseCommand {
  @Parameters(paramLabel = "SPEC", description = "Freeze the study that this spec describes.")
  private Path spec = Path.of("");

  @Option(
      names = "--timestamp",
      paramLabel = "URL",
      description =
          "Send the lock's digest to the RFC 3161 timestamping authority at this address, which"
              + " signs it with the time.")
  private @Nullable String timestamp;

  FreezeCommand(Console console) {
    super(console);
  }

  @Override
  void execute() throws IOException {
    Authority authority =
        timestamp == null
            ? null
            : Authority.at(
                timestamp, Sites.of(spec.toAbsolutePath().normalize().resolveSibling("")));
    working(spec, "freezing");
    Study study = Study.load(spec);
    warnAbout(study);
    Freezing.Frozen frozen = Freezing.freeze(study, authority, console.clock(), this::warn);
    String file = TextFiles.shown(study.workspace().lock(study.name()));
    json.put("study", study.name())
        .put("lock", file)
        .put("lock_sha256", frozen.lock().sha256())
        .put("written", frozen.written());
    say(
        (frozen.written()
                ? "Froze " + study.name() + " in "
                : study.name() + " is unchanged since it was frozen in ")
            + file);
    say("Lock digest: " + frozen.lock().sha256());
    frozen
        .lock()
        .inputs()
        .forEach(
            (path, digest) -> {
              if (digest == null) {
                say(
                    Problem.printable(path)
                        + " did not exist at the freeze. The first run to read it pins it.");
              }
            });
    // This comes first, so that a lost token that gave the seed is never replaced by a new one.
    Long seed =
        TimestampSeed.of(
            study.workspace(), frozen.lock(), Ledger.read(study.workspace().ledger(study.name())));
    if (seed != null) {
      json.put("seed", seed);
      say("Seed, from the timestamp of the freeze: " + seed);
    }
    if (authority != null) {
      working(spec, "waiting for the timestamp");
      Timestamps.Stamp stamp = Timestamps.obtain(study.workspace(), frozen.lock(), authority);
      json.put("timestamp", stamp.time().toString()).put("timestamp_file", stamp.file());
      say(
          "Timestamped "
              + stamp.time()
              + ", in "
              + stamp.file()
              + ". Commit it with the lock and ledger.");
    } else if (frozen.written()) {
      say("Commit the lock and ledger before you run: a digest proves content, not time.");
    }
  }
}
