package dev.assay.io.digest;

import dev.assay.io.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicLong;
import org.conscrypt.Conscrypt;
import org.erdtman.jcs.JsonCanonicalizer;

/**
 * Computes SHA-256 digests, in lower-case hexadecimal.
 *
 * <p>Under Java's C1 compiler the JDK's own code is a tenth as fast as BoringSSL's. That takes a
 * tenth of a second to load, so it takes over only once a process has much to digest.
 */
public final class Sha256 {
  private static final String NAME = "SHA-256";
  private static final int SHORT = 1 << 10;
  private static final int LONG = 1 << 20;
  private static final long MUCH = 16 << 20;
  private static final AtomicLong DIGESTED = new AtomicLong();

  private static final ThreadLocal<MessageDigest> OWN = ThreadLocal.withInitial(Sha256::start);

  private Sha256() {}

  /** Loads BoringSSL at first use, and falls back to the JDK's code if it is unavailable. */
  private static final class Native {
    static final Provider PROVIDER =
        Conscrypt.isAvailable() ? Conscrypt.newProvider() : start().getProvider();
  }

  private static MessageDigest start() {
    try {
      return MessageDigest.getInstance(NAME);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  private static MessageDigest startFor(long bytes) {
    try {
      return DIGESTED.addAndGet(bytes) < MUCH
          ? start()
          : MessageDigest.getInstance(NAME, Native.PROVIDER);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("both providers have SHA-256", e);
    }
  }

  public static String of(byte[] bytes) {
    return HexFormat.of().formatHex(raw(bytes));
  }

  static byte[] raw(byte[] bytes) {
    return (bytes.length < SHORT ? OWN.get() : startFor(bytes.length)).digest(bytes);
  }

  /** Reads the stream to its end, and closes it. */
  public static String of(InputStream bytes) throws IOException {
    try (bytes) {
      return ofCopy(bytes, OutputStream.nullOutputStream());
    }
  }

  /** Copies the rest of a stream, and digests what it copied. */
  public static String ofCopy(InputStream from, OutputStream to) throws IOException {
    byte[] head = from.readNBytes(LONG);
    if (head.length < LONG) {
      to.write(head);
      return of(head);
    }
    MessageDigest digest = startFor(MUCH);
    OutputStream out = new DigestOutputStream(to, digest);
    out.write(head);
    from.transferTo(out);
    return HexFormat.of().formatHex(digest.digest());
  }

  /** The digest of an object or list as RFC 8785 canonical JSON. */
  public static String ofJson(Object value) {
    try {
      return of(new JsonCanonicalizer(Json.bytes(value)).getEncodedUTF8());
    } catch (IOException e) {
      throw new IllegalArgumentException("not a JSON object or array", e);
    }
  }
}
