package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.yaml.YamlReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of the workflow that {@code assay init} writes, against a local bare repository. */
@Tag("slow")
class WorkflowTest {
  private static final String LEDGER = "git -C origin show main:prereg/s.ledger.jsonl";

  @TempDir Path folder;
  private Lab lab;
  private final Map<String, String> context = new HashMap<>();
  private int jobs;

  /** Assay's own repository is a stand-in, whose launcher starts the classes under test. */
  @BeforeEach
  void makeTheRepositories() throws Exception {
    lab = new Lab(folder.resolve("my lab"));
    lab.assay("init", "--name", "s").passes();
    lab.generated();
    new Lab(folder)
        .write(
            "tool/assay",
            "#!/bin/sh\nexec "
                + lab.process(List.of("-XX:TieredStopAtLevel=1"), List.of()).command().stream()
                    .map(word -> "'" + word + "'")
                    .collect(Collectors.joining(" "))
                + " \"$@\"\n")
        .write(
            "gitconfig",
            "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n");
    shell(
            "git init -q --bare origin; cd tool; chmod +x assay; git init -q; git add .; git commit"
                + " -qm Tool; cd '../my lab'; git init -q")
        .passes();
    context.putAll(
        Map.of(
            "vars.ASSAY_GIT_URL",
            folder.resolve("tool").toUri().toString(),
            "vars.ASSAY_GIT_REF",
            "main"));
  }

  private Lab.Result shell(String script) throws Exception {
    return shell(script, folder, Map.of());
  }

  private Lab.Result shell(String script, Path in, Map<String, String> env) throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder shell =
        new ProcessBuilder("bash", "-eo", "pipefail", "-c", script)
            .directory(in.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    shell.environment().keySet().removeIf(name -> name.startsWith("GIT"));
    shell.environment().put("GIT_CONFIG_GLOBAL", folder.resolve("gitconfig").toString());
    shell.environment().putAll(env);
    return new Lab.Result(shell.start().waitFor(), Files.readString(log), Files.readString(log));
  }

  private void push() throws Exception {
    shell(
            "cd 'my lab'; git add .; git commit -qm Study; git push -q ../origin main; git tag -f"
                + " pushed; git push -qf ../origin pushed")
        .passes();
  }

  /**
   * Runs a job on the commit last pushed. Its output is the summary, and its errors are the log.
   */
  private Lab.Result job() throws Exception {
    Lab temp = new Lab(folder.resolve("job " + ++jobs)).write("summary", "").write("path", "");
    shell("git clone -q -b pushed origin 'job " + jobs + "/work'").passes();
    Map<String, String> facts = new HashMap<>(context);
    StringBuilder log = new StringBuilder();
    int exit = 0;
    for (JsonNode step :
        YamlReader.read(temp.root.resolve("work/.github/workflows/assay.yml"), new ArrayList<>())
            .root()
            .at("/jobs/studies/steps")) {
      String condition = step.path("if").asText();
      if (!step.has("run")
          || (exit != 0 && !condition.startsWith("always()"))
          || !holds(condition, facts)) {
        continue;
      }
      assertThat(step.get("run").asText()).doesNotContain("${{");
      Map<String, String> env =
          new HashMap<>(
              Map.of(
                  "RUNNER_TEMP",
                  temp.path(""),
                  "GITHUB_REF",
                  "refs/heads/main",
                  "GITHUB_SHA",
                  "pushed",
                  "GITHUB_PATH",
                  temp.path("path"),
                  "GITHUB_OUTPUT",
                  temp.write("output", "").path("output"),
                  "GITHUB_STEP_SUMMARY",
                  temp.path("summary"),
                  "PATH",
                  temp.read("path").replace('\n', ':') + System.getenv("PATH")));
      step.path("env")
          .forEachEntry(
              (name, value) ->
                  env.put(name, facts.getOrDefault(value.asText().replaceAll("[${} ]", ""), "")));
      Lab.Result result = shell(step.get("run").asText(), temp.root.resolve("work"), env);
      String id = "steps." + step.path("id").asText();
      facts.put(id + ".outcome", result.exit() == 0 ? "success" : "failure");
      temp.read("output")
          .lines()
          .forEach(
              line -> facts.put(id + ".outputs." + line.split("=", 2)[0], line.split("=", 2)[1]));
      log.append(result.out());
      exit = exit == 0 ? result.exit() : exit;
    }
    return new Lab.Result(exit, temp.read("summary"), log.toString());
  }

  private static boolean holds(String condition, Map<String, String> facts) {
    return Stream.of(condition.split(" && "))
        .filter(term -> !term.isEmpty() && !term.equals("always()"))
        .map(term -> term.split(" == ", 2))
        .allMatch(sides -> sides[1].equals("'" + facts.get(sides[0]) + "'"));
  }

  private void originRejects(String paths) throws Exception {
    new Lab(folder)
        .write(
            "origin/hooks/update", "#!/bin/sh\ngit diff --quiet \"$2\" \"$3\" -- " + paths + "\n");
    shell("chmod +x origin/hooks/update").passes();
  }

  @Test
  void aFrozenStudyRunsOnceAndItsRecordSurvivesAWindowsCheckout() throws Exception {
    lab.frozen();
    push();
    assertThat(job().passes().out()).contains("| H1 |", "| confirmatory | simulated |");
    String tip = shell("git -C origin rev-parse main").out();
    assertThat(job().passes().out()).contains("Nothing to run").doesNotContain("H1");
    assertThat(shell("git -C origin rev-parse main").out()).isEqualTo(tip);
    shell("git -c core.autocrlf=true clone -q origin copy").passes();
    Lab copy = new Lab(folder.resolve("copy"));
    copy.assay("audit", copy.path("runs/s")).passes();
    assertThat(copy.read("data/s/wordy.txt")).isEqualTo(lab.read("data/s/wordy.txt"));
  }

  @Test
  void aDraftFailsAndSoDoesNotSayingWhereAssayIs() throws Exception {
    push();
    assertThat(job().fails(1, "[not-frozen]").out()).contains("[not-frozen]");
    context.clear();
    job().fails(1, "Set the repository variables");
    shell("cp tool/assay 'my lab'").passes();
    push();
    job().fails(1, "[not-frozen]");
  }

  @Test
  void aFindingFailsAndIsStillRecorded() throws Exception {
    lab.recorded()
        .delete("data/t.csv")
        .frozen()
        .write(
            "data/t.csv",
            Lab.table("task,arm,correct", 40, i -> "a%d,a,1\nb%d,b,0".formatted(i, i)));
    push();
    assertThat(job().fails(1, "[unmatched]").out()).contains("UNADJUDICATED");
    assertThat(shell(LEDGER).out()).contains("\"finish\"", "unmatched");
    shell("git -C origin show main:runs/s/SHA256SUMS").passes();
  }

  @Test
  void theGateJudgesEachPushedBuildAndNoOther() throws Exception {
    lab.delete("specs").delete("prereg").delete("data").delete(".github");
    lab.assay("init", "--template", "gate", "--name", "s").passes();
    lab.frozen();
    push();
    assertThat(job().passes().out()).contains("| SUPPORTED |", "The gate passed");
    shell("git -C origin tag first pushed; git -C 'my lab' pull -q ../origin main").passes();
    lab.edit("data/s/agent.py", "str(sum(", "str(1 + sum(");
    push();
    assertThat(job().fails(4, "[not-supported]").out())
        .contains("| attempt | build |", "| REFUTED |", "| SUPPORTED |");
    assertThat(job().fails(4, "[not-supported]").out()).contains("Nothing to run", "is REFUTED");
    shell("git -C origin tag -f pushed first").passes();
    job().fails(1, "The branch has moved on");
  }

  @Test
  void aStoppedRunIsRecorded() throws Exception {
    lab.edit("specs/s.yaml", "{provider: simulated}", "{provider: command, command: [\"false\"]}")
        .frozen();
    push();
    assertThat(job().exit()).isNotZero();
    assertThat(shell(LEDGER).out()).contains("\"event\":\"attempt\"").doesNotContain("\"finish\"");
  }

  @Test
  void nothingRunsUnlessItCanLeaveATrace() throws Exception {
    lab.frozen();
    push();
    originRejects(".");
    assertThat(job().fails(1, "Nothing was run").out()).doesNotContain("H1");
    originRejects("runs");
    job().fails(1, "could not be pushed");
    assertThat(shell(LEDGER).out()).contains("\"finish\"");
    job().fails(1, "An earlier job began a run");
  }

  @Test
  void theHookChecksWhatIsStaged() throws Exception {
    lab.frozen().append("specs/s.yaml", "seed: 3\n");
    String commit =
        "PATH=$PWD/tool:$PATH; cd 'my lab'; git -c core.hooksPath=.githooks commit -qm Study";
    shell("git -C 'my lab' add .").passes();
    lab.edit("specs/s.yaml", "seed: 3\n", "");
    shell(commit).fails(1, "[drift]");
    shell("git -C 'my lab' add .; " + commit).passes();
  }
}
