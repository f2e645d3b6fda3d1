package dev.assay.outcome;

import static java.util.Objects.requireNonNullElse;

import dev.assay.study.Columns;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes a task for the analysis. Its family and id identify it, and its cluster and labels
 * group it with other tasks.
 */
public record TaskInfo(
    String family, String id, @Nullable String cluster, Map<String, String> labels) {
  /**
   * The value of a label that a join should have given. Such a task meets any {@code where}, so
   * that it is counted as missing.
   */
  public static final String UNKNOWN = "(unjoined)";

  /** The identity as one text, by which tasks are paired and sorted. */
  public String key() {
    return family + "\t" + id;
  }

  /** The id of its independent unit. A key holds a tab, which no cluster's name does. */
  public String unit() {
    return requireNonNullElse(cluster, key());
  }

  /** The identity as people read it. */
  public String shown() {
    return family.isEmpty() ? id : family + "/" + id;
  }

  /** Its value for a name in {@code by} or {@code where}; empty when it has none. */
  public String value(String dimension) {
    return switch (dimension) {
      case Columns.FAMILY -> family;
      case Columns.CLUSTER -> requireNonNullElse(cluster, "");
      default -> labels.getOrDefault(dimension, "");
    };
  }

  public boolean isControl() {
    return value(Columns.NEGATIVE_CONTROL).equals("true");
  }
}
