package dev.assay.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.cli.workflow.Checking;
import dev.assay.governance.WriteUps;
import dev.assay.governance.citation.Uncited;
import dev.assay.governance.judge.JudgeCalls;
import dev.assay.governance.judge.Rulings;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.workspace.Study;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Implements {@code assay check}, which applies the governance checks to studies and write-ups
 * without running anything.
 */
@Command(
    name = "check",
    description = "Check studies and write-ups for problems, without running anything.")
final class CheckCommand extends BaseCommand {
  @Parameters(
      paramLabel = "SPEC",
      description =
          "Check these specs. With none, Assay checks the whole workspace around the current"
              + " folder.")
  private List<Path> specs = new ArrayList<>();

  @Option(
      names = "--document",
      paramLabel = "FILE",
      description = "Also check this write-up, or this folder of write-ups.")
  private List<Path> documents = new ArrayList<>();

  @Option(
      names = "--require-frozen",
      description = "Fail if a study is not frozen. Without this option, a draft can pass.")
  private boolean requireFrozen;

  @Option(
      names = "--require-supported",
      description =
          "Exit with 4 unless the study has been run, and its ledger shows every predicted row as"
              + " SUPPORTED.")
  private boolean requireSupported;

  @Option(
      names = "--uncited",
      description =
          "List the sentences that give a result but cite no row, and the hypotheses that no"
              + " write-up cites.")
  private boolean uncited;

  @Option(
      names = "--judge",
      description =
          "Have the model named in forbidden-claims.yaml rule on the sentences that have no ruling"
              + " yet, and store its rulings.")
  private boolean judge;

  @Option(
      names = "--override",
      paramLabel = "RULING",
      description =
          "Reverse this ruling of that model, on the record, and then check. You must also give"
              + " --reason.")
  private @Nullable String override;

  @Option(names = "--reason", paramLabel = "TEXT", description = "Say why you override the ruling.")
  private @Nullable String reason;

  CheckCommand(Console console) {
    super(console);
  }

  @Override
  void execute() throws IOException {
    Workspace workspace = specs.isEmpty() ? workspace() : Workspace.ofSpec(specs.get(0));
    if (specs.stream().anyMatch(spec -> !Workspace.ofSpec(spec).equals(workspace))) {
      throw Refusal.invalid(
          "assay", 1, "these specs are in different workspaces. Check one workspace at a time.");
    }
    if (requireSupported && specs.isEmpty()) {
      GateResult.requireStudies(workspace);
    }
    recordOverride(workspace);
    Checking checking = new Checking(problems);
    ArrayNode studies = json.putArray("studies");
    Set<String> named = new HashSet<>();
    List<String> registered = new ArrayList<>();
    for (Path spec : specs.isEmpty() ? workspace.specs() : specs) {
      attempt(
          () -> {
            working(spec, "checking");
            int known = problems.size();
            Study study = Study.load(spec);
            named.add(study.name());
            study
                .prereg()
                .hypotheses()
                .forEach(hypothesis -> registered.add(study.name() + "/" + hypothesis.id()));
            warnAbout(study);
            Checking.State state = checking.study(study, requireFrozen, this::warn);
            ObjectNode result = (ObjectNode) Json.tree(state);
            studies.add(result);
            say(
                state.study()
                    + ": "
                    + (state.frozen() ? "frozen" : "draft")
                    + ", "
                    + (problems.size() == known ? "ok" : "with problems"));
            if (requireSupported) {
              gate(study, problems.size() == known, result);
            }
          });
    }
    working("assay", () -> "checking the workspace");
    if (specs.isEmpty()) {
      attempt(
          () ->
              checking
                  .orphans(workspace, named)
                  .forEach(
                      name -> say(Problem.printable(name) + ": has a ledger, but no valid spec")));
    }
    List<WriteUps.Result> writeUps =
        judge ? judged(checking, workspace) : checking.writeUps(workspace, documents);
    if (uncited) {
      sayUncited(
          Uncited.of(
              writeUps.stream()
                  .flatMap(writeUp -> writeUp.read().stream())
                  .filter(checking::isWritten)
                  .toList()),
          registered);
    }
    sayChecked(writeUps);
  }

  private void recordOverride(Workspace workspace) {
    if (override != null && reason != null) {
      say(Rulings.of(workspace).override(override, reason, console.clock().instant()));
    } else if (override != null || reason != null) {
      throw Refusal.invalid("assay", 1, "--override and --reason go together. Give both.");
    }
  }

  private List<WriteUps.Result> judged(Checking checking, Workspace workspace) throws IOException {
    try (JudgeCalls calls = new JudgeCalls(workspace, console.clock())) {
      working("judge", calls::progress);
      List<WriteUps.Result> writeUps =
          checking.writeUps(workspace, documents, Optional.of(calls.review()));
      say(calls.progress() + ".");
      return writeUps;
    }
  }

  private void sayUncited(Uncited found, List<String> registered) {
    List<String> unmentioned =
        registered.stream().filter(id -> !found.cited().contains(id)).toList();
    json.set("uncited", Json.tree(found.sentences()));
    json.set("unmentioned", Json.tree(unmentioned));
    found.sentences().forEach(note -> say(Problem.printable(note)));
    unmentioned.forEach(id -> say(id + " is registered, and no write-up cites it."));
  }

  private void gate(Study study, boolean faultless, ObjectNode result) {
    GateResult.requirePrediction(study);
    Checking.verdicts(study)
        .map(found -> GateResult.of(found.prereg(), found.lines(), faultless))
        .orElse(GateResult.NOT_RUN)
        .report(study, result, this);
  }
}
