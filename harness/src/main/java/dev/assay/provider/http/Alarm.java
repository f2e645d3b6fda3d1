package dev.assay.provider.http;

import java.nio.channels.SocketChannel;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;

/**
 * Ends an attempt that takes too long by closing its channel, which also stops a blocked write or a
 * slow response. One timer serves many attempts in a row, because setting and cancelling one for
 * each is a visible part of a call's cost.
 */
final class Alarm {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, Alarm::daemon);

  private final long timeoutNanos;
  private long deadline;
  private boolean running;
  private boolean scheduled;
  private boolean expired;
  private @Nullable SocketChannel channel;

  Alarm(long timeoutNanos) {
    this.timeoutNanos = timeoutNanos;
  }

  synchronized void start() {
    deadline = System.nanoTime() + timeoutNanos;
    running = true;
    expired = false;
    if (!scheduled) {
      check();
    }
  }

  synchronized void watch(SocketChannel watched) {
    channel = watched;
    if (expired) {
      Closer.closeQuietly(watched);
    }
  }

  /** Ends the attempt, and says whether its time had run out. */
  synchronized boolean stop() {
    running = false;
    return expired;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The timer is never cancelled.
  private synchronized void check() {
    long left = deadline - System.nanoTime();
    scheduled = running && left > 0;
    if (scheduled) {
      TIMER.schedule(this::check, left, TimeUnit.NANOSECONDS);
    } else if (running) {
      expired = true;
      Closer.closeQuietly(channel);
    }
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "assay-http");
    thread.setDaemon(true);
    return thread;
  }
}
