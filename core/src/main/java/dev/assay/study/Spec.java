package dev.assay.study;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What to run: tasks and models, or recorded files. */
public record Spec(
    int format,
    String study,
    String prereg,
    long seed,
    int trials,
    List<TaskSet> tasks,
    SortedMap<String, ModelSpec> models,
    SortedMap<String, ModelSpec> judges,
    @Nullable CostCap costCap,
    List<RecordedFile> recorded,
    SortedMap<String, Arm> arms,
    SortedMap<String, Choice> signals,
    List<String> documents) {

  /** A study has either tasks and models or recorded files, so the others are not written. */
  public Spec {
    tasks = requireNonNullElse(tasks, List.of());
    models = requireNonNullElse(models, Collections.emptySortedMap());
    judges = requireNonNullElse(judges, Collections.emptySortedMap());
    recorded = requireNonNullElse(recorded, List.of());
    signals = requireNonNullElse(signals, Collections.emptySortedMap());
  }

  public boolean isRecorded() {
    return !recorded.isEmpty();
  }

  /** The models on which an arm runs. */
  public List<String> modelsOf(String arm) {
    String model = requireNonNull(arms.get(arm)).model();
    return model == null ? List.copyOf(models.keySet()) : List.of(model);
  }

  /** The models on which some arm runs. */
  public List<String> subjects() {
    return arms.keySet().stream()
        .flatMap(arm -> modelsOf(arm).stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** The models and judges that a run may call, whose names never clash. */
  public SortedMap<String, ModelSpec> callees() {
    SortedMap<String, ModelSpec> all = new TreeMap<>(judges);
    subjects().forEach(name -> all.put(name, callee(name)));
    return all;
  }

  /** A model or judge that a valid spec names. */
  public ModelSpec callee(String name) {
    return requireNonNull(models.getOrDefault(name, judges.get(name)), name);
  }

  /** Where the spec describes a model or judge. */
  public String pointerTo(String callee) {
    return (models.containsKey(callee) ? "/spec/models/" : "/spec/judges/") + callee;
  }
}
