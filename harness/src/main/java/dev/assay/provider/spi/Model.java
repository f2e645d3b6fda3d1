package dev.assay.provider.spi;

/** Text in, text out. */
public interface Model extends AutoCloseable {
  Reply reply(Request request);

  @Override
  default void close() {}
}
