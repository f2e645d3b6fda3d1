package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.cli.view.Catalog;
import dev.assay.cli.view.Viewer;
import dev.assay.problem.Refusal;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Implements {@code assay view}, which serves a workspace or a run to a browser until it is
 * interrupted.
 */
@Command(
    name = "view",
    description =
        "Serve a web page for browsing verdicts and transcripts, and for labelling replies.")
final class ViewCommand extends BaseCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "RUN_DIR|ZIP",
      description =
          "Show this run folder, or this zip of one. With none, the viewer shows the whole"
              + " workspace.")
  private @Nullable Path path;

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "Listen on this port. The default is "
              + USUAL_PORT
              + ", or any free port if that one is taken.")
  private @Nullable Integer port;

  /** A fixed port lets two people with the same folder open each other's links. */
  private static final int USUAL_PORT = 7878;

  ViewCommand(Console console) {
    super(console);
  }

  @Override
  void execute() throws IOException {
    working("assay", () -> "");
    try (Catalog catalog = path == null ? Catalog.of(workspace()) : Catalog.ofRun(path);
        Viewer viewer = listen(catalog)) {
      // The command never ends by itself, so the address is printed now, in any format.
      console.out().println(viewer.url());
      console.out().flush();
      console.err().println("Open that address in a browser. Ctrl-C stops the viewer.");
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Viewer listen(Catalog catalog) throws IOException {
    try {
      return new Viewer(catalog, requireNonNullElse(port, USUAL_PORT), console.clock());
    } catch (BindException | IllegalArgumentException e) {
      if (port == null) {
        return new Viewer(catalog, 0, console.clock());
      }
      throw Refusal.invalid(
          "assay",
          1,
          "cannot listen on port "
              + port
              + ": "
              + e.getMessage()
              + ". Give another, or leave out --port.");
    }
  }
}
