package dev.assay.provider.spi;

/** Messages in; text or tool calls out. */
public interface Model extends AutoCloseable {
  /**
   * Makes one attempt.
   *
   * @throws CallFailure when there is no reply
   */
  Reply reply(Request request);

  @Override
  default void close() {}
}
