package dev.assay.execution.arms;

import static java.util.Objects.requireNonNullElse;

import dev.assay.call.ModelClients;
import dev.assay.outcome.Window;
import dev.assay.problem.Refusal;
import dev.assay.provider.Models;
import dev.assay.provider.spi.Site;
import dev.assay.run.Run;
import dev.assay.run.RunStore;
import dev.assay.run.Stop;
import dev.assay.trajectory.Measures;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs one process's share of a run's jobs. Tasks are assigned to the workers in rotation. A
 * worker's threads for a model take that model's jobs from one queue, so that none is idle while
 * there is work.
 *
 * @param session absent if each piece of work starts its own programs and connections
 */
public record Worker(int index, int of, Site site, @Nullable Session session) {
  private static final long POLL_MILLIS = 250;
  private static final int POLLS_PER_REPORT = 8;

  public Worker(int index, int of, Site site) {
    this(index, of, site, null);
  }

  /** Keeps a worker's programs, connections and limits from one piece of work to the next. */
  public static final class Session implements Closeable {
    private @Nullable ModelClients clients;

    private ModelClients clients(Run run, Worker worker) throws IOException {
      if (clients == null) {
        clients =
            new ModelClients(
                run,
                worker.site,
                worker.index,
                worker.of,
                Clock.systemUTC(),
                Measures.ofCalls(run.spec(), run.prereg()));
      }
      return clients;
    }

    @Override
    public void close() throws IOException {
      if (clients != null) {
        clients.close();
      }
    }
  }

  /**
   * Does this worker's share of the jobs. If the run must stop, it returns having stored a {@link
   * Stop}.
   *
   * @param wave names the work in reports of progress
   */
  public void work(
      Run run, String wave, Collection<String> models, List<Integer> batches, Job.Source jobs)
      throws IOException {
    if (of > 1 && Models.anyInBatches(run.spec())) {
      // A batch holds requests of every task, and waiting for it needs no second worker.
      if (index == 0) {
        new Worker(0, 1, site).work(run, wave, models, batches, jobs);
      }
      return;
    }
    RunStore store = run.store();

    Progress.Recorder progress =
        new Progress.Recorder(
            store, wave, index + Window.read(run).map(window -> "-" + window.from()).orElse(""));
    try (Session own = new Session()) {
      ModelClients clients = requireNonNullElse(session, own).clients(run, this);
      List<JobQueue> queues = new ArrayList<>();
      for (String model : models) {
        int workers = Math.min(of, run.spec().callee(model).concurrency());
        if (index < workers) {
          queues.add(
              new JobQueue(
                  model,
                  batches,
                  batch -> jobs.offers(model, batch, task -> task % workers == index),
                  run,
                  clients,
                  progress));
        }
      }
      boolean stopFound = runAll(queues, clients, store, progress);
      for (JobQueue queue : queues) {
        queue.finish();
      }
      progress.flush();
      // A stop that was read is not written back: by now a later start may have cleared it.
      if (!stopFound && clients.stopFlag().reason().isPresent()) {
        clients.stopFlag().reason().get().write(store);
      }
    }
  }

  /** Runs every job to its end, and says whether a stop was found in the run folder meanwhile. */
  private static boolean runAll(
      List<JobQueue> queues, ModelClients clients, RunStore store, Progress.Recorder progress)
      throws IOException {
    List<Runnable> drains = new ArrayList<>();
    queues.forEach(
        queue -> drains.addAll(Collections.nCopies(clients.threads(queue.model()), queue::drain)));
    boolean stopFound = false;
    boolean waiting = true;
    while (waiting && clients.stopFlag().reason().isEmpty()) {
      stopFound |= watch(drains, clients, store, progress);
      waiting = false;
      for (JobQueue queue : queues) {
        waiting |= queue.offerWaiting();
      }
      if (clients.stopFlag().reason().isEmpty()) {
        stopFound |= watch(List.of(clients::runBatches), clients, store, progress);
      }
    }
    return stopFound;
  }

  /** Runs each task on a thread of its own, and says whether a stop was found meanwhile. */
  private static boolean watch(
      List<Runnable> tasks, ModelClients clients, RunStore store, Progress.Recorder progress)
      throws IOException {
    ExecutorService pool = Executors.newCachedThreadPool();
    List<CompletableFuture<Void>> threads =
        tasks.stream().map(task -> CompletableFuture.runAsync(task, pool)).toList();
    pool.shutdown();
    CompletableFuture<Void> all =
        CompletableFuture.allOf(threads.toArray(CompletableFuture[]::new));
    boolean stopFound = false;
    try {
      for (int poll = 1; !pool.awaitTermination(POLL_MILLIS, TimeUnit.MILLISECONDS); poll++) {
        Optional<Stop> stop = Stop.read(store);
        stop.ifPresent(clients.stopFlag()::raise);
        stopFound |= stop.isPresent();
        if (poll % POLLS_PER_REPORT == 0) {
          progress.flush();
          clients.flush();
        }
      }
      all.join();
      return stopFound;
    } catch (InterruptedException e) {
      // The runner is taking the work back, and will hand it out again. The run is not stopping.
      throw new InterruptedIOException("the runner cancelled the work");
    } catch (CompletionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw failure.getCause();
      }
      if (e.getCause() instanceof Refusal refusal) {
        throw refusal;
      }
      throw e;
    } finally {
      if (!all.isDone()) {
        // Calls in flight are paid for, so their threads are given time to store the replies.
        clients.stopFlag().raise(Stop.INTERRUPTED);
        all.handle((unused, failure) -> true).join();
      }
    }
  }
}
