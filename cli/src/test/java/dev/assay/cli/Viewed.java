package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.view.Catalog;
import dev.assay.cli.view.Viewer;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Usage;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A workspace with a viewer on it, and the studies that the viewer's tests use. */
final class Viewed implements AutoCloseable {
  static final String MARKUP =
      "<script>fetch('/leak')</script><img src=/leak> ![i](/leak) [l](javascript:fetch('/leak'))";

  final Lab lab;
  final Viewer viewer;
  private final Catalog catalog;

  Viewed(Lab lab) throws IOException {
    this(lab, Catalog.of(new Workspace(lab.root)));
  }

  Viewed(Lab lab, Catalog catalog) throws IOException {
    this.lab = lab;
    this.catalog = catalog;
    this.viewer = new Viewer(catalog, 0, lab.clock);
  }

  /**
   * Thirty sums. Arm a gets the even ones. Arm b gets all but 2, which it gets wrong, 7, where it
   * gives no number, and 9, where its call is refused. On 5 it is cut off after its answer.
   */
  static Lab sums(Path root) {
    ListeningProvider.script(root, Viewed::reply);
    return new Lab(root)
        .write(
            "data/sums.csv",
            Lab.table(
                "id,q,k,parity",
                30,
                n ->
                    "q%d,What is %d plus 1000?,%d,%s"
                        .formatted(n, n, n + 1000, n % 2 == 0 ? "even" : "=odd")))
        .registers(Lab.prereg("system").replace("1000}", "1000, missing: {at_most: 0.2}}"))
        .spec(
            """
            format: 1
            study: s
            prereg: ../prereg/s.yaml
            trials: 2
            tasks:
              - {family: dataset, file: ../data/sums.csv, id: id, grader: number, input: "{{q}}", key: k, labels: [parity]}
            models: {m: {provider: listening, log: '%s', retries: 0, concurrency: 1, price: {input: 1, output: 2}}}
            arms:
              a: {}
              b: {system: Be careful.}
            """
                .formatted(root));
  }

  static Reply reply(Request request) {
    int n = SumsStudy.number(request);
    boolean careful = request.messages().size() > 1;
    if (careful && n == 9) {
      return LiveStudy.fail(CallFailure.Kind.REJECTED);
    }
    boolean right = careful ? n != 2 : n % 2 == 0;
    String text =
        careful && n == 7
            ? "I cannot say."
            : MARKUP
                + "\n\n```python\nprint(\"sum\")\n```\n**Answer: "
                + (right ? n + 1000 : 7)
                + "**";
    return new Reply(
        text,
        new Usage(20, 5),
        new Reply.Receipt("m", careful && n == 5, n == 11 && careful ? "Carry the Zebra." : null));
  }

  /** The same with a judge that passes every reply, stopped for its labels. */
  static Lab awaitingLabels(Path root) {
    ListeningProvider.script(
        root.resolve("judge"),
        request -> new Reply("Looks fine.\nVERDICT: CORRECT", new Usage(5, 5)));
    Lab lab =
        sums(root)
            .edit("specs/s.yaml", "grader: number", "grader: {kind: judge, judge: j}")
            .edit("specs/s.yaml", "trials: 2", "trials: 1")
            .append(
                "specs/s.yaml",
                "judges: {j: {provider: listening, log: '" + root.resolve("judge") + "'}}\n")
            .append("prereg/s.yaml", "labels: {file: ../data/labels.csv, count: 21}\n");
    lab.frozen().on("run").fails(3, "reference labels");
    return lab;
  }

  String token() {
    return viewer.url().replaceFirst(".*=", "");
  }

  /** The whole response, with its status line and headers. */
  String request(String line, String body, String... headers) throws IOException {
    try (Socket socket = new Socket("127.0.0.1", viewer.port())) {
      String host =
          Stream.of(headers).anyMatch(header -> header.startsWith("Host"))
              ? ""
              : "Host: 127.0.0.1:" + viewer.port() + "\r\n";
      socket
          .getOutputStream()
          .write(
              (line
                      + " HTTP/1.1\r\n"
                      + host
                      + Stream.of(headers)
                          .map(header -> header + "\r\n")
                          .collect(Collectors.joining())
                      + "Connection: close\r\nContent-Length: "
                      + body.length()
                      + "\r\n\r\n"
                      + body)
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  String get(String path) throws IOException {
    return request("GET " + path, "");
  }

  /** A page's words, without its tags. */
  String text(String path) throws IOException {
    String page = get(path);
    assertThat(page).startsWith("HTTP/1.1 200");
    return page.split("\r\n\r\n", 2)[1].replaceAll("<[^>]*>", " ").replaceAll("\\s+", " ");
  }

  @Override
  public void close() throws IOException {
    viewer.close();
    catalog.close();
  }
}
