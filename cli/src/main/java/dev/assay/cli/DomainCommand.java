package dev.assay.cli;

import dev.assay.family.evidence.DomainPrograms;
import dev.assay.io.json.Json;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/**
 * Implements {@code assay domain}, which stores the answers of the programs that supply a study's
 * ground truth.
 */
@Command(name = "domain", description = "Start a study's domain program, and store its answers.")
final class DomainCommand extends BaseCommand {
  @Parameters(paramLabel = "SPEC", description = "Start the domain program that this spec names.")
  private Path spec = Path.of("");

  DomainCommand(Console console) {
    super(console);
  }

  @Override
  void execute() throws IOException {
    working(spec, "asking the domain's program");
    Study study = Study.load(spec);
    Map<String, Integer> stored = DomainPrograms.store(study);
    if (stored.isEmpty()) {
      throw new Refusal(
          study.problem(
              "/spec/tasks",
              Code.INVALID,
              "no task set has a program as its 'domain', so there is nothing to store. See"
                  + " docs/reference/domain-programs.md."));
    }
    json.set("answers", Json.tree(stored));
    stored.forEach(
        (file, count) -> say("Stored " + count + " answers in " + Problem.printable(file) + "."));
    say("Commit the answers with the study. They are its ground truth.");
  }
}
