package dev.assay.cli.view;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.problem.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.MessageDigest;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.Method;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.bootstrap.HttpServer;
import org.apache.hc.core5.http.impl.bootstrap.ServerBootstrap;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** The viewer's web server. It listens on loopback, and keeps other sites' pages from using it. */
public final class Viewer implements Closeable {
  private static final int LONGEST_FORM = 4096;

  /** Any port, since a tunnel may bring the viewer to another. */
  private static final Pattern OWN_HOST =
      Pattern.compile("(?:127\\.0\\.0\\.1|localhost|\\[::1])(?::\\d{1,5})?");

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src"
                  + " 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Cross-Origin-Resource-Policy", "same-origin",
          "Cache-Control", "no-store");

  private final Routes routes;
  private final HttpServer server;
  private final String token = UUID.randomUUID().toString().replace("-", "");

  /** Starts to serve. A port of 0 takes any that is free. */
  public Viewer(Catalog catalog, int port, Clock clock) throws IOException {
    routes = new Routes(catalog, clock);
    server =
        ServerBootstrap.bootstrap()
            .setLocalAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))
            .setListenerPort(port)
            .setSocketConfig(
                SocketConfig.custom().setSoReuseAddress(true).setTcpNoDelay(true).build())
            .setHttp1Config(
                Http1Config.custom().setMaxLineLength(1 << 16).setMaxHeaderCount(200).build())
            .setRequestRouter(
                (request, context) -> (same, response, unused) -> send(answer(same), response))
            .create();
    server.start();
  }

  public int port() {
    return server.getLocalPort();
  }

  /** The address to open. Its token lets that browser save labels. */
  public String url() {
    return "http://127.0.0.1:" + port() + "/?token=" + token;
  }

  private Response answer(ClassicHttpRequest request) {
    String host = header(request, "Host");
    String origin = header(request, "Origin");
    if (!OWN_HOST.matcher(host).matches()
        || !(origin.isEmpty() || origin.equals("http://" + host))) {
      return Response.of(
              "text/plain",
              "The viewer answers only its own pages, at 127.0.0.1 or localhost.\n".getBytes(UTF_8))
          .withStatus(403);
    }
    try {
      return route(request, Url.parse(new URI(request.getPath())));
    } catch (Response.Refused refused) {
      return failure(refused.status, refused.getMessage());
    } catch (URISyntaxException e) {
      return failure(400, "This address is not valid.");
    } catch (Refusal refusal) {
      return failure(500, refusal.problems().get(0).toString());
    } catch (IOException | RuntimeException e) {
      return failure(
          500,
          "The run's files could not be read: "
              + e.getMessage()
              + ". If it is running, try again. Otherwise 'assay audit' says what is wrong.");
    }
  }

  private Response route(ClassicHttpRequest request, Url url) throws IOException {
    // Browsers share cookies among a host's ports, so each viewer names its own.
    String cookie = "assay-" + port() + "=";
    boolean mayWrite =
        Stream.concat(
                Stream.of(cookie + url.get("token")),
                Stream.of(header(request, "Cookie").split(";")).map(String::strip))
            .anyMatch(
                given ->
                    MessageDigest.isEqual(given.getBytes(UTF_8), (cookie + token).getBytes(UTF_8)));
    if (Method.POST.isSame(request.getMethod())) {
      if (!mayWrite) {
        throw new Response.Refused(
            403,
            "Nothing was saved. Open the address that 'assay view' printed, with its token, and try"
                + " again.");
      }
      byte[] form =
          request.getEntity() == null
              ? new byte[0]
              : request.getEntity().getContent().readNBytes(LONGEST_FORM);
      return routes.post(url, Url.fields(new String(form, UTF_8)));
    }
    if (!Method.GET.isSame(request.getMethod())) {
      throw new Response.Refused(405, "The viewer takes only GET and POST.");
    }
    if (url.get("token").isEmpty()) {
      return routes.get(url, mayWrite);
    }
    // The token leaves the address, so that a shared link does not carry it.
    Response away = Response.redirect(url.without("token"));
    return mayWrite
        ? away.with("Set-Cookie", cookie + token + "; Path=/; HttpOnly; SameSite=Strict")
        : away;
  }

  private static String header(ClassicHttpRequest request, String name) {
    return Stream.of(request.getHeaders(name))
        .map(Header::getValue)
        .collect(Collectors.joining(";"));
  }

  private static Response failure(int status, @Nullable String reason) {
    return Frame.page(
            "Not shown",
            List.of(),
            tag("h1", "This cannot be shown"),
            tag("p", at("id", "reason"), String.valueOf(reason)))
        .withStatus(status);
  }

  private static void send(Response answer, ClassicHttpResponse response) {
    response.setCode(answer.status());
    HEADERS.forEach(response::setHeader);
    answer.headers().forEach(response::setHeader);
    response.setEntity(new ByteArrayEntity(answer.body(), null));
  }

  @Override
  public void close() {
    server.close(CloseMode.IMMEDIATE);
  }
}
