package dev.assay.provider.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.impl.io.DefaultHttpRequestWriter;
import org.apache.hc.core5.http.impl.io.SessionOutputBufferImpl;
import org.apache.hc.core5.http.io.SessionOutputBuffer;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.jspecify.annotations.Nullable;

/**
 * Holds a request's line and headers as bytes. Calls to a model differ only in their bodies, so
 * these are encoded once for all of them.
 */
final class RequestHead {
  private static final String LINE_END = "\r\n";

  private final String path;
  private final @Nullable String contentType;
  private final ClassicHttpRequest request;
  private final byte[] encoded;

  /** The head of a POST with this type of content, or of a GET if there is none. */
  RequestHead(String path, @Nullable String contentType, List<Header> headers)
      throws IOException, HttpException {
    this.path = path;
    this.contentType = contentType;
    request = new BasicClassicHttpRequest(contentType == null ? "GET" : "POST", null, null, path);
    headers.forEach(request::addHeader);
    if (contentType != null) {
      request.addHeader("Content-Type", contentType);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    SessionOutputBuffer buffer = new SessionOutputBufferImpl(1 << 10);
    new DefaultHttpRequestWriter().write(request, buffer, bytes);
    buffer.flush(bytes);
    encoded = bytes.toByteArray();
  }

  boolean isFor(String otherPath, @Nullable String otherType) {
    return path.equals(otherPath) && Objects.equals(contentType, otherType);
  }

  ClassicHttpRequest request() {
    return request;
  }

  /** Writes a whole request. */
  void write(@Nullable ByteBuffer body, OutputStream out) throws IOException {
    if (body == null) {
      out.write(encoded);
    } else {
      // The body's length goes before the empty line that ends the headers.
      out.write(encoded, 0, encoded.length - LINE_END.length());
      out.write(("Content-Length: " + body.remaining() + LINE_END + LINE_END).getBytes(US_ASCII));
      out.write(body.array(), body.arrayOffset() + body.position(), body.remaining());
    }
    out.flush();
  }
}
