package dev.assay.lane;

import dev.assay.call.Conversation;
import dev.assay.call.Halt;
import dev.assay.call.Switchboard;
import dev.assay.run.RunStore;
import dev.assay.run.Stop;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One model's jobs, as a crew's lanes take them.
 *
 * <p>A conversation whose call ran out of retries is missing, but only if the fault is its own. It
 * is held until another succeeds. When many fail in a row the server is taken to be down, and the
 * run stops with none of them spent.
 */
final class Queue {
  private static final int MOST_IN_A_ROW = 20;
  private static final int MOST_UNSTARTED_TASKS = 5;
  private final String model;
  private final Iterator<Integer> batches;
  private final Loader loader;
  private final RunStore store;
  private final Switchboard board;
  private final Progress.Recorder progress;
  private final List<Ended> held = new ArrayList<>();

  /** Those whose environment failed at the start. They are missing only if it can start another. */
  private final List<Ended> unstarted = new ArrayList<>();

  private Iterator<Job.Offer> offers = Collections.emptyIterator();
  private volatile boolean anySucceeded;

  /** Reads a batch's jobs. */
  @FunctionalInterface
  interface Loader {
    List<Job.Offer> load(int batch) throws IOException;
  }

  private record Ended(Job job, Trajectory trajectory, Conversation conversation) {}

  Queue(
      String model,
      List<Integer> batches,
      Loader loader,
      RunStore store,
      Switchboard board,
      Progress.Recorder progress) {
    this.model = model;
    this.batches = batches.iterator();
    this.loader = loader;
    this.store = store;
    this.board = board;
    this.progress = progress;
  }

  String model() {
    return model;
  }

  /** One lane's life: it takes jobs until there are none, or the run stops. */
  void drain() {
    boolean orderly = false;
    try {
      for (Job.Offer offer = next(); offer != null; offer = next()) {
        Optional<Job> job = offer.open();
        if (job.isPresent()) {
          take(job.get());
        }
      }
      orderly = true;
    } catch (Halt.Halted halted) {
      orderly = true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (!orderly) {
        board.halt().raise(Stop.INTERRUPTED);
      }
    }
  }

  private synchronized Job.@Nullable Offer next() throws IOException {
    while (!stopping() && !offers.hasNext() && batches.hasNext()) {
      offers = loader.load(batches.next()).iterator();
    }
    return !stopping() && offers.hasNext() ? offers.next() : null;
  }

  private void take(Job job) throws IOException {
    if (store.exists(job.file())) {
      progress.found();
      return;
    }
    Ended ended;
    try (Conversation conversation = board.open(model, job.identity())) {
      ended =
          new Ended(
              job, job.play().apply(conversation).with(conversation.provenance()), conversation);
    }
    if (ended.conversation.exhausted()) {
      hold(ended);
    } else if (ended.conversation.doubt().isPresent()) {
      doubt(ended);
    } else {
      keep(ended);
      if (ended.trajectory.transcript().error() == null) {
        anySucceeded = true;
        release();
      }
    }
  }

  private synchronized void doubt(Ended ended) {
    unstarted.add(ended);
    if (unstarted.stream()
            .filter(each -> each.conversation.doubt().isPresent())
            .map(each -> each.trajectory.task())
            .distinct()
            .count()
        >= MOST_UNSTARTED_TASKS) {
      ended.conversation.doubt().ifPresent(board.halt()::raise);
    }
  }

  private synchronized void hold(Ended ended) {
    held.add(ended);
    if (firstFailures() >= MOST_IN_A_ROW) {
      stop();
    }
  }

  /** Those that failed in an earlier start too may be at fault themselves, and are not counted. */
  private synchronized long firstFailures() {
    return held.stream().filter(ended -> !ended.conversation.exhaustedBefore()).count();
  }

  private synchronized void stop() {
    board.stop(
        model,
        held.size()
            + " conversations in a row ran out of retries, so the server may be down. The last: "
            + held.get(held.size() - 1).trajectory.transcript().error());
  }

  private synchronized void release() throws IOException {
    while (!held.isEmpty() && !stopping()) {
      keep(held.remove(0));
    }
  }

  /** Once every lane has ended, settles the conversations that are still held. */
  synchronized void finish() throws IOException {
    for (Ended ended : unstarted) {
      Optional<Stop> doubt = ended.conversation.doubt();
      if (doubt.isPresent()) {
        board.halt().raise(doubt.get());
      } else {
        keep(ended);
      }
    }

    // Nothing shows that the server is up, unless it has answered for this run at some time.
    if (!held.isEmpty() && !anySucceeded && (firstFailures() > 0 || !progress.anyFound())) {
      stop();
    }
    release();
  }

  private void keep(Ended ended) throws IOException {
    store.writeLines(ended.job.file(), List.of(ended.trajectory));
    ended.conversation.forget();
    progress.played(ended.trajectory.transcript().error() != null);
  }

  private boolean stopping() {
    return board.halt().reason().isPresent();
  }
}
