package dev.assay.reducer.spi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Keeps the state of a task as it follows from the statements applied so far, and answers questions
 * from that state.
 *
 * @param <S> the meaning of one statement
 */
public interface Store<S> {
  /** Applies the next statement. Any of those before it may have been left out. */
  void apply(S statement);

  /** Replies to a message's questions from this state alone, in the form that the family grades. */
  String answer(String message);

  /** The live state, in words from which {@link Reducer#statements} would rebuild it. */
  String state();

  /**
   * The same words as {@link #state}, divided into classes. Every class that the family has is a
   * key, even while it is empty.
   */
  default Map<StateClass, String> classes() {
    return Map.of(StateClass.REPOSITORY, state());
  }

  /**
   * The value of each entry that a reply can overwrite, by its name. It is absent in a family whose
   * replies write nothing.
   */
  default Optional<Map<String, ?>> entries() {
    return Optional.empty();
  }

  /** Likewise, what is known to have been deleted; empty when nothing is. */
  default String deleted() {
    return "";
  }

  /**
   * Questions about this state, which {@link #answer} answers where the family can be simulated.
   */
  List<Question> quiz(UniformRandomProvider draws);
}
