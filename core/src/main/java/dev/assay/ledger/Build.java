package dev.assay.ledger;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Describes the build on which an attempt of a recurring study ran.
 *
 * @param id a short digest of its settings and of the files that they name
 * @param content a digest that leaves out the names and the order of those files
 * @param settings the value of each setting that may change, by its pointer into the spec
 * @param baseline the digest of the list of stored conversations that the attempt took over, if an
 *     earlier one had stored any
 */
public record Build(
    String id, String content, SortedMap<String, JsonNode> settings, @Nullable String baseline) {
  public Build against(@Nullable String stored) {
    return new Build(id, content, settings, stored);
  }
}
