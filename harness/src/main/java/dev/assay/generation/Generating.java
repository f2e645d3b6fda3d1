package dev.assay.generation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.digest.Sha256;
import dev.assay.json.Json;
import dev.assay.key.AnswerKey;
import dev.assay.lane.Calibration;
import dev.assay.outcome.Census;
import dev.assay.run.Run;
import dev.assay.run.RunStore;
import dev.assay.stage.Sheet;
import dev.assay.task.Task;
import dev.assay.task.TaskFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes the first stage: tasks and keys, in separate files. */
public final class Generating {
  private final RunStore store;
  private final List<Task> tasks = new ArrayList<>();
  private final List<AnswerKey> keys = new ArrayList<>();
  private final List<String> hashes = new ArrayList<>();
  private int batch;

  private Generating(RunStore store) {
    this.store = store;
  }

  /** Returns the number of batches. */
  public static int write(Run run) throws IOException {
    Generating files = new Generating(run.store());
    Census census =
        new TaskSets(run.spec()).generate(run.attempt().pilot(), run.inputs(), files::add);
    files.flush();
    if (Calibration.isNeeded(run.spec())) {
      List<Task> apart = new ArrayList<>();
      new TaskSets(run.spec()).generate(true, run.inputs(), (task, key) -> apart.add(task));
      run.store().writeLines(TaskFiles.CALIBRATION, apart);
    }
    run.store().write(TaskFiles.RANKS, Json.bytes(files.ranks()));
    Sheet.publish(run, census);
    return census.layout().batches();
  }

  private void add(Task task, AnswerKey key) {
    tasks.add(task);
    keys.add(key);
    hashes.add(Sha256.of(task.info().key().getBytes(UTF_8)));
    if (tasks.size() == TaskFiles.BATCH_SIZE) {
      flush();
    }
  }

  private void flush() {
    if (tasks.isEmpty()) {
      return;
    }
    try {
      store.writeLines(TaskFiles.file(batch), tasks);
      store.writeLines(AnswerKey.file(batch++), keys);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    tasks.clear();
    keys.clear();
  }

  private int[] ranks() {
    List<String> sorted = hashes.stream().sorted().toList();
    return hashes.stream().mapToInt(hash -> Collections.binarySearch(sorted, hash)).toArray();
  }
}
