package dev.assay.study;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** An arm's {@code budget}: what one episode may spend. A dimension that is absent has no limit. */
public record Limits(
    @Nullable Long tokens,
    @Nullable Long steps,
    @Nullable Long toolCalls,
    @Nullable Double seconds) {
  public static final Limits NONE = new Limits(null, null, null, null);

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Limits of(JsonNode written) {
    return new Limits(
        whole(written.isNumber() ? written : written.path("tokens")),
        whole(written.path("steps")),
        whole(written.path("tool_calls")),
        written.has("seconds") ? written.path("seconds").asDouble() : null);
  }

  private static @Nullable Long whole(JsonNode limit) {
    return limit.isNumber() ? limit.asLong() : null;
  }
}
