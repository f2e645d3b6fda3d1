package dev.assay.pipeline;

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

/** Does pieces of work side by side, on this process's cores. */
final class Cores {
  private Cores() {}

  /** Returns when no piece is running. After a failure, none is started. */
  static void forEach(List<Integer> numbers, Step.Each work) throws IOException {
    Queue<Integer> left = new ConcurrentLinkedQueue<>(numbers);
    Callable<Boolean> worker =
        () -> {
          try {
            for (Integer number = left.poll(); number != null; number = left.poll()) {
              work.accept(number);
            }
            return true;
          } finally {
            left.clear();
          }
        };
    int threads = Math.min(numbers.size(), Runtime.getRuntime().availableProcessors());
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
