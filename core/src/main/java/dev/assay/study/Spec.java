package dev.assay.study;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.study.schema.Revisions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a study's spec, which says what to run: its arms, and either tasks and models or files of
 * recorded outcomes.
 *
 * @param seed with {@code seed: timestamp}, the derived number in a real run, and 0 anywhere else
 * @param treatments each arm, at each combination of its swept values
 * @param variants the task sets as they are written, and then as each sweep over them has them
 */
public record Spec(
    int format,
    String study,
    String prereg,
    long seed,
    int trials,
    List<TaskSet> tasks,
    SortedMap<String, ModelSpec> models,
    SortedMap<String, ModelSpec> judges,
    SortedMap<String, ModelSpec> embedders,
    @Nullable CostCap costCap,
    List<RecordedFile> recorded,
    SortedMap<String, Arm> arms,
    SortedMap<String, Choice> signals,
    List<String> documents,
    @Nullable Recurring recurring,
    List<Treatment> treatments,
    List<List<TaskSet>> variants) {
  /**
   * Binds a resolved spec.
   *
   * @param swept false to leave its sweeps out, when they are at fault
   */
  public static Spec of(JsonNode tree, boolean swept, Revisions revisions) {
    JsonNode numbered =
        seedsFromTimestamp(tree) ? tree.<ObjectNode>deepCopy().put("seed", 0) : tree;
    return Json.bind(Sweeps.expanded(numbered, swept, revisions), Spec.class, revisions);
  }

  /** Whether a valid spec says {@code seed: timestamp}. */
  public static boolean seedsFromTimestamp(JsonNode tree) {
    return tree.path("seed").isTextual();
  }

  /** A study has either tasks and models or recorded files, so the others are not written. */
  public Spec {
    tasks = requireNonNullElse(tasks, List.of());
    models = requireNonNullElse(models, Collections.emptySortedMap());
    judges = requireNonNullElse(judges, Collections.emptySortedMap());
    embedders = requireNonNullElse(embedders, Collections.emptySortedMap());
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

  /** The models, judges, embedders and scorers that a run may call, whose names never clash. */
  public SortedMap<String, ModelSpec> callees() {
    SortedMap<String, ModelSpec> all = new TreeMap<>(judges);
    all.putAll(embedders);
    subjects().forEach(name -> all.put(name, callee(name)));
    Scorers.of(variants).forEach((name, scorer) -> all.put(name, scorer.model()));
    return all;
  }

  /** A model, judge, embedder or scorer that a valid spec names. */
  public ModelSpec callee(String name) {
    ModelSpec model = models.getOrDefault(name, judges.getOrDefault(name, embedders.get(name)));
    return model != null ? model : scorer(name).model();
  }

  /** Where the spec describes a model, judge, embedder or scorer. */
  public String pointerTo(String callee) {
    if (models.containsKey(callee)) {
      return "/spec/models/" + callee;
    }
    if (embedders.containsKey(callee)) {
      return "/spec/embedders/" + callee;
    }
    return judges.containsKey(callee) ? "/spec/judges/" + callee : scorer(callee).pointer();
  }

  private Scorers.Scorer scorer(String name) {
    return requireNonNull(Scorers.of(variants).get(name), name);
  }

  /** The treatment of the cell with these coordinates. */
  public Treatment treatment(String arm, Map<String, String> coordinates) {
    for (Treatment treatment : treatments) {
      if (treatment.arm().equals(arm)
          && coordinates.entrySet().containsAll(treatment.at().entrySet())) {
        return treatment;
      }
    }
    throw new IllegalArgumentException(arm + " has no cell at " + coordinates);
  }

  /** Every arm's settings, at each of its swept values. */
  public Stream<Arm> allSettings() {
    return treatments.stream().map(Treatment::settings);
  }

  /** The names that some arm sweeps. */
  public SortedSet<String> sweptNames() {
    return arms.values().stream()
        .map(Arm::sweep)
        .filter(Objects::nonNull)
        .flatMap(sweep -> sweep.keySet().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** This spec, with one of the variants as its tasks. */
  public Spec variant(int variant) {
    return new Spec(
        format,
        study,
        prereg,
        seed,
        trials,
        variants.get(variant),
        models,
        judges,
        embedders,
        costCap,
        recorded,
        arms,
        signals,
        documents,
        recurring,
        treatments,
        variants);
  }
}
