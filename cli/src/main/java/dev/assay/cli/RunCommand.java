package dev.assay.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.workflow.DryRun;
import dev.assay.cli.workflow.RunProgress;
import dev.assay.cli.workflow.Running;
import dev.assay.io.json.Json;
import dev.assay.problem.Refusal;
import dev.assay.run.Run;
import dev.assay.workspace.Study;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Implements {@code assay run}, which runs or resumes studies and prints their results. With {@code
 * --dry-run} it only estimates their calls and cost.
 */
@Command(
    name = "run",
    description = {
      "Run frozen studies, or resume those that stopped.",
      "A finished run is verified and shown, and is not run again.",
      "To pass options to Apache Beam, end the command with '-- OPTION...'.",
      "On Flink, for example, you might add '-- --parallelism=8'."
    })
final class RunCommand extends BaseCommand {
  private final List<String> beam;

  @Parameters(
      paramLabel = "SPEC",
      description =
          "Run these specs. With none, Assay runs every frozen study that its ledger shows as"
              + " unfinished.")
  private List<Path> specs = new ArrayList<>();

  @Option(
      names = "--pilot",
      description =
          "Try the study on tasks that its real run will not use. A pilot needs no freeze and"
              + " writes to runs/NAME.pilot/. All its rows are exploratory.")
  private boolean pilot;

  @Option(
      names = "--dry-run",
      description =
          "Estimate the calls, tokens and cost that are still to come. This calls no model, writes"
              + " nothing and needs no freeze.")
  private boolean dryRun;

  @Option(
      names = "--require-supported",
      description =
          "Exit with 4 unless every predicted row is SUPPORTED. This also applies to a run that had"
              + " already finished.")
  private boolean requireSupported;

  @Option(
      names = "--out",
      paramLabel = "URI",
      description =
          "Put run folders here, in place of runs/. Give a path, an s3:// folder or, on Dataflow, a"
              + " gs:// folder.")
  private @Nullable String out;

  @Option(
      names = "--runner",
      paramLabel = "direct|flink|dataflow",
      description =
          "Run the pipeline on this Beam runner. The default is direct, which runs it on this"
              + " machine.")
  private Runner runner = Runner.DIRECT;

  private enum Runner {
    DIRECT,
    FLINK,
    DATAFLOW
  }

  RunCommand(Console console, List<String> beam) {
    super(console);
    this.beam = beam;
  }

  @Override
  void execute() {
    refuseConflicts();
    ArrayNode runs = json.putArray("runs");
    Running.Options options =
        new Running.Options(
            pilot,
            out,
            runner.name().toLowerCase(Locale.ROOT),
            beam,
            Main.version(),
            console.clock(),
            this::watch);
    for (Path spec : specs.isEmpty() ? workspace().specs() : specs) {
      attempt(
          () -> {
            working(spec, "checking the study");
            Study study = Study.load(spec);
            if (requireSupported) {
              GateResult.requirePrediction(study);
            } else if (specs.isEmpty() && !Running.isDue(study)) {
              return;
            }
            if (dryRun) {
              working(spec, "estimating calls");
              runs.add(forecast(study, options));
            } else {
              runs.add(show(study, Running.run(study, options)));
            }
          });
    }
    if (runs.isEmpty() && problems.isEmpty()) {
      say("Nothing to run: no frozen study is unfinished.");
    }
  }

  private void refuseConflicts() {
    if (specs.isEmpty() && pilot) {
      throw Refusal.invalid(
          "assay", 1, "--pilot needs a spec, as in: assay run --pilot specs/NAME.yaml");
    }
    if (requireSupported && (pilot || dryRun)) {
      throw Refusal.invalid(
          "assay",
          1,
          "--require-supported needs the verdicts of a real run. Leave out "
              + (pilot ? "--pilot." : "--dry-run."));
    }
    if (requireSupported && specs.isEmpty()) {
      GateResult.requireStudies(workspace());
    }
  }

  private JsonNode show(Study study, Running.Finished finished) throws IOException {
    problems.addAll(finished.problems());
    if (finished.earlier()) {
      console
          .err()
          .println(
              study.name()
                  + " had already finished, so nothing was run. Its files are intact."
                  + (study.spec().recurring() == null
                      ? ""
                      : " It is the same build, since no setting or file in 'may_change'"
                          + " differs."));
    }
    RunSummary summary = RunSummary.of(finished.run(), finished.digest());
    ObjectNode result = summary.json();
    summary.notes().forEach(console.err()::println);
    say(summary.text());
    if (!finished.writeUps().isEmpty()) {
      sayChecked(finished.writeUps());
    }
    if (requireSupported) {
      GateResult.of(finished.run().prereg(), summary.lines(), finished.problems().isEmpty())
          .report(study, result, this);
    }
    return result;
  }

  private JsonNode forecast(Study study, Running.Options options) throws IOException {
    DryRun estimate = DryRun.of(study, options, this::warn);
    say(CallsText.forecast(study.spec(), estimate.models(), estimate.reused()));
    if (study.prereg().analysis().stopping() != null && !pilot) {
      say("That is if the run does not stop early. 'assay power' says how many tasks to expect.");
    }
    ObjectNode result = Json.object().put("study", study.name());
    result.set("forecast", Json.tree(estimate.models()));
    result
        .putObject("reused")
        .put("trajectories", estimate.reused().trajectories())
        .put("judgements", estimate.reused().judgements());
    return result;
  }

  private Closeable watch(Run run, Closeable unfinished) {
    Closeable interruption = new Interruption(run, console, unfinished);
    working(
        run.spec().study(), new RunProgress(run, console.clock(), console.clock().instant())::text);
    return () -> {
      working(run.spec().study(), () -> "finishing");
      interruption.close();
    };
  }
}
