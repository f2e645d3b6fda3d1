package dev.assay.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.assay.json.Json;
import dev.assay.workflow.Checking;
import dev.assay.workspace.Study;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Apply governance, running nothing.")
final class CheckCommand extends BaseCommand {
  @Parameters(paramLabel = "SPEC", description = "Specs to check; with none, the whole workspace.")
  private List<Path> specs = new ArrayList<>();

  @Option(names = "--require-frozen", description = "Fail on a draft.")
  private boolean requireFrozen;

  CheckCommand(Console console) {
    super(console);
  }

  @Override
  void execute() {
    ArrayNode studies = json.putArray("studies");
    for (Path spec : specs.isEmpty() ? workspace().specs() : specs) {
      attempt(
          () -> {
            int known = problems.size();
            Checking.State state = Checking.check(Study.load(spec), requireFrozen, problems);
            studies.add(Json.tree(state));
            say(
                state.study()
                    + ": "
                    + (state.frozen() ? "frozen" : "draft")
                    + ", "
                    + (problems.size() == known ? "ok" : "with problems"));
          });
    }
  }
}
