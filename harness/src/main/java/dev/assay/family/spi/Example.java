package dev.assay.family.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A task together with its answers, as a family makes it. The engine parts the two at once.
 *
 * @param id unique within its task set
 * @param briefing the rules, which open the first user message; may be empty
 * @param cluster tasks of one cluster are resampled together
 */
public record Example(
    String id,
    String briefing,
    List<Turn> turns,
    @Nullable String cluster,
    Map<String, String> labels) {

  /**
   * One user message, and what a reply to it is graded against.
   *
   * @param key absent when the turn is not graded
   */
  public record Turn(String input, @Nullable String key) {}
}
