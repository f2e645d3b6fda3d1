package dev.assay.provider.spi;

/** Text in, text out. */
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
