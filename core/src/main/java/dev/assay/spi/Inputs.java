package dev.assay.spi;

import java.io.IOException;
import java.io.InputStream;

/** The files that a spec names, holding the bytes that its lock pins. */
@FunctionalInterface
public interface Inputs {
  /** Opens a file by the path that the spec gives it. */
  InputStream open(String path) throws IOException;

  /** The name under which to report a problem in that file. */
  default String shown(String path) {
    return path;
  }
}
