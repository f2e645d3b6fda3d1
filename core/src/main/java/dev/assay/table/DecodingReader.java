package dev.assay.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.problem.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a file's bytes into characters, refusing invalid bytes and records that are too large. It
 * counts lines itself, because a parser reads ahead and so cannot say where a bad byte lies.
 */
final class DecodingReader extends Reader {
  private static final int BUFFER = 8192;

  /** A parser may have read this far past the record that it is working on. */
  private static final int READ_AHEAD = 4 * BUFFER;

  /** How files that are not text begin, with one character for each byte. */
  private static final Map<String, String> SIGNATURES =
      Map.of(
          "PK\003\004",
              "a workbook or another ZIP archive. Name a workbook .xlsx, or export the table",
          "\320\317\021\340", "an Excel workbook. Export the table",
          "\037\213", "compressed with gzip. Unpack it",
          "PAR1\025", "a Parquet file. Name it .parquet, or export the table",
          "\377\376\0\0", "in UTF-32. Save it",
          "\0\0\376\377", "in UTF-32. Save it");

  private final InputStream in;
  private final String name;
  private CharsetDecoder decoder;

  /** Whether Windows-1252 may still be assumed, as nothing so far indicates another encoding. */
  private boolean undecided;

  private @Nullable Windows1252Check assumed;
  private final String remedy;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER);
  private final CharBuffer chars = CharBuffer.allocate(BUFFER).limit(0);
  private final StringBuilder peeked = new StringBuilder();
  private int replayed;
  private boolean ended;
  private long line = 1;
  private char previous;
  private long recordLine = 1;
  private long recordLength;
  private long recordSeparators;
  private char separator = ',';

  DecodingReader(InputStream in, String name) throws IOException {
    this(in, name, TableOptions.UNKNOWN);
  }

  DecodingReader(InputStream in, String name, TableOptions options) throws IOException {
    this.in = in;
    this.name = name;
    remedy =
        "Save it as UTF-8 (in Excel, \"CSV UTF-8\")"
            + (options.expected().isEmpty()
                ? "."
                : ", or name its encoding beside 'file', as in 'encoding: windows-1252'.");
    byte[] head = in.readNBytes(BUFFER);
    String start = new String(head, ISO_8859_1);
    for (Map.Entry<String, String> signature : SIGNATURES.entrySet()) {
      if (start.startsWith(signature.getKey())) {
        throw refusal(1, "the file is " + signature.getValue() + " as UTF-8 text.");
      }
    }
    Charset charset =
        start.startsWith("\377\376") ? UTF_16LE : start.startsWith("\376\377") ? UTF_16BE : UTF_8;

    int mark = charset.equals(UTF_8) ? (start.startsWith("\357\273\277") ? 3 : 0) : 2;
    bytes.put(head).flip().position(mark);
    decoder =
        (options.encoding() == null ? charset : stated(options.encoding(), charset, mark > 0))
            .newDecoder();
    undecided = options.onlyIds() && options.encoding() == null && mark == 0;
  }

  /** The encoding that the user names, unless the start of the file shows another. */
  private Charset stated(String encoding, Charset found, boolean marked) {
    Charset charset = Charset.forName(encoding.equals("macintosh") ? "x-MacRoman" : encoding);
    CharBuffer start = CharBuffer.allocate(BUFFER);
    boolean valid = !found.newDecoder().decode(bytes.duplicate(), start, false).isError();
    boolean shown = marked || (valid && start.flip().chars().anyMatch(c -> c > 0x7f));
    if (shown && !charset.equals(found)) {
      throw refusal(
          1,
          "the file is in " + found + ", not " + encoding + ". Remove 'encoding' from the spec.");
    }
    return charset;
  }

  /** The text without the spaces around it, counting those that a spreadsheet does not show. */
  static String trim(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isSpace(text.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  static boolean isSpace(char c) {
    return Character.isWhitespace(c) || c == '\u00a0' || c == '\u200b' || c == '\ufeff';
  }

  String name() {
    return name;
  }

  Refusal refusal(long at, String message) {
    return Refusal.invalid(name, at, message);
  }

  /** Starts the count toward the limit on a record's size. */
  void startRecord(long at) {
    recordLine = at;
    recordLength = 0;
    recordSeparators = 0;
  }

  /** Says what stands between a record's values, where it is not a comma. */
  void separatedBy(char delimiter) {
    separator = delimiter;
  }

  /**
   * The next line not yet peeked at, up to and with its first line-end character; empty at the end.
   * Call this before any read, which then starts from the top.
   */
  String peekLine() throws IOException {
    int start = peeked.length();
    char last = 0;
    while (last != '\n' && last != '\r' && (chars.hasRemaining() || decode())) {
      last = chars.get();
      peeked.append(last);
      count(1, last == separator ? 1 : 0);
    }
    return peeked.substring(start);
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count;
    if (replayed < peeked.length()) {
      count = Math.min(length, peeked.length() - replayed);
      peeked.getChars(replayed, replayed + count, into, offset);
      replayed += count;
    } else if (chars.hasRemaining() || decode()) {
      count = Math.min(length, chars.remaining());
      chars.get(into, offset, count);
    } else {
      return -1;
    }
    int separators = 0;
    for (int i = offset; i < offset + count; i++) {
      separators += into[i] == separator ? 1 : 0;
    }
    count(count, separators);
    return count;
  }

  private void count(int characters, int separators) {
    recordSeparators += separators;
    recordLength += characters;
    if (recordSeparators > Limits.SEPARATORS + READ_AHEAD) {
      throw refusal(
          recordLine,
          "the record that starts here is over the limit of a million values. Look for lost line"
              + " ends, or a quote or bracket that is never closed, or shorten the record.");
    }
    if (recordLength > Limits.RECORD_CHARACTERS + READ_AHEAD) {
      throw refusal(
          recordLine,
          "the record that starts here is over the limit of 16 MiB. Look for a quote or bracket"
              + " that is never closed, or shorten the record.");
    }
  }

  private boolean decode() throws IOException {
    chars.clear();
    int from = bytes.position();
    CoderResult result = decoder.decode(bytes, chars, ended);
    while (chars.position() == 0 && result.isUnderflow() && !ended) {
      bytes.compact();
      int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
      ended = count < 0;
      bytes.position(bytes.position() + Math.max(count, 0)).flip();
      from = 0;
      result = decoder.decode(bytes, chars, ended);
    }
    chars.flip();
    for (int i = from; assumed != null && i < bytes.position(); i++) {
      if (!assumed.allows(bytes.get(i))) {
        chars.limit(i - from);
        countLines();
        throw refusal(
            line,
            "the file is not UTF-8 throughout, and this line does not look like Windows-1252. "
                + remedy);
      }
    }
    countLines();
    if (result.isError() && undecided && !ended) {
      undecided = false;
      assumed = new Windows1252Check();
      decoder = Charset.forName("windows-1252").newDecoder();
      return chars.hasRemaining() || decode();
    }
    if (result.isError()) {
      throw refusal(
          line,
          String.format(
              "the byte 0x%02X is not valid %s here: the file is cut short, or in another encoding."
                  + " %s",
              bytes.get(), decoder.charset(), remedy));
    }
    return chars.hasRemaining();
  }

  private void countLines() {
    char[] decoded = chars.array();
    for (int i = 0; i < chars.limit(); i++) {
      char c = decoded[i];
      if (c == '\r' || (c == '\n' && previous != '\r')) {
        line++;
      } else if (c == 0) {
        throw refusal(
            line,
            "the file has a NUL character: it is binary, or UTF-16 without a byte order mark."
                + " Save it as UTF-8 text.");
      }
      undecided &= c < 0x80;
      previous = c;
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
