package dev.assay.call;

import static java.util.Objects.requireNonNull;

import dev.assay.environment.Environments;
import dev.assay.provider.Models;
import dev.assay.provider.batch.BatchProvider;
import dev.assay.provider.spi.Provider;
import dev.assay.provider.spi.Site;
import dev.assay.run.Run;
import dev.assay.run.RunStore;
import dev.assay.study.Arm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Holds one worker's access to a run's models and environments, and opens each {@link
 * Conversation}. All the models share one {@link SpendLimiter} and one {@link StopFlag}.
 */
public final class ModelClients implements AutoCloseable {
  private final Map<String, Endpoint> endpoints = new HashMap<>();
  private final Map<String, Batcher> batchers = new TreeMap<>();
  private final RunStore store;
  private final Endpoint.Shared shared;
  private final Set<String> journals;
  private final Environments environments;

  /**
   * Serves one of {@code processes} workers, which share each model's concurrency and rate limit.
   *
   * @param measures those that the study reads from the calls
   */
  public ModelClients(
      Run run, Site site, int process, int processes, Clock clock, Set<String> measures)
      throws IOException {
    StopFlag stopFlag = new StopFlag();
    this.store = run.store();
    this.environments = new Environments(site);
    this.shared =
        new Endpoint.Shared(
            new SpendLimiter(store, run.spec().costCap(), stopFlag), stopFlag, clock, stopFlag);
    // A scorer uses no tokens, so its calls go to an account that has no cap and is never stored.
    Endpoint.Shared free =
        new Endpoint.Shared(new SpendLimiter(store, null, stopFlag), stopFlag, clock, stopFlag);
    this.journals = Set.copyOf(store.list(Journal.FOLDER));
    Set<String> kept = new TreeSet<>(measures);
    // A budget of seconds is charged the stored durations, since a replay takes no time.
    if (run.spec()
        .allSettings()
        .map(Arm::budget)
        .anyMatch(budget -> budget != null && budget.seconds() != null)) {
      kept.add(Answer.LATENCY);
    }
    run.spec()
        .callees()
        .forEach(
            (name, model) -> {
              Provider provider = Models.provider(model);
              int threads = (model.concurrency() + processes - 1 - process) / processes;
              int sharing =
                  run.spec().judges().containsKey(name) || run.spec().embedders().containsKey(name)
                      ? processes
                      : Math.min(processes, model.concurrency());
              endpoints.put(
                  name,
                  new Endpoint(
                      new Endpoint.Plan(
                          name,
                          run.spec().pointerTo(name),
                          provider.simulated(),
                          provider.terms(model.settings()),
                          () -> provider.open(model.settings(), site),
                          Math.max(1, threads),
                          sharing,
                          kept),
                      model.isScorer() ? free : shared));
              if (provider instanceof BatchProvider batching
                  && batching.sendsBatches(model.settings())) {
                batchers.put(
                    name,
                    new Batcher(
                        requireNonNull(endpoints.get(name)),
                        shared,
                        store,
                        () -> batching.openBatches(model.settings(), site)));
              }
            });
  }

  /**
   * Whether any conversation that was left midway has a reply, here or in a batch at the service.
   */
  public static boolean holdsReplies(RunStore store) throws IOException {
    if (StoredBatch.read(store).stream().anyMatch(batch -> !batch.collected())) {
      return true;
    }
    for (String file : store.list(Journal.FOLDER)) {
      if (file.endsWith(".json") && Journal.read(store, file).hasReplies()) {
        return true;
      }
    }
    return false;
  }

  public StopFlag stopFlag() {
    return shared.stopFlag();
  }

  /** How many conversations this process may hold with a model at once. */
  public int threads(String model) {
    return endpoint(model).plan().threads();
  }

  /** Stops the run, and names this model as the cause. */
  public void stop(String model, String why) {
    stopFlag().raise(endpoint(model).stopping(why));
  }

  /** Starts a conversation with a model, or takes it up where an earlier start left it. */
  public Conversation open(String model, String identity) throws IOException {
    String file = Journal.FOLDER + "/" + identity + ".json";
    return new Conversation(
        this::endpoint,
        batchers::get,
        host -> new EnvironmentCalls(environments, stopFlag(), host),
        model,
        new Conversation.Place(store, file, shared.clock()),
        (journals.contains(file) || !batchers.isEmpty()) && store.exists(file)
            ? Journal.read(store, file)
            : null);
  }

  /**
   * Sends the requests for which conversations wait, and returns once their batches have ended or
   * the run is stopping. No conversation may be running.
   */
  public void runBatches() {
    try {
      boolean wanted = batchers.values().stream().anyMatch(Batcher::isWaiting);
      boolean sent = false;
      for (Batcher batcher : batchers.values()) {
        batcher.forgetCollected();
        sent |= batcher.send();
      }
      if (wanted && !sent) {
        throw shared.spendLimiter().capReached();
      }
      for (Batcher batcher : batchers.values()) {
        batcher.collect();
      }
    } catch (StopFlag.Stopped stopped) {
      // The flag holds the reason, and the batches are stored for the next start.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Stores the spend so far. */
  public void flush() throws IOException {
    shared.spendLimiter().flush();
  }

  private Endpoint endpoint(String model) {
    return requireNonNull(endpoints.get(model), model);
  }

  @Override
  public void close() throws IOException {
    endpoints.values().forEach(Endpoint::close);
    environments.close();
    shared.spendLimiter().close();
  }
}
