package dev.assay.cli.view;

import static java.util.Objects.requireNonNull;

import dev.assay.run.RunFolder;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Chooses the page for an address. A path never names a file, so nothing else on the disk can be
 * asked for.
 */
record Routes(Catalog catalog, Clock clock) {
  Response get(Url url, boolean mayWrite) throws IOException {
    List<String> path = url.path();
    Optional<StudyPages> studies =
        catalog.workspace().map(workspace -> new StudyPages(catalog, workspace));
    if (path.isEmpty()) {
      return studies.isPresent()
          ? studies.get().all()
          : Response.redirect(Url.of("runs", catalog.runs().get(0)));
    }
    String name = path.get(Math.min(1, path.size() - 1));
    return switch (path.get(0) + "/" + path.size()) {
      case "assets/2" -> asset(name);
      case "studies/2" ->
          studies.isPresent() ? studies.get().one(name) : Response.redirect(Url.of("runs", name));
      case "runs/2" -> RunPage.of(catalog.run(name), url, studies.isPresent(), clock);
      case "runs/3" -> ofRun(catalog.run(name), url, mayWrite);
      default -> throw Response.notFound("such page");
    };
  }

  private static Response ofRun(OpenRun open, Url url, boolean mayWrite) throws IOException {
    return switch (url.path().get(2)) {
      case "tasks" -> TasksPage.of(open, url);
      case "tasks.csv" -> TasksPage.csv(open, url);
      case "task" -> PairPage.of(open, url);
      case "labels" ->
          open.isFinished()
              ? LabelPage.disagreements(open)
              : new LabelPage(open).show(url, mayWrite);
      case RunFolder.REPORT -> {
        open.requireOpen();
        // The file may be a stranger's, so it gets an origin of its own, with no scripts.
        yield Response.of("text/html", open.store.bytes(RunFolder.REPORT))
            .with(
                "Content-Security-Policy",
                "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:");
      }
      default -> throw Response.notFound("such page");
    };
  }

  /** One write at a time, since each reads and replaces the whole file of labels. */
  synchronized Response post(Url url, Map<String, String> form) throws IOException {
    if (url.path().size() != 3
        || !url.path().equals(List.of("runs", url.path().get(1), "labels"))) {
      throw Response.notFound("such form");
    }
    return new LabelPage(catalog.run(url.path().get(1))).save(form);
  }

  private static Response asset(String name) throws IOException {
    String resource =
        Optional.ofNullable(Frame.ASSETS.get(name))
            .orElseThrow(() -> Response.notFound("such file"));
    try (InputStream in = requireNonNull(Frame.class.getResourceAsStream(resource), resource)) {
      return Response.of(name.endsWith(".css") ? "text/css" : "text/javascript", in.readAllBytes())
          .with("Cache-Control", "max-age=600");
    }
  }
}
