package dev.assay.study;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.io.json.Json;
import dev.assay.spi.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the settings of one arm, which is one experimental condition. They configure the agent loop
 * or, in a recorded study, list the factors that distinguish the arm.
 */
public record Arm(
    @Nullable String model,
    @Nullable Prompt system,
    @Nullable Prompt input,
    @Nullable Settings probe,
    @Nullable Choice monitor,
    SortedMap<String, Choice> watchers,
    @Nullable Choice recovery,
    @Nullable Settings memory,
    @Nullable String embedder,
    @Nullable Limits budget,
    @Nullable String planner,
    @Nullable Settings verifier,
    @Nullable Double faults,
    @Nullable Settings rollback,
    @Nullable Integer toolBatches,
    @Nullable SortedMap<String, List<JsonNode>> sweep,
    @Nullable String privileged,
    @Nullable Map<String, JsonNode> factors) {
  public Arm {
    watchers = requireNonNullElse(watchers, Collections.emptySortedMap());
  }

  /** The texts that its author wrote for a probe or a summary, and that the agent is sent. */
  public List<String> ownTexts() {
    JsonNode own = probe == null ? MissingNode.getInstance() : probe.tree();
    return Stream.concat(
            Stream.of(
                own.path("rule"),
                recovery == null
                    ? MissingNode.getInstance()
                    : recovery.settings().tree().path("prompt")),
            own.path("lines").valueStream())
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .toList();
  }

  /** The dotted names of the parts of its settings, such as {@code memory.depth}. */
  Stream<String> parts() {
    Map<String, @Nullable Settings> nested = new HashMap<>();
    nested.put("probe", probe);
    nested.put("memory", memory);
    nested.put("verifier", verifier);
    nested.put("rollback", rollback);
    nested.put("monitor", monitor == null ? null : monitor.settings());
    nested.put("recovery", recovery == null ? null : recovery.settings());
    nested.put("budget", budget == null ? null : new Settings(Json.tree(budget)));
    return nested.entrySet().stream()
        .flatMap(
            setting ->
                Stream.ofNullable(setting.getValue())
                    .flatMap(settings -> settings.tree().propertyStream())
                    .map(part -> setting.getKey() + "." + part.getKey()));
  }

  /** The files that hold its system prompt and its template, where the spec names any. */
  public Stream<String> promptFiles() {
    return Stream.of(system, input)
        .filter(Objects::nonNull)
        .map(Prompt::file)
        .filter(Objects::nonNull);
  }

  /** Whether its memory has this store. */
  public boolean stores(String store) {
    return memory != null
        && memory.tree().path("stores").valueStream().anyMatch(each -> each.asText().equals(store));
  }

  /** Whether its memory searches a store for each question. */
  public boolean retrieves() {
    return memory != null
        && (stores("episodic") || stores("semantic"))
        && !memory.tree().path("retrieval").asText().equals("off");
  }

  /** The parts of its memory and verifier for which a simulation stands in, in a reader's words. */
  public List<String> simulatedParts() {
    List<String> parts = new ArrayList<>();
    if (embedder == null && (retrieves() || verifier != null)) {
      parts.add("embeddings");
    }
    if (memory != null && stores("compaction") && !memory.tree().has("compactor")) {
      parts.add("compaction");
    }
    if (stores("semantic")) {
      parts.add("salience");
    }
    return parts;
  }
}
