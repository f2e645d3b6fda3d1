package dev.assay.provider.http;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketOption;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import jdk.net.ExtendedSocketOptions;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;

/** Opens a connection to a server, through its proxy and with TLS where those are needed. */
record Connector(
    Address server, @Nullable Proxy proxy, long timeoutNanos, Supplier<SSLSocketFactory> tls) {
  private static final int CONNECT_MILLIS = 10_000;

  /** A gateway may drop a connection that is silent for minutes, while a model thinks. */
  private static final int KEEP_ALIVE_SECONDS = 60;

  private static final int BUFFER = 32 << 10;
  private static final Http1Config LIMITS =
      Http1Config.custom()
          .setBufferSize(BUFFER)
          .setChunkSizeHint(BUFFER)
          .setMaxLineLength(BUFFER)
          .setMaxHeaderCount(200)
          .build();

  /** An open connection. */
  record Link(SocketChannel channel, OutputStream out, DefaultBHttpClientConnection http) {}

  Link connect(Alarm alarm) throws IOException, HttpException {
    SocketChannel channel = openChannel(proxy == null ? server : proxy.address(), alarm);
    try {
      Socket socket = channel.socket();
      socket.setTcpNoDelay(true);
      socket.setKeepAlive(true);
      for (SocketOption<Integer> option :
          List.of(ExtendedSocketOptions.TCP_KEEPIDLE, ExtendedSocketOptions.TCP_KEEPINTERVAL)) {
        if (channel.supportedOptions().contains(option)) {
          channel.setOption(option, KEEP_ALIVE_SECONDS);
        }
      }
      if (proxy != null && server.secure()) {
        openTunnel(socket, proxy.credentials());
      }
      if (server.secure()) {
        SSLSocket secured =
            (SSLSocket) tls.get().createSocket(socket, server.bareHost(), server.port(), true);
        SSLParameters parameters = secured.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secured.setSSLParameters(parameters);
        secured.startHandshake();
        socket = secured;
      }
      return new Link(
          channel, new BufferedOutputStream(socket.getOutputStream(), BUFFER), bindHttp(socket));
    } catch (IOException | HttpException | RuntimeException e) {
      Closer.closeQuietly(channel);
      throw e;
    }
  }

  /** Tries each of a host's addresses, as {@code localhost} has two and a server may take one. */
  private SocketChannel openChannel(Address peer, Alarm alarm) throws IOException {
    IOException failure = null;
    for (InetAddress address : addresses(peer.bareHost())) {
      SocketChannel channel = SocketChannel.open();
      alarm.watch(channel);
      try {
        channel.socket().connect(new InetSocketAddress(address, peer.port()), CONNECT_MILLIS);
        return channel;
      } catch (IOException e) {
        Closer.closeQuietly(channel);
        failure = failure instanceof ConnectException ? failure : e;
      } catch (java.nio.channels.UnsupportedAddressTypeException e) {
        Closer.closeQuietly(channel);
      }
    }
    throw failure == null ? new UnknownHostException(peer.host()) : failure;
  }

  /** A look-up cannot be cut short, so it has a thread that the attempt can leave behind. */
  private InetAddress[] addresses(String host) throws IOException {
    FutureTask<InetAddress[]> lookup = new FutureTask<>(() -> InetAddress.getAllByName(host));
    Alarm.daemon(lookup).start();
    try {
      return lookup.get(timeoutNanos, TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } catch (TimeoutException e) {
      throw new SocketTimeoutException("the host's name was not found in time");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }

  private void openTunnel(Socket socket, @Nullable String credentials)
      throws IOException, HttpException {
    String authority = server.authority();
    ClassicHttpRequest request = new BasicClassicHttpRequest("CONNECT", null, null, authority);
    request.addHeader("Host", authority);
    if (credentials != null) {
      request.addHeader("Proxy-Authorization", "Basic " + credentials);
    }
    DefaultBHttpClientConnection http = bindHttp(socket);
    http.sendRequestHeader(request);
    http.flush();
    int status = Connection.head(http).getCode();
    if (status / 100 != 2) {
      throw new Connection.NoTunnel(status);
    }
  }

  private static DefaultBHttpClientConnection bindHttp(Socket socket) throws IOException {
    DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(LIMITS);
    http.bind(socket);
    return http;
  }
}
