package dev.assay.provider.api;

import static dev.assay.provider.api.Calls.HI;
import static dev.assay.provider.api.Calls.failure;
import static dev.assay.provider.api.RawServer.HELLO;
import static dev.assay.provider.api.RawServer.answer;
import static dev.assay.provider.api.RawServer.raw;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.provider.http.Address;
import dev.assay.provider.http.Connection;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.CallFailure.Kind;
import dev.assay.provider.spi.Model;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;

@Timeout(60)
class ConnectionTest {
  private static final String CHUNKED = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n";
  private final RawServer server = new RawServer(ServerSocketFactory.getDefault());
  private final Model model = Calls.open(server.url(), Map.of());

  ConnectionTest() throws IOException {}

  @AfterEach
  void close() throws IOException {
    model.close();
    server.close();
  }

  private static RawServer.Script thenHangUp(String text) {
    return socket -> {
      raw(text).run(socket);
      socket.close();
    };
  }

  private static RawServer.Script gzipped(String body) {
    return socket -> {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream out = new GZIPOutputStream(packed)) {
        out.write(body.getBytes(UTF_8));
      }
      raw(CHUNKED + "Content-Encoding: gzip\r\n\r\n" + Integer.toHexString(packed.size()) + "\r\n")
          .run(socket);
      packed.writeTo(socket.getOutputStream());
      raw("\r\n0\r\n\r\n").run(socket);
    };
  }

  @Test
  void oneConnectionCarriesPlainGzippedAndContinuedResponses() {
    for (RawServer.Script script :
        List.of(
            answer(200, HELLO),
            gzipped(HELLO),
            socket -> {
              raw("HTTP/1.1 100 Continue\r\n\r\n").run(socket);
              answer(200, HELLO).run(socket);
            },
            answer(200, HELLO))) {
      server.script = script;
      assertThat(model.reply(HI).content()).isEqualTo("hello");
    }
    assertThat(server.sockets).hasSize(1);
  }

  @Test
  void eachRequestOnAConnectionHasItsOwnMethodRouteTypeAndLength() throws Connection.Broken {
    String large = "é".repeat(40_000);
    try (Connection connection =
        new Connection(
            Address.parse(server.url()).orElseThrow(),
            null,
            Map.of("X-Note", "a\r\nInjected: b"),
            10,
            Connection::defaultTls)) {
      connection.post("/a", "text/one", UTF_8.encode("x"));
      connection.post("/a", "text/one", UTF_8.encode(large));
      connection.post("/a", "text/two", UTF_8.encode("skipped").position(4));
      connection.post("/b", "text/two", UTF_8.encode(""));
      connection.get("/b", null);
    }
    String common =
        " HTTP/1.1|Host: 127.0.0.1:%d|User-Agent: assay|Accept-Encoding: gzip|X-Note: a  Injected: b|"
            .formatted(server.port());
    assertThat(server.heads)
        .map(head -> head.replace("\r\n", "|"))
        .containsExactly(
            "POST /a" + common + "Content-Type: text/one|Content-Length: 1||",
            "POST /a" + common + "Content-Type: text/one|Content-Length: 80000||",
            "POST /a" + common + "Content-Type: text/two|Content-Length: 3||",
            "POST /b" + common + "Content-Type: text/two|Content-Length: 0||",
            "GET /b" + common + "|");
    assertThat(server.bodies).containsExactly("x", large, "ped", "", "");
    assertThat(server.sockets).hasSize(1);
  }

  @Test
  void aBodyMayEndWithItsConnection() {
    server.script = thenHangUp("HTTP/1.0 200 OK\r\n\r\n" + HELLO);
    assertThat(model.reply(HI)).isEqualTo(model.reply(HI));
    assertThat(server.sockets).hasSize(2);
  }

  @Test
  void aConnectionClosedWhileIdleCostsNoAttempt() throws IOException {
    model.reply(HI);
    server.sockets.get(0).shutdownOutput();
    assertThat(model.reply(HI).content()).isEqualTo("hello");
    assertThat(server.bodies).hasSize(2);
  }

  static Stream<RawServer.Script> breakages() {
    return Stream.of(
        socket -> {
          socket.setSoLinger(true, 0);
          socket.close();
        },
        thenHangUp(""),
        thenHangUp("SSH-2.0\r\n"),
        thenHangUp("HTTP/1.1 200 OK\r\nContent-Length: 500\r\n\r\n" + HELLO),
        raw("HTTP/1.1 200 OK\r\nContent-Length: many\r\n\r\n"),
        raw("HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n"),
        raw(CHUNKED + "\r\nzz\r\n"),
        raw("HTTP/1.1 200 OK\r\n" + "A: b\r\n".repeat(500)),
        answer(200, HELLO, "Content-Encoding: gzip"),
        gzipped(HELLO + " ".repeat(Connection.LARGEST_BODY)),
        socket -> {
          raw("HTTP/1.1 200 OK\r\n\r\n").run(socket);
          while (true) {
            socket.getOutputStream().write(new byte[1 << 16]);
          }
        });
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.MethodSource("breakages")
  void aBrokenResponseIsTransientBillableAndNotSentAgain(RawServer.Script script) {
    model.reply(HI);
    server.script = script;
    CallFailure failure = failure(model);
    assertThat(failure.kind()).isEqualTo(Kind.TRANSIENT);
    assertThat(failure.billable()).isTrue();
    assertThat(server.bodies).hasSize(2);
    server.script = answer(200, HELLO);
    assertThat(model.reply(HI).content()).isEqualTo("hello");
  }

  static Stream<RawServer.Script> stalls() {
    return Stream.of(
        raw(""),
        raw("HTTP/1.1 200 OK\r\nContent-Length: 500\r\n\r\n{"),
        socket -> {
          while (true) {
            raw("HTTP/1.1 102 Processing\r\n\r\n").run(socket);
          }
        });
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.MethodSource("stalls")
  void theTimeoutEndsAResponseThatStallsOrNeverStops(RawServer.Script script) {
    server.script = script;
    try (Model hasty = Calls.open(server.url(), Map.of("timeout", 0.3))) {
      assertThat(failure(hasty)).hasMessageContaining("the timeout of 0.3 s passed");
    }
  }

  @Test
  void eachRequestOnAConnectionHasTheWholeTimeout() {
    server.script =
        socket -> {
          java.util.concurrent.locks.LockSupport.parkNanos(100_000_000);
          answer(200, HELLO).run(socket);
        };
    try (Model hasty = Calls.open(server.url(), Map.of("timeout", 2))) {
      for (int call = 0; call < 25; call++) {
        assertThat(hasty.reply(HI).content()).isEqualTo("hello");
      }
      server.script = raw("");
      assertThat(failure(hasty)).hasMessageContaining("the timeout of 2.0 s passed");
    }
  }

  @Test
  void aRefusedConnectionIsAWrongUrlUntilTheOriginHasReplied() throws IOException {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress("127.0.0.1", 0));
      String origin = "http://127.0.0.1:" + deaf.getLocalPort();
      Set<String> heard = new HashSet<>();
      Model lost =
          ApiProvider.open(
              Calls.settings(origin, Map.of()), Calls.site(Map.of()), () -> null, heard);
      assertThat(failure(lost))
          .hasMessageContaining("wrong URL: nothing listens")
          .extracting("kind")
          .isEqualTo(Kind.FATAL);
      heard.add(origin);
      assertThat(failure(lost).kind()).isEqualTo(Kind.UNAVAILABLE);
      assertThat(failure(lost).billable()).isFalse();
    }
  }

  @Test
  void anInterruptionEndsTheAttemptAndIsNotTheServersFault() {
    Thread caller = Thread.currentThread();
    server.script = socket -> caller.interrupt();
    CallFailure failure = failure(model);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(failure.kind()).isEqualTo(Kind.UNAVAILABLE);
  }
}
