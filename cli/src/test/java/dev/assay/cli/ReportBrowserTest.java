package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.assay.io.json.Json;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report of a study with markup in all its text, as headless Chromium shows it on a phone. */
@Tag("slow")
class ReportBrowserTest {
  private static final String MARKUP =
      "</pre></title></svg><img src=/leak><script>fetch(`/leak`)</script>&amp;";

  /** A frame, since Chromium's own window cannot be as narrow as a phone. */
  private static final String FRAME =
      """
      <!DOCTYPE html><link rel="icon" href="data:,"><pre id="seen"></pre>
      <script>
      function look(frame) {
        const page = frame.contentDocument, root = page.documentElement;
        page.querySelectorAll('details').forEach(each => each.open = true);
        const texts = selector => [...page.querySelectorAll(selector)].map(each => each.textContent).join(' ');
        document.getElementById('seen').textContent = encodeURIComponent(JSON.stringify({
          width: frame.contentWindow.innerWidth, overflow: root.scrollWidth - root.clientWidth,
          styled: frame.contentWindow.getComputedStyle(page.querySelector('.row')).display,
          foreign: page.querySelectorAll('img, script').length, plots: page.querySelectorAll('svg.forest').length,
          question: texts('h1'), statement: texts('.hypothesis h3'), label: texts('.row'),
          task: texts('.said:not(.reply)'), reply: texts('.reply')}));
      }
      </script>
      <iframe src="/report.html" width="360" height="700" onload="look(this)"></iframe>
      """;

  @TempDir Path folder;

  @Test
  void markupStaysTextNothingIsFetchedAndNothingOverflows() throws Exception {
    String text = MARKUP + "w".repeat(120);
    Lab lab =
        new Lab(folder.resolve("lab"))
            .write(
                "specs/agent.py",
                """
                import json, sys
                for line in sys.stdin:
                    print(json.dumps({"content": %s}), flush=True)
                """
                    .formatted(Json.tree(text)))
            .write(
                "data/t.jsonl",
                IntStream.range(0, 12)
                    .mapToObj(
                        i ->
                            Json.object().put("q", i + text).put("a", "key" + i).put("topic", text)
                                + "\n")
                    .collect(Collectors.joining()))
            .spec(
                """
                format: 1
                study: s
                prereg: ../prereg/s.yaml
                tasks:
                  - {family: dataset, file: ../data/t.jsonl, input: "{{q}}", key: a, grader: exact, labels: [topic]}
                models:
                  m: {provider: command, command: [python3, agent.py], files: [agent.py]}
                arms:
                  a: {}
                  b: {system: Be careful.}
                """)
            .registers(
                Lab.prereg("system")
                        .replace("Does it help?", "'" + text + "'")
                        .replace("It helps.", "'" + text + "'")
                    + "    by: [topic]\n")
            .frozen()
            .ran();
    List<String> requests = new CopyOnWriteArrayList<>();
    JsonNode seen =
        browse(Map.of("/", FRAME, "/report.html", lab.read("runs/s/report.html")), requests);
    assertThat(requests).containsExactly("/", "/report.html");
    for (String place : List.of("question", "statement", "label", "task", "reply")) {
      assertThat(seen.path(place).asText()).as(place).contains(MARKUP);
    }
    assertThat(seen.path("styled").asText()).isEqualTo("grid");
    assertThat(
            Stream.of("width", "overflow", "foreign", "plots")
                .map(name -> seen.path(name).asInt(-1)))
        .containsExactly(360, 0, 0, 1);
  }

  private JsonNode browse(Map<String, String> pages, List<String> requests) throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(exchange.getRequestURI().getPath());
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, 0);
            exchange
                .getResponseBody()
                .write(pages.getOrDefault(exchange.getRequestURI().getPath(), "").getBytes(UTF_8));
          }
        });
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getenv().getOrDefault("CHROMIUM", "chromium"),
                "--dump-dom",
                "http://127.0.0.1:" + server.getAddress().getPort() + "/"));
    command.addAll(1, Browser.flags(folder.resolve("profile")));
    Path dom = folder.resolve("dom.html");
    Path log = folder.resolve("chromium.log");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(log.toFile())
            .start();
    server.start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      browser.destroyForcibly();
      server.stop(0);
    }
    Matcher seen = Pattern.compile("id=\"seen\">([^<]+)<").matcher(Files.readString(dom));
    assertThat(seen.find()).as(Files.readString(log)).isTrue();
    return Json.read(URLDecoder.decode(seen.group(1), UTF_8).getBytes(UTF_8), JsonNode.class);
  }
}
