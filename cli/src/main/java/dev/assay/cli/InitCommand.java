package dev.assay.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.draft.Drafting;
import dev.assay.json.Json;
import dev.assay.problem.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Draft a study from recorded files, showing no outcome.")
final class InitCommand extends BaseCommand {
  @Parameters(
      paramLabel = "DIR",
      arity = "0..1",
      description = "The workspace; by default, this folder.")
  private Path folder = Path.of("");

  @Option(
      names = "--from",
      required = true,
      arity = "1..*",
      paramLabel = "FILE",
      description = "Tables, or other tools' logs.")
  private List<Path> from = new ArrayList<>();

  @Option(names = "--name", paramLabel = "NAME", description = "The study's name.")
  private @Nullable String name;

  InitCommand(Console console) {
    super(console);
  }

  @Override
  void execute() throws IOException {
    Path here = console.here();
    Drafting.Drafted drafted =
        Drafting.from(here.resolve(folder), from.stream().map(here::resolve).toList(), name);
    json.setAll((ObjectNode) Json.tree(drafted));
    say(
        Problem.printable(
            "Drafted "
                + drafted.spec()
                + " and "
                + drafted.prereg()
                + ". No outcome went into them."));
    say(
        drafted.toFill().isEmpty()
            ? "They pass 'assay check'."
            : "Before they pass 'assay check':");
    drafted.toFill().forEach(gap -> say("  " + Problem.printable(gap)));
    say(
        Problem.printable(
            "Put in your own factors and predictions, then: assay freeze " + drafted.spec()));
  }
}
