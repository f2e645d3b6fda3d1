package dev.assay.agent.memory;

import dev.assay.reducer.spi.Reducer;
import dev.assay.task.Notes;
import dev.assay.text.Labelled;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that the agent was told, which memory can store and an answer can draw on.
 *
 * @param listed what the task lists about it; absent for a statement that was cut from a message
 */
public record Fact(String text, Notes.@Nullable Fact listed) {
  private static final Pattern SENTENCE_END =
      Pattern.compile("\\R|(?<=[.!?])\\h|(?<=[\\u3002\\uFF01\\uFF1F])");

  /**
   * Cuts a text into its family's statements, or into sentences if the family has no reducer of its
   * own.
   */
  public static List<Fact> cutFrom(String text, Reducer<?> reducer) {
    return reducer.statements(text).stream()
        .map(passage -> text.substring(passage.start(), passage.end()))
        .flatMap(
            part -> reducer.family().isEmpty() ? SENTENCE_END.splitAsStream(part) : Stream.of(part))
        .filter(part -> !part.isBlank())
        .map(part -> new Fact(part.strip(), null))
        .toList();
  }

  String brief() {
    return listed == null ? text : listed.brief();
  }

  /**
   * Whether some words give its value. A statement has no one value, so any of its words counts.
   */
  public boolean isUsedBy(List<String> words) {
    return listed == null
        ? !Collections.disjoint(Labelled.words(text), words)
        : words.contains(listed.value());
  }
}
