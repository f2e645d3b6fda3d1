package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.draft.Drafting;
import dev.assay.cli.draft.Scaffold;
import dev.assay.cli.draft.StudyTemplate;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Implements {@code assay init}, which creates a workspace with a study, from a template or from
 * recorded files.
 */
@Command(
    name = "init",
    description =
        "Start a workspace, or add a study to one, from a template or from files of results.")
final class InitCommand extends BaseCommand {
  @Parameters(
      paramLabel = "DIR",
      arity = "0..1",
      description = "Use this folder as the workspace. The default is the current folder.")
  private Path folder = Path.of("");

  @Option(
      names = "--template",
      paramLabel = "KIND",
      description =
          "Start from this template, which is one of ${COMPLETION-CANDIDATES}. The first is the"
              + " default.")
  private @Nullable StudyTemplate template;

  @Option(
      names = "--from",
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "Draft a study of these tables, logs of other tools, or folders of them. No outcome is"
              + " shown.")
  private List<Path> from = new ArrayList<>();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description =
          "Give the study this name. By default, it is named after the template or the files.")
  private @Nullable String name;

  @Option(
      names = "--schemas",
      description =
          "Only rewrite the editor's schemas in .assay/, to match this release and your plug-ins.")
  private boolean schemas;

  InitCommand(Console console) {
    super(console);
  }

  @Override
  void execute() throws IOException {
    if (template != null && !from.isEmpty()) {
      throw Refusal.invalid("assay", 1, "give either --template or --from, not both.");
    }
    Path root = console.here().resolve(folder);
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw Refusal.invalid(
          TextFiles.shown(root), 1, "this is a file. Name a folder for the workspace.");
    }
    if (schemas) {
      refreshSchemas(root);
      return;
    }
    List<String> next = new ArrayList<>();
    if (!folder.normalize().toString().isEmpty()) {
      next.add("cd " + quoted(folder.toString()));
    }
    StudyTemplate kind = requireNonNullElse(template, StudyTemplate.PROMPTS);
    String study = requireNonNullElse(name, kind.toString());
    next.addAll(from.isEmpty() ? copy(root, kind, study) : draft(root));
    Scaffold scaffold = Scaffold.write(root, kind.workflowSteps(study));
    json.set("workspace", Json.tree(scaffold));
    json.set("next", Json.tree(next));
    if (!scaffold.written().isEmpty()) {
      say("For git, GitHub and your editor:");
      scaffold.written().forEach(file -> say("  " + file));
      say("To check each commit, if you have no hooks yet: git config core.hooksPath .githooks");
    }
    scaffold.kept().forEach(this::say);
    say("\nNext:");
    next.forEach(command -> say("  " + Problem.printable(command)));
  }

  private void refreshSchemas(Path root) {
    if (template != null || name != null || !from.isEmpty()) {
      throw Refusal.invalid(
          "assay", 1, "--schemas makes no study, so leave out --template, --from and --name.");
    }
    if (!Files.isDirectory(root.resolve("specs")) && !Files.isDirectory(root.resolve(".assay"))) {
      throw Refusal.invalid(
          "assay",
          1,
          "this folder has neither specs/ nor .assay/. Name the workspace's folder, as in 'assay"
              + " init DIR --schemas'.");
    }
    Scaffold scaffold = Scaffold.refreshSchemas(root);
    json.set("workspace", Json.tree(scaffold));
    say("Wrote " + String.join(" and ", scaffold.written()) + ".");
  }

  private List<String> copy(Path root, StudyTemplate kind, String study) throws IOException {
    List<String> files = kind.write(root, study).stream().map(TextFiles::shown).toList();
    json.put("study", study).put("spec", files.get(0)).put("prereg", files.get(1));
    say(
        Problem.printable(
            "Wrote "
                + files.get(0)
                + " and "
                + files.get(1)
                + (files.size() > 2
                    ? ", with their files in "
                        + TextFiles.shown(root.resolve("data/" + study))
                        + "."
                    : ".")));
    if (kind == StudyTemplate.DATASET) {
      say("Before you run it, put your server's URL and model in the spec.");
    }
    List<String> next = new ArrayList<>();
    if (kind != StudyTemplate.RECORDED) {
      next.add("assay run --pilot specs/" + study + ".yaml");
    }
    if (kind == StudyTemplate.PROMPTS) {
      next.add("assay power specs/" + study + ".yaml");
    }
    if (kind == StudyTemplate.GATE) {
      say(
          "After its first run, edit data/"
              + study
              + "/agent.py and run it again for each new build.");
      next.add("assay freeze specs/" + study + ".yaml");
      next.add("assay run specs/" + study + ".yaml --require-supported");
    } else {
      next.addAll(fromTheFreeze(study));
    }
    return next;
  }

  private List<String> draft(Path root) throws IOException {
    working("assay", () -> "reading the recorded files");
    Drafting.Drafted drafted =
        Drafting.from(root, from.stream().map(console.here()::resolve).toList(), name);
    json.setAll((ObjectNode) Json.tree(drafted));
    say(
        Problem.printable(
            "Drafted "
                + drafted.spec()
                + " and "
                + drafted.prereg()
                + ". No outcome went into them."));
    say(
        !drafted.toFill().isEmpty()
            ? "Before they pass 'assay check':"
            : drafted.checked()
                ? "They pass 'assay check'."
                : "The rows are many, so they have not been checked. 'assay check' does that.");
    drafted.toFill().forEach(gap -> say("  " + Problem.printable(gap)));
    say("Put in your own factors and predictions before you freeze.");
    return fromTheFreeze(drafted.study());
  }

  private static List<String> fromTheFreeze(String study) {
    String spec = "specs/" + study + ".yaml";
    return List.of(
        "assay freeze " + spec, "assay run " + spec, "assay check", "assay audit runs/" + study);
  }

  private static String quoted(String path) {
    return path.matches("[\\w./][\\w./-]*")
        ? path
        : "'" + path.replaceFirst("^-", "./-").replace("'", "'\\''") + "'";
  }
}
