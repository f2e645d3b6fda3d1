package dev.assay.cli.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.outcome.Cell;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Reads through a run in the background, and notes the tasks on which it finds something in each
 * cell.
 */
final class Scan {
  private final Map<Cell, Set<String>> found = new ConcurrentHashMap<>();
  private final AtomicInteger parts = new AtomicInteger();
  private final Future<?> work;
  private volatile boolean cancelled;

  @FunctionalInterface
  interface Reader {
    void read(Scan scan) throws IOException;
  }

  Scan(ExecutorService background, Reader reader) {
    work =
        background.submit(
            () -> {
              reader.read(this);
              return true;
            });
  }

  /** Ends the reading, by an exception, once the scan has been cancelled. */
  void note(String task, Cell cell, boolean matches) {
    if (cancelled) {
      throw new CancellationException();
    }
    parts.incrementAndGet();
    if (matches) {
      found.computeIfAbsent(cell, any -> ConcurrentHashMap.newKeySet()).add(task);
    }
  }

  /** How many trajectories or records it has looked at. */
  int progress() {
    return parts.get();
  }

  Set<String> tasks(Cell cell) {
    return found.getOrDefault(cell, Set.of());
  }

  /**
   * Waits a while, and says whether it has finished. A failure is thrown here, so that no part
   * passes for the whole.
   */
  boolean await(Duration most) throws IOException {
    try {
      work.get(most.toMillis(), TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException(requireNonNullElse(e.getCause(), e).getMessage(), e);
    }
  }

  /** It does not interrupt the thread, which would close a zip that others read. */
  void cancel() {
    cancelled = true;
  }
}
