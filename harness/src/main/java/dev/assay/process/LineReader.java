package dev.assay.process;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Reads lines of bounded length, skipping blank ones. */
final class LineReader {
  private final InputStream in;
  private final int limit;
  private final byte[] buffer = new byte[8192];
  private int start;
  private int end;

  /** A line that passes the limit. */
  static final class TooLong extends IOException {
    private static final long serialVersionUID = 1L;
  }

  LineReader(InputStream in, int limit) {
    this.in = in;
    this.limit = limit;
  }

  /** Whether more than white space can be read without waiting. */
  boolean hasText() throws IOException {
    return skipBlanks(false);
  }

  /** The next line, which the end of the stream also ends. */
  byte[] next() throws IOException {
    if (!skipBlanks(true)) {
      throw new EOFException();
    }
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    do {
      int from = start;
      while (start < end && buffer[start] != '\n') {
        start++;
      }
      if (line.size() + start - from > limit) {
        throw new TooLong();
      }
      line.write(buffer, from, start - from);
    } while (start == end && fill());
    return line.toByteArray();
  }

  private boolean skipBlanks(boolean wait) throws IOException {
    while (start < end || ((wait || in.available() > 0) && fill())) {
      if (!Character.isWhitespace(buffer[start] & 0xff)) {
        return true;
      }
      start++;
    }
    return false;
  }

  private boolean fill() throws IOException {
    start = 0;
    end = Math.max(0, in.read(buffer));
    return end > 0;
  }
}
