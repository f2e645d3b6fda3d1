package dev.assay.digest;

import dev.assay.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.erdtman.jcs.JsonCanonicalizer;

/** SHA-256 digests, in lower-case hexadecimal. */
public final class Sha256 {
  private Sha256() {}

  public static MessageDigest start() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  public static String finish(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest());
  }

  public static String of(byte[] bytes) {
    return HexFormat.of().formatHex(start().digest(bytes));
  }

  /** Reads the stream to its end, and closes it. */
  public static String of(InputStream bytes) throws IOException {
    MessageDigest digest = start();
    try (InputStream in = new DigestInputStream(bytes, digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return finish(digest);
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
