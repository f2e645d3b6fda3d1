package dev.assay.agent.memory;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An arm's {@code memory} setting, as the spec's schema describes it. */
public record MemorySettings(
    Set<Part> stores,
    int window,
    int cap,
    Retrieval retrieval,
    int depth,
    double survival,
    double salience,
    Threshold gap,
    List<Layer> trim,
    @Nullable Compactor compactor) {
  /**
   * Has a model write the summary.
   *
   * @param judge absent when the agent's own model writes it
   */
  public record Compactor(int tokens, @Nullable String judge) {}

  boolean hasStoreToSearch() {
    return stores.contains(Part.EPISODIC) || stores.contains(Part.SEMANTIC);
  }

  /** What may stand beside working memory. */
  public enum Part {
    @JsonProperty("compaction")
    COMPACTION,
    @JsonProperty("episodic")
    EPISODIC,
    @JsonProperty("semantic")
    SEMANTIC
  }

  /** How many facts each store is asked for. */
  public enum Retrieval {
    @JsonProperty("off")
    OFF,
    @JsonProperty("always")
    ALWAYS,
    @JsonProperty("budget_aware")
    BUDGET_AWARE,
    @JsonProperty("gap_triggered")
    GAP_TRIGGERED
  }

  /** The parts of a context. */
  public enum Layer {
    @JsonProperty("working")
    WORKING,
    @JsonProperty("retrieved")
    RETRIEVED,
    @JsonProperty("summary")
    SUMMARY
  }
}
