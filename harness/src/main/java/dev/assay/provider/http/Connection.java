package dev.assay.provider.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.http.message.MessageSupport;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;

/**
 * Holds one thread's HTTP/1.1 connection to a server. It follows no redirect and never sends a
 * request twice, since each request may be billed.
 *
 * <p>One thread needs no pool, so this uses HttpCore directly, at under half the cost of a full
 * client.
 */
public final class Connection implements AutoCloseable {
  public static final int LARGEST_BODY = 16 << 20;

  /** Gateways silently drop idle connections, and a request on such a connection would time out. */
  private static final long LONGEST_IDLE_NANOS = TimeUnit.SECONDS.toNanos(60);

  /** A server that keeps connections open does not close one so soon without saying so. */
  private static final long BRIEF_IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

  private final Address server;
  private final @Nullable Proxy proxy;
  private final Connector connector;
  private final Alarm alarm;

  private final List<Header> headers = new ArrayList<>();
  private final ByteBuffer probe = ByteBuffer.allocate(1);
  private Connector.@Nullable Link link;
  private @Nullable RequestHead lastHead;
  private long lastUsed;
  private boolean reused;

  /** Takes a long body as it arrives. */
  @FunctionalInterface
  public interface BodyReader {
    void read(InputStream body) throws IOException;
  }

  /** How far an attempt got. */
  public enum Phase {
    CONNECTING,
    SENDING,
    RECEIVING
  }

  /** An attempt that ended without a whole response. */
  public static final class Broken extends Exception {
    private static final long serialVersionUID = 1L;
    public final Phase phase;
    public final boolean timedOut;

    Broken(Phase phase, boolean timedOut, Exception cause) {
      super(cause);
      this.phase = phase;
      this.timedOut = timedOut;
    }

    /** What went wrong, in words that may come from the server. */
    public String detail() {
      Throwable cause = requireNonNull(getCause());
      return timedOut
          ? "the time allowed passed"
          : requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }
  }

  /** Thrown when a proxy refuses to open a tunnel. */
  public static final class NoTunnel extends IOException {
    private static final long serialVersionUID = 1L;
    public final int status;

    NoTunnel(int status) {
      super("the proxy answered " + status);
      this.status = status;
    }
  }

  /** Connects at the first request. Each has these headers, and so many seconds to be answered. */
  public Connection(
      Address server,
      @Nullable Proxy proxy,
      Map<String, String> given,
      double timeoutSeconds,
      Supplier<SSLSocketFactory> tls) {
    this.server = server;
    this.proxy = proxy;
    this.connector = new Connector(server, proxy, Math.round(timeoutSeconds * 1e9), tls);
    this.alarm = new Alarm(connector.timeoutNanos());
    headers.add(new BasicHeader("Host", server.hostHeader()));
    headers.add(new BasicHeader("User-Agent", "assay"));
    headers.add(new BasicHeader("Accept-Encoding", "gzip"));
    given.forEach((name, value) -> headers.add(new BasicHeader(name, value, true)));
    if (proxy != null && !server.secure() && proxy.credentials() != null) {
      headers.add(new BasicHeader("Proxy-Authorization", "Basic " + proxy.credentials(), true));
    }
  }

  /** The JDK's TLS context, which is loaded only when a server needs it. */
  public static SSLSocketFactory defaultTls() {
    return (SSLSocketFactory) SSLSocketFactory.getDefault();
  }

  public Response post(String target, String contentType, ByteBuffer body) throws Broken {
    return send(target, contentType, body, null);
  }

  /** With a reader, the body of a success goes to it, whatever its length, and is not returned. */
  public Response get(String target, @Nullable BodyReader reader) throws Broken {
    return send(target, null, null, reader);
  }

  private RequestHead headOf(String target, @Nullable String contentType)
      throws IOException, HttpException {
    // A proxy passes on plain HTTP itself, and so needs the whole address.
    String path = proxy == null || server.secure() ? target : server.origin() + target;
    if (lastHead == null || !lastHead.isFor(path, contentType)) {
      lastHead = new RequestHead(path, contentType, headers);
    }
    return lastHead;
  }

  private Response send(
      String target,
      @Nullable String contentType,
      @Nullable ByteBuffer body,
      @Nullable BodyReader reader)
      throws Broken {
    alarm.start();
    Phase phase = Phase.CONNECTING;
    boolean keep = false;
    try {
      boolean open = link != null && stillOpen(link.channel());
      if (link == null || !open) {
        close();
        link = connector.connect(alarm);
      }
      reused = open;
      alarm.watch(link.channel());
      DefaultBHttpClientConnection http = link.http();
      phase = Phase.SENDING;
      RequestHead request = headOf(target, contentType);
      try {
        request.write(body, link.out());
      } catch (IOException e) {
        // A server may refuse a large request, and hang up, before it has read it.
        return receive(http, null);
      }
      phase = Phase.RECEIVING;
      Response response = receive(http, reader);
      keep = reader == null && staysOpen(request.request(), response.head());
      return response;
    } catch (IOException | HttpException e) {
      throw new Broken(phase, alarm.stop(), e);
    } finally {
      lastUsed = System.nanoTime();
      if (alarm.stop() || !keep) {
        close();
      }
    }
  }

  private static boolean staysOpen(ClassicHttpRequest request, HttpResponse head) {
    // Most responses are of this kind, and the general rules are a visible part of a call's cost.
    boolean usual =
        head.getCode() == 200
            && HttpVersion.HTTP_1_1.equals(head.getVersion())
            && head.countHeaders("Content-Length") == 1
            && !head.containsHeader("Connection")
            && !head.containsHeader("Proxy-Connection")
            && !head.containsHeader("Transfer-Encoding");
    return usual || DefaultConnectionReuseStrategy.INSTANCE.keepAlive(request, head, null);
  }

  /**
   * Returns false if a connection has been idle too long, or has data to read, since the server is
   * then closing it.
   */
  private boolean stillOpen(SocketChannel channel) {
    long idle = System.nanoTime() - lastUsed;
    if (reused && idle < BRIEF_IDLE_NANOS) {
      return true;
    }
    try {
      channel.configureBlocking(false);
      int read = channel.read(probe.clear());
      channel.configureBlocking(true);
      return read == 0 && idle < LONGEST_IDLE_NANOS;
    } catch (IOException e) {
      return false;
    }
  }

  static ClassicHttpResponse head(DefaultBHttpClientConnection http)
      throws IOException, HttpException {
    while (true) {
      ClassicHttpResponse head = http.receiveResponseHeader();
      if (head == null) {
        throw new NoHttpResponseException("the server hung up");
      }
      if (head.getCode() >= 200) {
        return head;
      }
    }
  }

  private static Response receive(DefaultBHttpClientConnection http, @Nullable BodyReader reader)
      throws IOException, HttpException {
    ClassicHttpResponse head = head(http);
    if (!MessageSupport.canResponseHaveBody(head)) {
      return new Response(head, new byte[0]);
    }
    http.receiveResponseEntity(head);
    HttpEntity entity = head.getEntity();
    boolean zipped = "gzip".equalsIgnoreCase(entity.getContentEncoding());
    if (reader != null && head.getCode() / 100 == 2) {
      reader.read(zipped ? new GZIPInputStream(entity.getContent()) : entity.getContent());
      return new Response(head, new byte[0]);
    }
    // Closing the entity's stream would read the rest of it, however long.
    byte[] body = bounded(entity.getContent(), entity.getContentLength());
    if (body.length > 0 && zipped) {
      try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(body))) {
        body = bounded(in, -1);
      }
    }
    return new Response(head, body);
  }

  private static byte[] bounded(InputStream in, long length) throws IOException {
    if (length <= LARGEST_BODY) {
      byte[] body = in.readNBytes(length < 0 ? LARGEST_BODY + 1 : (int) length);
      if (body.length <= LARGEST_BODY) {
        return body;
      }
    }
    throw new IOException("the body is over the limit of " + (LARGEST_BODY >> 20) + " MiB");
  }

  @Override
  public void close() {
    if (link != null) {
      Closer.closeQuietly(link.channel());
      link = null;
    }
  }
}
