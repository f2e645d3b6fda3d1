package dev.assay.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.process.ProcessFailure.Reason;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Runs a child process that answers each line of JSON with one line of JSON. It is used from one
 * thread. After a failure the process and its descendants have been ended, and the caller may start
 * another.
 */
public final class JsonProcess implements AutoCloseable {
  /** The most bytes in a line from the child. */
  private static final int LINE_LIMIT = 16 << 20;

  /** How long a child has to exit once one of its pipes is closed. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Launch launch;
  private final boolean decorated;
  private final ProcessTree tree;
  private final LineReader lines;
  private final Tail errors;

  /** Pipes have no time-out, and a write blocks too when the child does not read. */
  private final ExecutorService pipes =
      Executors.newSingleThreadExecutor(
          work -> {
            Thread thread = new Thread(work, "assay-child-pipes");
            thread.setDaemon(true);
            return thread;
          });

  private boolean asked;

  private record Line(byte[] bytes, boolean unasked) {}

  private JsonProcess(Launch launch, boolean decorated, ProcessTree tree) {
    this.launch = launch;
    this.decorated = decorated;
    this.tree = tree;
    this.lines = new LineReader(tree.process().getInputStream(), LINE_LIMIT);
    this.errors = new Tail(tree.process().getErrorStream());
  }

  public static JsonProcess start(Launch launch) throws ProcessFailure {
    try {
      if (!launch.findsProgram()) {
        throw new IOException("there is no executable program " + launch.words().get(0));
      }
      return new JsonProcess(launch, Python.isDecorated(launch), ProcessTree.start(launch));
    } catch (IOException | IllegalArgumentException e) {
      throw ProcessTree.exiting()
          ? cancelled()
          : new ProcessFailure(
              Reason.NOT_STARTED,
              "could not be started: " + launch.excerpt(String.valueOf(e.getMessage())) + ".");
    }
  }

  /**
   * Sends a line and reads its answer.
   *
   * @param reader makes sense of the answer, or throws an {@link IllegalArgumentException} whose
   *     message says what is wrong with it, as in "has no content"
   */
  public <T> T exchange(Object request, Duration timeout, Function<JsonNode, T> reader)
      throws ProcessFailure {
    try {
      Line line = await(Json.bytes(request), timeout);
      String fault;
      try {
        if (!line.unasked()) {
          return reader.apply(Json.read(line.bytes(), JsonNode.class));
        }
        fault = "answers no request";
      } catch (IOException e) {
        fault = "is not one JSON value in UTF-8 (logs belong on standard error)";
      } catch (IllegalArgumentException e) {
        fault = e.getMessage();
      }
      throw fail(
          Reason.MALFORMED,
          "wrote a line that " + fault + ": " + launch.excerpt(new String(line.bytes(), UTF_8)));
    } catch (InterruptedException e) {
      end();
      Thread.currentThread().interrupt();
      throw cancelled();
    }
  }

  private Line await(byte[] request, Duration timeout) throws ProcessFailure, InterruptedException {
    boolean first = !asked;
    asked = true;
    try {
      return pipes
          .submit(() -> writeAndRead(request, first))
          .get(timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw fail(
          Reason.TIMED_OUT,
          "wrote no whole line in "
              + timeout.toMillis() / 1000.0
              + " s. It must end each line, and flush it");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof LineReader.TooLong) {
        throw fail(
            Reason.MALFORMED,
            "wrote a line longer than the limit of " + (LINE_LIMIT >> 20) + " MiB");
      }
      Process process = tree.process();
      throw fail(
          Reason.EXITED,
          process.waitFor(GRACE.toMillis(), TimeUnit.MILLISECONDS)
              ? "exited with status " + process.exitValue()
              : "closed its standard input or output");
    }
  }

  private Line writeAndRead(byte[] request, boolean first) throws IOException {
    // A spare line would be taken for this request's answer, and every later one would be off by
    // one.
    if (!first && !decorated && lines.hasText()) {
      return new Line(lines.next(), true);
    }
    OutputStream out = tree.process().getOutputStream();
    out.write(request);
    out.write('\n');
    out.flush();
    byte[] line = lines.next();
    while (decorated && !Python.isReply(line)) {
      line = lines.next();
    }
    return new Line(line, false);
  }

  private ProcessFailure fail(Reason reason, String what) throws InterruptedException {
    end();
    if (ProcessTree.exiting()) {
      return cancelled();
    }
    String tail = launch.excerpt(errors.text(GRACE));
    return new ProcessFailure(
        reason, what + "." + (tail.isEmpty() ? "" : " Its standard error ends: " + tail));
  }

  private static ProcessFailure cancelled() {
    return new ProcessFailure(Reason.CANCELLED, "was ended, because Assay is stopping.");
  }

  private void end() {
    tree.end();
    if (!pipes.isShutdown()) {
      pipes.execute(() -> release(tree.process().getOutputStream()));
      pipes.execute(() -> release(tree.process().getInputStream()));
      pipes.shutdown();
    }
  }

  private static void release(Closeable pipe) {
    try {
      pipe.close();
    } catch (IOException broken) {
      // The other end has gone, which is all that closing was for.
    }
  }

  /** Closes the child's input, gives it a moment to finish, and ends whatever is left. */
  @Override
  public void close() {
    if (pipes.isShutdown()) {
      return;
    }
    tree.noteDescendants();
    pipes.execute(() -> release(tree.process().getOutputStream()));
    try {
      tree.process().waitFor(GRACE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      end();
    }
  }
}
