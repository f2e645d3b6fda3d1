package dev.assay.run;

import dev.assay.io.file.AtomicOutput;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.Collection;

/** A run folder that can only be read. */
public interface ReadOnlyStore extends RunStore {
  @Override
  default AtomicOutput create(String path) throws IOException {
    throw new AccessDeniedException(shown(path));
  }

  @Override
  default boolean writeIfAbsent(String path, byte[] bytes) throws IOException {
    throw new AccessDeniedException(shown(path));
  }

  @Override
  default void delete(Collection<String> paths) throws IOException {
    throw new AccessDeniedException(shown(""));
  }
}
