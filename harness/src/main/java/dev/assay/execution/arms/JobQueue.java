package dev.assay.execution.arms;

import dev.assay.call.AwaitingBatch;
import dev.assay.call.Conversation;
import dev.assay.call.ModelClients;
import dev.assay.call.StopFlag;
import dev.assay.outcome.Window;
import dev.assay.run.Run;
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
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Hands one model's jobs to a worker's threads, runs them, and stores the trajectories.
 *
 * <p>A conversation that failed is stored as missing only if the fault is its own. Until that is
 * shown it is held back, so that no task is lost to an outage or a broken program.
 */
final class JobQueue {

  private static final int MOST_UNSTARTED_TASKS = 5;
  private final String model;
  private final Iterator<Integer> batches;
  private final Loader loader;
  private final RunStore store;
  private final Receipts receipts;
  private final ModelClients clients;
  private final Progress.Recorder progress;
  private final double mostMissing;
  private final Optional<Window> window;
  private final AtomicLong taken = new AtomicLong();

  /** By the name of the model, which may be a judge that only some arms call. */
  private final SortedMap<String, FailureStreak<Ended>> streaks = new TreeMap<>();

  /** Those whose environment failed at the start. They are missing only if it can start another. */
  private final List<Ended> unstarted = new ArrayList<>();

  /** Those that wait for a batch, and are run again when it has ended. */
  private final List<Job.Deferred> waiting = new ArrayList<>();

  private Iterator<Job.Deferred> offers = Collections.emptyIterator();
  private volatile boolean anyFound;

  /** Reads a batch's jobs. */
  @FunctionalInterface
  interface Loader {
    List<Job.Deferred> load(int batch) throws IOException;
  }

  private record Ended(Job job, Trajectory trajectory, Conversation conversation) {}

  JobQueue(
      String model,
      List<Integer> batches,
      Loader loader,
      Run run,
      ModelClients clients,
      Progress.Recorder progress)
      throws IOException {
    this.model = model;
    this.batches = batches.iterator();
    this.loader = loader;
    this.store = run.store();
    this.receipts = new Receipts(run);
    this.mostMissing = run.prereg().analysis().missing().atMost();
    this.window = Window.read(run);
    this.clients = clients;
    this.progress = progress;
  }

  String model() {
    return model;
  }

  /** Runs jobs on the calling thread until there are none, or the run stops. */
  void drain() {
    boolean orderly = false;
    try {
      for (Job.Deferred offer = next(); offer != null; offer = next()) {
        Optional<Job> job = offer.open();
        if (job.isPresent()) {
          take(job.get());
        }
      }
      orderly = true;
    } catch (StopFlag.Stopped stopped) {
      orderly = true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (!orderly) {
        clients.stopFlag().raise(Stop.INTERRUPTED);
      }
    }
  }

  private synchronized Job.@Nullable Deferred next() throws IOException {
    while (!stopping() && !offers.hasNext() && batches.hasNext()) {
      offers = loader.load(batches.next()).iterator();
    }
    return !stopping() && offers.hasNext() ? offers.next() : null;
  }

  private void take(Job job) throws IOException {
    taken.incrementAndGet();
    if (store.exists(job.file())) {
      anyFound = true;
      progress.found();
      return;
    }
    Ended ended;
    try (Conversation conversation = clients.open(model, job.identity())) {
      ended =
          new Ended(
              job, job.play().apply(conversation).with(conversation.provenance()), conversation);
    } catch (AwaitingBatch awaiting) {
      taken.decrementAndGet();
      synchronized (this) {
        waiting.add(() -> Optional.of(job));
      }
      return;
    }
    Optional<String> failedModel = ended.conversation.failedModel();
    if (failedModel.isPresent()) {
      hold(failedModel.get(), ended);
    } else if (ended.conversation.startFailure().isPresent()) {
      holdUnstarted(ended);
    } else {
      keep(ended);
      if (ended.trajectory.transcript().error() == null) {
        for (String called : ended.conversation.called()) {
          release(called);
        }
      }
    }
  }

  /** Offers again the jobs that waited for a batch, and says whether there are any. */
  synchronized boolean offerWaiting() {
    offers = List.copyOf(waiting).iterator();
    waiting.clear();
    return offers.hasNext();
  }

  private synchronized void holdUnstarted(Ended ended) {
    unstarted.add(ended);
    if (unstarted.stream()
            .filter(each -> each.conversation.startFailure().isPresent())
            .map(each -> each.trajectory.task())
            .distinct()
            .count()
        >= MOST_UNSTARTED_TASKS) {
      ended.conversation.startFailure().ifPresent(clients.stopFlag()::raise);
    }
  }

  private FailureStreak<Ended> streak(String name) {
    return streaks.computeIfAbsent(name, unused -> new FailureStreak<>());
  }

  private synchronized void hold(String failedModel, Ended ended) {
    streak(failedModel)
        .add(
            ended,
            ended.conversation.failedBefore(),
            ended.conversation.wasRefused(),
            String.valueOf(ended.trajectory.transcript().error()))
        .ifPresent(why -> clients.stop(failedModel, why));
  }

  private synchronized void release(String name) throws IOException {
    if (!stopping()) {
      for (Ended ended : streak(name).end()) {
        keep(ended);
      }
    }
  }

  /**
   * Once every thread has ended, stores the conversations that are still held, or stops the run.
   */
  synchronized void finish() throws IOException {
    for (Ended ended : unstarted) {
      Optional<Stop> startFailure = ended.conversation.startFailure();
      if (startFailure.isPresent()) {
        clients.stopFlag().raise(startFailure.get());
      } else {
        keep(ended);
      }
    }

    streaks.forEach(
        (name, streak) ->
            streak
                .atTheEnd(
                    anyFound || window.filter(look -> look.from() > 0).isPresent(),
                    window.filter(Window::endsEarly).isPresent(),
                    mostMissing * taken.get())
                .ifPresent(why -> clients.stop(name, why)));
    for (String name : streaks.keySet()) {
      release(name);
    }
  }

  private void keep(Ended ended) throws IOException {
    receipts.store(ended.job.file(), ended.trajectory);
    ended.conversation.deleteJournal();
    progress.played(ended.trajectory.transcript().error() != null);
  }

  private boolean stopping() {
    return clients.stopFlag().reason().isPresent();
  }
}
