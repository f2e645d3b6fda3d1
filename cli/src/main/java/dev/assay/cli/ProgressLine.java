package dev.assay.cli;

import dev.assay.problem.Problem;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Shows on standard error what a slow command is working on. A terminal gets one line that is
 * rewritten in place, and a log gets a new line now and then. A quick command shows nothing.
 */
final class ProgressLine {
  private static final long TERMINAL_MILLIS = 1000;
  private static final long LOG_MILLIS = 10_000;
  private static final String CLEAR_LINE = "\r\u001b[K";

  private final Console console;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private String subject = "assay";
  private Status status = () -> "starting";
  private boolean onScreen;
  private boolean insideOtherLine;

  /** What is being done at this moment, in a few words; empty to show no line. */
  @FunctionalInterface
  interface Status {
    String text() throws IOException;
  }

  ProgressLine(Console console) {
    this.console = console;
  }

  /** A console whose output first removes this line from the screen. */
  Console shared() {
    return new Console(
        clearing(console.out()),
        clearing(console.err()),
        console.interactive(),
        console.progressDelay(),
        console.clock(),
        console.here());
  }

  /** Shows the line for as long as some work lasts. */
  void during(Runnable work) {
    Future<?> updates =
        timer.scheduleWithFixedDelay(
            this::show,
            console.progressDelay().toMillis(),
            console.interactive() ? TERMINAL_MILLIS : LOG_MILLIS,
            TimeUnit.MILLISECONDS);
    try {
      work.run();
    } finally {
      updates.cancel(false);
      timer.shutdown();
      clear();
    }
  }

  synchronized void set(String subject, Status status) {
    this.subject = subject;
    this.status = status;
  }

  synchronized void show() {
    if (timer.isShutdown() || insideOtherLine) {
      return;
    }
    String text;
    try {
      text = status.text();
    } catch (IOException e) {
      return; // A file was replaced as it was read. The next look will find it.
    }
    if (text.isEmpty()) {
      return;
    }
    String line = Problem.printable(subject) + ": " + text;
    onScreen = console.interactive();
    console.err().print(onScreen ? CLEAR_LINE + line : line + "\n");
    console.err().flush();
  }

  private synchronized void clear() {
    if (onScreen) {
      console.err().print(CLEAR_LINE);
      console.err().flush();
      onScreen = false;
    }
  }

  private PrintWriter clearing(PrintWriter target) {
    return new PrintWriter(
        new Writer() {
          @Override
          public void write(char[] text, int offset, int length) {
            synchronized (ProgressLine.this) {
              clear();
              target.write(text, offset, length);
              target.flush();
              insideOtherLine = length == 0 ? insideOtherLine : text[offset + length - 1] != '\n';
            }
          }

          @Override
          public void flush() {
            target.flush();
          }

          @Override
          public void close() {
            target.close();
          }
        });
  }
}
