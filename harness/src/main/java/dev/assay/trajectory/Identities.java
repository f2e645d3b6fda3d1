package dev.assay.trajectory;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.digest.Sha256;
import dev.assay.json.Json;
import dev.assay.lock.Lock;
import dev.assay.outcome.Cell;
import dev.assay.task.TaskFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Names each trajectory by a digest of all that shapes it: the task's content as this arm has it,
 * the arm's name, settings and prompt files, the model's frozen settings, the trial, the seed and
 * the components' revisions. Nothing about another arm enters it.
 */
public final class Identities {
  private final Lock lock;
  private final Map<Cell, String> cells = new HashMap<>();

  public Identities(Lock lock) {
    this.lock = lock;
  }

  public String of(TaskFiles.Stored task, Cell cell, int trial) {
    JsonNode arm = lock.spec().path("arms").path(cell.arm());
    // The fingerprints decide whether text that an arm adds stops it, and shape nothing else.
    boolean guarded = !arm.has("privileged") && (arm.has("system") || arm.has("input"));
    return Sha256.of(
        Json.bytes(
            List.of(
                cells.computeIfAbsent(cell, this::digest),
                task.sha256(),
                task.task().fieldsOf(cell.arm()),
                guarded ? task.task().fingerprints() : List.of(),
                trial)));
  }

  private String digest(Cell cell) {
    JsonNode model = lock.spec().path("models").path(cell.model());
    // Tasks are known by their content, and the analysis shapes no request.
    Map<String, Integer> revisions = new TreeMap<>(lock.components());
    revisions
        .keySet()
        .removeIf(
            name ->
                !name.startsWith("harness/")
                    && !name.equals("provider/" + model.path("provider").asText()));
    JsonNode arm = lock.spec().path("arms").path(cell.arm());
    List<String> files =
        arm.findValuesAsText("file").stream()
            .map(path -> requireNonNull(lock.inputs().get(path), path))
            .toList();
    return Sha256.ofJson(List.of(cell, arm, files, model, lock.spec().path("seed"), revisions));
  }
}
