package dev.assay.execution.generation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.analysis.stage.HypothesisTable;
import dev.assay.execution.arms.Calibration;
import dev.assay.family.key.AnswerKey;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.Window;
import dev.assay.run.Parallel;
import dev.assay.run.Run;
import dev.assay.task.Task;
import dev.assay.task.TaskFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Generates a run's tasks and answer keys, which is the first stage. It writes them to separate
 * files, for each variant that a sweep makes.
 */
public final class TaskGeneration {
  private final Run run;
  private final int variant;
  private final int batchSize;
  private final List<Task> tasks = new ArrayList<>();
  private final List<AnswerKey> keys = new ArrayList<>();
  private final List<String> hashes = new ArrayList<>();
  private final List<String> units = new ArrayList<>();
  private int batch;

  private TaskGeneration(Run run, int variant) {
    this.run = run;
    this.variant = variant;
    this.batchSize = TaskFiles.batchSize(run.spec());
  }

  /** Stores the tasks, their keys and their index. */
  public static void write(Run run) throws IOException {
    TaskGeneration base = new TaskGeneration(run, 0);
    TaskIndex taskIndex = base.write();
    Parallel.forEach(
        IntStream.range(1, run.spec().variants().size()).boxed().toList(),
        variant -> new TaskGeneration(run, variant).write());
    run.store().write(TaskFiles.RANKS, Json.bytes(base.ranks()));
    if (run.prereg().analysis().stopping() != null) {
      run.store()
          .write(
              Window.PLACES,
              Json.bytes(base.units.stream().map(Window.places(run, taskIndex)::get).toList()));
    }
    HypothesisTable.publish(run, taskIndex);
  }

  private TaskIndex write() throws IOException {
    TaskSets sets = new TaskSets(run.spec().variant(variant), run.prereg());
    TaskIndex taskIndex = sets.generate(run.attempt().pilot(), run.inputs(), this::add);
    flush();
    if (Calibration.isNeeded(run.spec())) {
      List<Task> apart = new ArrayList<>();
      sets.generate(true, run.inputs(), (task, key) -> apart.add(task));
      run.store().writeLines(TaskFiles.calibration(variant), apart);
    }
    return taskIndex;
  }

  private void add(Task task, AnswerKey key) {
    tasks.add(task);
    keys.add(key);
    units.add(task.info().unit());
    // Controls rank last, so that the order of arms is balanced among them and among the rest.
    hashes.add((task.info().isControl() ? "~" : "") + Sha256.of(task.info().key().getBytes(UTF_8)));
    if (tasks.size() == batchSize) {
      flush();
    }
  }

  private void flush() {
    if (tasks.isEmpty()) {
      return;
    }
    try {
      run.store().writeLines(TaskFiles.file(variant, batch), tasks);
      run.store().writeLines(AnswerKey.file(variant, batch++), keys);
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
