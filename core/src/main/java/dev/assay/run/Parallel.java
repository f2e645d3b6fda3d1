package dev.assay.run;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Processes the items of a list in parallel, by default with one thread for each processor core.
 */
public final class Parallel {
  private Parallel() {}

  /** Work on one piece. */
  @FunctionalInterface
  public interface Work<T> {
    void accept(T piece) throws IOException;
  }

  /** Returns when no piece is running. After a failure, none is started. */
  public static <T> void forEach(List<T> pieces, Work<T> work) throws IOException {
    forEach(pieces, Runtime.getRuntime().availableProcessors(), work);
  }

  /** The same with a given number of threads, for work that mostly waits. */
  public static <T> void forEach(List<T> pieces, int mostThreads, Work<T> work) throws IOException {
    Queue<T> left = new ConcurrentLinkedQueue<>(pieces);
    Callable<Boolean> worker =
        () -> {
          try {
            for (T piece = left.poll(); piece != null; piece = left.poll()) {
              work.accept(piece);
            }
            return true;
          } finally {
            left.clear();
          }
        };
    int threads = Math.min(pieces.size(), mostThreads);
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      for (Future<Boolean> done : pool.invokeAll(Collections.nCopies(threads, worker))) {
        done.get();
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("the runner cancelled the work");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
  }
}
