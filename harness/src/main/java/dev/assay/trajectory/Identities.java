package dev.assay.trajectory;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.environment.EnvironmentProgram;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.lock.Lock;
import dev.assay.outcome.Cell;
import dev.assay.run.Run;
import dev.assay.signal.Signals;
import dev.assay.study.ModelSpec;
import dev.assay.study.Scorers;
import dev.assay.study.Sweeps;
import dev.assay.study.Treatment;
import dev.assay.task.TaskFiles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names each trajectory by a digest of all that shapes it: the task's content as this arm has it,
 * the arm's name, settings and prompt files, what the model's frozen settings put in a request, the
 * trial, the seed and the components' revisions. Nothing about another arm enters it but its cue.
 */
public final class Identities {
  private final Lock lock;
  private final JsonNode spec;
  private final Map<String, ModelSpec> scorers;
  private final Set<String> writesTexts;
  private final Map<Cell, String> cells = new ConcurrentHashMap<>();
  private final Map<Map.Entry<Cell, String>, String> hosts = new ConcurrentHashMap<>();

  /** Written as a JSON array. Jackson writes a record faster than a list of mixed types. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  private record Parts(
      String settings,
      String task,
      Map<String, String> fields,
      Object fingerprints,
      int trial,
      Object cue) {}

  public Identities(Run run) {
    this.lock = run.lockAsRun();
    this.writesTexts =
        run.spec().treatments().stream()
            .filter(each -> !each.settings().ownTexts().isEmpty())
            .map(Treatment::arm)
            .collect(Collectors.toSet());
    this.scorers = run.spec().callees();
    scorers.values().removeIf(callee -> !callee.isScorer());
    ObjectNode frozen = (ObjectNode) lock.specByContent(lock.inputs());
    this.spec = lock.seedsFromTimestamp() ? frozen.put("seed", run.spec().seed()) : frozen;
  }

  public String of(TaskFiles.Stored task, Cell cell, int trial, Cue cue) {
    JsonNode arm = spec.path("arms").path(cell.arm());
    // The fingerprints decide whether text that an arm adds stops it, and shape nothing else.
    boolean guarded =
        !arm.has("privileged")
            && (arm.has("system") || arm.has("input") || writesTexts.contains(cell.arm()));
    String settings = cells.computeIfAbsent(cell, this::digest);
    String setup = task.task().setup();
    if (setup != null) {
      settings +=
          hosts.computeIfAbsent(
                  Map.entry(cell, task.task().info().family()), key -> host(cell, key.getValue()))
              + setup;
    }
    return Sha256.of(
        Json.bytes(
            new Parts(
                settings,
                task.sha256(),
                task.task().fieldsOf(cell.arm()),
                guarded ? task.task().fingerprints() : List.of(),
                trial,
                cue.turns() == null ? cue.value() : cue)));
  }

  /** Names what a watcher makes of a trajectory. */
  public String ofWatcher(String trajectory, Cell cell, String name) {
    JsonNode watcher = spec.path("arms").path(cell.arm()).path("watchers").path(name);
    return Sha256.ofJson(
        List.of(
            trajectory,
            name,
            watcher,
            referents(watcher),
            lock.components().getOrDefault("monitor/" + watcher.path("kind").asText(), 0)));
  }

  private List<Object> referents(JsonNode settings) {
    return Stream.<Stream<?>>of(
            settings.findValuesAsText("judge").stream().map(this::ofJudge),
            settings.findValuesAsText("embedder").stream()
                .map(name -> model(spec.path("embedders").path(name))),
            settings.findValuesAsText("signal").stream()
                .map(name -> Signals.frozen(spec, lock.components(), name)))
        .<Object>flatMap(part -> part)
        .toList();
  }

  /** A digest of the program that executes a task set's tools. */
  private String host(Cell cell, String set) {
    JsonNode entry =
        Sweeps.at(spec, cell.arm(), cell.coordinates())
            .frozen()
            .path("tasks")
            .valueStream()
            .filter(each -> each.path("name").asText(each.path("family").asText()).equals(set))
            .findFirst()
            .orElseThrow();
    return Sha256.ofJson(
        List.of(
            EnvironmentProgram.SETTINGS.stream().map(entry::path).toList(),
            lock.components().getOrDefault("family/" + EnvironmentProgram.FAMILY, 0)));
  }

  /** A digest of what decides the replies of a judge or a scorer. */
  public String ofJudge(String judge) {
    ModelSpec scorer = scorers.get(judge);
    if (scorer != null) {
      // Its name stands for its settings.
      JsonNode files = scorer.settings().tree().path("files");
      return Sha256.ofJson(
          List.of(
              judge,
              files.valueStream().map(file -> lock.inputs().get(file.asText())).toList(),
              lock.components().getOrDefault(Scorers.PROVIDER, 0)));
    }
    return Sha256.ofJson(model(spec.path("judges").path(judge)));
  }

  private List<Object> model(JsonNode model) {
    return List.of(
        ModelSpec.withoutPolicy(model),
        lock.components().getOrDefault("provider/" + model.path("provider").asText(), 0));
  }

  private String digest(Cell cell) {
    // Tasks are known by their content, and the analysis shapes no request.
    Map<String, Integer> revisions = new TreeMap<>(lock.components());
    JsonNode arm =
        Sweeps.at(spec, cell.arm(), cell.coordinates())
            .frozen()
            .path("arms")
            .path(cell.arm())
            .<ObjectNode>deepCopy()
            .without("watchers");
    revisions
        .keySet()
        .removeIf(
            name ->
                !name.startsWith("harness/")
                    && !name.endsWith("/" + arm.path(name.split("/")[0]).path("kind").asText()));
    return Sha256.ofJson(
        List.of(
            cell,
            arm,
            referents(arm),
            model(spec.path("models").path(cell.model())),
            spec.path("seed"),
            revisions));
  }
}
