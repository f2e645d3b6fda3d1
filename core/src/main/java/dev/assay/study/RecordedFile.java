package dev.assay.study;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a spec's {@code recorded}.
 *
 * @param columns the file's name for each of ours, where they differ
 * @param pilot whether pilots read this file, in place of the real run
 */
public record RecordedFile(
    String file,
    String format,
    Map<String, String> columns,
    @Nullable String arm,
    boolean pilot,
    Settings settings) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static RecordedFile of(ObjectNode entry) {
    Map<String, String> columns = new TreeMap<>();
    entry.path("columns").forEachEntry((ours, theirs) -> columns.put(ours, theirs.asText()));
    return new RecordedFile(
        entry.path("file").asText(),
        entry.path("format").asText(),
        columns,
        entry.path("arm").textValue(),
        entry.path("pilot").asBoolean(),
        new Settings(entry.without(List.of("file", "format", "columns", "arm", "pilot"))));
  }
}
