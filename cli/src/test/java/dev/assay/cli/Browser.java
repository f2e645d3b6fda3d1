package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Drives headless Chromium by the WebDriver protocol, with a window the size of a small laptop's.
 */
final class Browser implements AutoCloseable {
  static final String ENTER = "\ue007";
  static final String ESCAPE = "\ue00c";

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final Process driver;
  private String session;

  Browser(Path profile) throws Exception {
    driver =
        new ProcessBuilder("chromedriver", "--port=0")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    String started =
        driver
            .inputReader()
            .lines()
            .filter(line -> line.contains("started successfully"))
            .findFirst()
            .orElseThrow();
    session = "http://127.0.0.1:" + started.replaceAll("\\D", "") + "/session";

    session +=
        "/"
            + send(
                    "",
                    Map.of(
                        "capabilities",
                        Map.of(
                            "alwaysMatch",
                            Map.of(
                                "goog:chromeOptions",
                                Map.of("args", flags(profile)),
                                "goog:loggingPrefs",
                                Map.of("browser", "ALL")))))
                .path("sessionId")
                .asText();
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1280, "height", 720, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Chromium's options for a headless session that makes no calls of its own. */
  static List<String> flags(Path profile) {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + profile));
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox"); // Chromium will not start as root without it.
    }
    return flags;
  }

  private JsonNode send(String command, Object body) throws Exception {
    HttpResponse<byte[]> reply =
        http.send(
            HttpRequest.newBuilder(URI.create(session + command))
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)))
                .build(),
            HttpResponse.BodyHandlers.ofByteArray());
    return Json.read(reply.body(), JsonNode.class).path("value");
  }

  private JsonNode devTools(String command, Map<String, ?> parameters) throws Exception {
    return send("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  Browser open(String url) throws Exception {
    send("/url", Map.of("url", url));
    return this;
  }

  Browser back() throws Exception {
    send("/back", Map.of());
    return this;
  }

  Browser dark() throws Exception {
    devTools(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
    return this;
  }

  Browser type(String keys) throws Exception {
    send(
        "/actions",
        Map.of(
            "actions",
            List.of(
                Map.of(
                    "type",
                    "key",
                    "id",
                    "keys",
                    "actions",
                    keys.chars()
                        .mapToObj(Character::toString)
                        .flatMap(
                            key ->
                                Stream.of("keyDown", "keyUp")
                                    .map(type -> Map.of("type", type, "value", key)))
                        .toList()))));
    return this;
  }

  Browser click(String selector) throws Exception {
    JsonNode element = send("/element", Map.of("using", "css selector", "value", selector));
    assertThat(element.has("error")).as(selector).isFalse();
    send("/element/" + element.elements().next().asText() + "/click", Map.of());
    return this;
  }

  String evaluate(String expression) throws Exception {
    return send("/execute/sync", Map.of("script", "return " + expression, "args", List.of()))
        .asText();
  }

  /** Waits until the page has loaded and has these words. */
  Browser sees(String words) throws Exception {
    String script = "document.readyState === 'complete' ? document.body.innerText : ''";
    for (int tries = 0; tries < 400 && !evaluate(script).contains(words); tries++) {
      Thread.sleep(50);
    }
    assertThat(evaluate(script)).contains(words);
    return this;
  }

  /**
   * Keeps a picture in {@code target/screenshots}, and checks that the page fits the window's
   * width.
   */
  Browser photograph(String name) throws Exception {
    Files.write(
        Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
        Base64.getDecoder()
            .decode(devTools("Page.captureScreenshot", Map.of()).path("data").asText()));
    assertThat(evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .as(name)
        .isEqualTo("true");
    return this;
  }

  /** What the pages have logged, which includes anything that their security policy blocked. */
  List<String> log() throws Exception {
    return send("/se/log", Map.of("type", "browser")).findValuesAsText("message");
  }

  @Override
  public void close() throws Exception {
    http.send(
        HttpRequest.newBuilder(URI.create(session)).DELETE().build(),
        HttpResponse.BodyHandlers.discarding());
    driver.destroy();
  }
}
