package dev.assay.study;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/** What to run: tasks and models, or recorded files. */
public record Spec(
    int format,
    String study,
    String prereg,
    long seed,
    int trials,
    List<TaskSet> tasks,
    SortedMap<String, ModelSpec> models,
    List<RecordedFile> recorded,
    SortedMap<String, Arm> arms,
    List<String> documents) {

  /** A study has either tasks and models or recorded files, so the others are not written. */
  public Spec {
    tasks = requireNonNullElse(tasks, List.of());
    models = requireNonNullElse(models, Collections.emptySortedMap());
    recorded = requireNonNullElse(recorded, List.of());
  }

  public boolean isRecorded() {
    return !recorded.isEmpty();
  }

  /** The models on which an arm runs. */
  public List<String> modelsOf(String arm) {
    String model = requireNonNull(arms.get(arm)).model();
    return model == null ? List.copyOf(models.keySet()) : List.of(model);
  }
}
