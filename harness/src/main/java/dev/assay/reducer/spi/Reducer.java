package dev.assay.reducer.spi;

import java.util.List;

/**
 * Reads one task family's wording. Implementations are listed in {@code
 * META-INF/services/dev.assay.reducer.spi.Reducer}, and hold no state.
 *
 * <p>A change to what a reducer reads or answers must raise its family's revision.
 *
 * @param <S> the meaning of one statement, such as an edit, a sentence or a fact; immutable
 */
public interface Reducer<S> {
  /** Whether the message puts a question of this family. */
  boolean asks(String message);

  /** What a message to the agent states, in order. All other text is passed over. */
  List<Passage<S>> statements(String message);

  /**
   * What a reply of the agent asserts, in order. It may be false, so a store that stands for the
   * true state takes only {@link #statements}.
   */
  List<Passage<S>> claims(String reply);

  /** A store that has been told nothing. */
  Store<S> newStore();
}
