package dev.assay.agent;

import static java.util.Objects.requireNonNullElse;

import dev.assay.agent.memory.Fact;
import dev.assay.agent.memory.Item;
import dev.assay.agent.memory.Memory;
import dev.assay.agent.memory.MemorySettings;
import dev.assay.agent.memory.Query;
import dev.assay.provider.Tokens;
import dev.assay.trajectory.Call;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Has a model write what memory needs: the summary, and a new query when an answer was rejected.
 */
final class MemoryWriter {
  private static final String SUMMARISE =
      """
      Your notes so far:
      %s

      New text:
      %s

      Write your new notes, in at most %s words. Keep every fact from the notes and the new text that could be asked \
      about later, with its exact names and numbers. Leave out small talk. Write only the notes.\
      """;

  private static final String REFORMULATE =
      """
      The question:
      %s

      A search of your memory found this, which did not answer it:
      %s

      Write one different search query that could find the answer. Write only the query.\
      """;

  private static final String NOTHING = "(none)";

  private final TranscriptRecorder recorder;
  private final Spending spending;
  private final Facts facts;
  private final String model;

  MemoryWriter(TranscriptRecorder recorder, Spending spending, Facts facts, String model) {
    this.recorder = recorder;
    this.spending = spending;
    this.facts = facts;
    this.model = model;
  }

  /**
   * Returns a memory with what it evicted summarised. If the budget cannot afford the call, that is
   * lost.
   */
  Memory compacted(int turn, Memory memory) {
    MemorySettings.Compactor compactor = memory.design().compactor();
    if (compactor == null || memory.evicted().isEmpty()) {
      return memory;
    }
    List<Fact> earlier =
        Stream.concat(memory.summary().stream(), memory.evicted().stream())
            .flatMap(item -> item.facts().stream())
            .toList();
    // A token is about three quarters of a word.
    String request =
        SUMMARISE.formatted(
            lines(memory.summary()), lines(memory.evicted()), compactor.tokens() * 3 / 4);
    return memory.summarised(
        spending
            .consult(turn, "compaction", requireNonNullElse(compactor.judge(), model), request)
            .map(
                call ->
                    cut(
                        recorder.text(call.reply()).strip(),
                        compactor.tokens(),
                        call.isTruncated()))
            .map(text -> List.of(new Item(Memory.HEADING + "\n" + text, facts.in(text, earlier))))
            .orElse(memory.summary()));
  }

  /** Cuts a text between words, since half of a number would be a false fact. */
  static String cut(String text, int tokens, boolean truncated) {
    int end = Math.min(text.length(), tokens * Tokens.CHARACTERS_EACH);
    if (end == text.length() && !truncated) {
      return text;
    }
    while (end > 0 && (end == text.length() || !isBreak(text.charAt(end)))) {
      end--;
    }
    return text.substring(0, end).strip();
  }

  private static boolean isBreak(char next) {
    return Character.isWhitespace(next) || Character.isIdeographic(next);
  }

  /**
   * A new query for a question; empty if the model wrote none, or the budget cannot afford the
   * call.
   */
  Optional<Query> reformulated(int turn, String question, List<Item> retrieved) {
    return spending
        .consult(turn, Call.REFORMULATION, model, REFORMULATE.formatted(question, lines(retrieved)))
        .map(call -> recorder.text(call.reply()).strip())
        .filter(text -> !text.isEmpty())
        .map(text -> facts.query(turn, text));
  }

  private static String lines(List<Item> items) {
    return items.isEmpty()
        ? NOTHING
        : items.stream().map(Item::text).collect(Collectors.joining("\n"));
  }
}
