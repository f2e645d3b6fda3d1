package dev.assay.trajectory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.digest.Sha256;
import dev.assay.lock.Lock;
import dev.assay.outcome.Cell;
import dev.assay.task.TaskFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Names each trajectory by a digest of all that shapes it: the task's content, the arm's name and
 * settings, the model's frozen settings, the trial, the seed and the components' revisions.
 */
public final class Identities {
  private final Lock lock;
  private final Map<Cell, String> cells = new HashMap<>();

  public Identities(Lock lock) {
    this.lock = lock;
  }

  public String of(TaskFiles.Stored task, Cell cell, int trial) {
    return Sha256.of(
        (cells.computeIfAbsent(cell, this::digest) + task.sha256() + trial).getBytes(UTF_8));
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
    return Sha256.ofJson(
        List.of(
            cell,
            lock.spec().path("arms").path(cell.arm()),
            model,
            lock.spec().path("seed"),
            revisions));
  }
}
