package dev.assay.reducer.spi;

/**
 * The state that follows from the statements applied so far.
 *
 * @param <S> the meaning of one statement
 */
public interface Store<S> {
  /** Folds in the next statement. Any of those before it may have been left out. */
  void apply(S statement);

  /** Replies to a message's questions from this state alone, in the form that the family grades. */
  String answer(String message);
}
