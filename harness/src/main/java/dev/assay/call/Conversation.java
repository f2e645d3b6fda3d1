package dev.assay.call;

import static java.util.Objects.requireNonNullElse;

import dev.assay.environment.EnvironmentProgram;
import dev.assay.environment.Observation;
import dev.assay.environment.Operation;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Request;
import dev.assay.run.RunStore;
import dev.assay.run.Stop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the model and environment calls of one trajectory. With a live model, it records each reply
 * in a {@link Journal} before it goes on, so that a resumed run repeats only the calls that were in
 * flight. Where the store cannot append, it saves the journal every few seconds instead.
 */
public final class Conversation implements ModelCaller, AutoCloseable {
  private static final Duration SAVE_EVERY = Duration.ofSeconds(10);

  private final Function<String, Endpoint> endpoints;
  private final Function<String, @Nullable Batcher> batchers;
  private final Endpoint own;
  private final Place place;
  private final String started;
  private final SortedSet<String> origins = new TreeSet<>();
  private final Set<String> called = new HashSet<>();
  private final List<Answer> answers = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private final List<String> observed = new ArrayList<>();
  private final Function<EnvironmentProgram, EnvironmentCalls> environments;
  private final boolean failedBefore;
  private final boolean crashedBefore;
  private @Nullable EnvironmentCalls environment;
  private @Nullable Model model;
  private Json.@Nullable Lines additions;
  private Instant saved;
  private boolean journalled;
  private @Nullable String failedModel;
  private boolean refused;
  private int abandoned;
  private int served;

  /** How many answers and observations the journal's file has; -1 when it must be written whole. */
  private int savedAnswers = -1;

  private int savedObservations;
  private int acted;

  /** Where the journal is kept. */
  record Place(RunStore store, String file, Clock clock) {}

  Conversation(
      Function<String, Endpoint> endpoints,
      Function<String, @Nullable Batcher> batchers,
      Function<EnvironmentProgram, EnvironmentCalls> environments,
      String own,
      Place place,
      @Nullable Journal earlier) {
    this.endpoints = endpoints;
    this.batchers = batchers;
    this.environments = environments;
    this.own = endpoints.apply(own);
    this.place = place;
    this.saved = place.clock.instant();
    this.started = earlier == null ? stamp() : earlier.started();
    this.failedBefore = earlier != null && earlier.failed();
    this.crashedBefore =
        earlier != null
            && earlier.failures().stream()
                .anyMatch(failure -> failure.kind() == CallFailure.Kind.CRASHED);
    if (earlier != null) {
      journalled = true;
      origins.addAll(earlier.origins());
      failures.addAll(earlier.failures());
      abandoned = earlier.abandoned();
      if (this.own.plan().terms().stateless()) {
        answers.addAll(earlier.answers());
        observed.addAll(requireNonNullElse(earlier.observed(), List.of()));
      } else {
        abandoned += earlier.answers().size();
      }
    }
  }

  @Override
  public Answer ask(String name, String purpose, Request request) {
    if (served == answers.size()) {
      saveReplies();
      try {
        answers.add(call(endpoints.apply(name), purpose, request));
      } catch (CallFailure | StopFlag.Stopped | AwaitingBatch ended) {
        save();
        throw ended;
      }
    }
    return answers.get(served++);
  }

  @Override
  public Observation act(EnvironmentProgram host, Operation operation) {
    saveReplies();
    environment = environment == null ? environments.apply(host) : environment;
    Observation reply;
    try {
      reply = environment.act(operation);
    } catch (StopFlag.Stopped stopped) {
      save();
      throw stopped;
    }
    String digest = Sha256.of(Json.bytes(reply));
    if (acted == observed.size() || !observed.get(acted).equals(digest)) {
      // The environment's reply has changed, so the journal's later replies no longer apply.
      if (served < answers.size() || acted < observed.size()) {
        savedAnswers = -1;
      }
      abandoned += answers.size() - served;
      answers.subList(served, answers.size()).clear();
      observed.subList(acted, observed.size()).clear();
      observed.add(digest);
    }
    acted++;
    return reply;
  }

  /**
   * A reason to stop the run, if the environment failed to start this task and has started no
   * other.
   */
  public Optional<Stop> startFailure() {
    return environment == null ? Optional.empty() : environment.startFailure();
  }

  private Answer call(Endpoint endpoint, String purpose, Request request) {
    Endpoint.Plan plan = endpoint.plan();
    if (!plan.simulated()) {
      origins.add(plan.terms().origin());
      called.add(plan.name());
    }
    Consumer<CallFailure> noted = failure -> note(endpoint, purpose, failure);
    try {
      Batcher batcher = batchers.apply(plan.name());
      if (batcher == null) {
        return callNow(endpoint, request, noted);
      }
      if (!own.plan().terms().stateless()) {
        throw endpoint.stop(
            "an agent that keeps its own state cannot wait for a batch. Remove 'batch'.");
      }
      return batcher.call(place.file, request, noted);
    } catch (CallFailure failure) {
      // A model that has replied to nothing may be rejecting everything.
      boolean ownFault =
          plan.simulated()
              || (failure.kind() == CallFailure.Kind.REJECTED && endpoint.hasReplied());
      failedModel = ownFault ? null : plan.name();
      refused = !failure.retryable();
      throw failure;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Answer callNow(Endpoint endpoint, Request request, Consumer<CallFailure> noted)
      throws IOException {
    // The agent may keep state, so it has one process throughout. A judge is held for one call.
    boolean kept = endpoint.equals(own);
    Model used = kept && model != null ? model : endpoint.borrow();
    model = kept ? used : model;
    try {
      return endpoint.call(used, request, noted);
    } finally {
      if (!kept) {
        endpoint.giveBack(used);
      }
    }
  }

  private void note(Endpoint endpoint, String purpose, CallFailure failure) {
    failures.add(
        new Failure(
            stamp(),
            endpoint.plan().name(),
            purpose,
            failure.kind(),
            String.valueOf(failure.getMessage()),
            failure.billable()));
    save();
    // Its own request may be what crashes the program, and must not stop every start.
    if (failure.kind() == CallFailure.Kind.CRASHED && !crashedBefore) {
      endpoint.crashed(failure);
    }
  }

  private void saveReplies() {
    if (origins.isEmpty() || answers.isEmpty() || answers.size() == savedAnswers) {
      return;
    }
    if (place.store.canAppend() && savedAnswers >= 0) {
      Journal.Addition more =
          new Journal.Addition(
              answers.subList(savedAnswers, answers.size()),
              observed.subList(savedObservations, observed.size()));
      try {
        additions =
            additions == null ? new Json.Lines(place.store.openToAppend(place.file)) : additions;
        additions.write(more);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      savedAnswers = answers.size();
      savedObservations = observed.size();
    } else if (place.store.canAppend() || place.clock.instant().isAfter(saved.plus(SAVE_EVERY))) {
      save();
    }
  }

  private void save() {
    if (origins.isEmpty() || (answers.isEmpty() && failures.isEmpty())) {
      return;
    }
    closeJournal();
    try {
      place.store.write(
          place.file,
          Json.line(
              new Journal(
                  started,
                  origins,
                  answers,
                  observed.isEmpty() ? null : observed,
                  failures,
                  abandoned,
                  failedModel != null || failedBefore)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    journalled = true;
    saved = place.clock.instant();
    savedAnswers = answers.size();
    savedObservations = observed.size();
  }

  /** The model whose failure ended it, unless the fault is known to be the conversation's own. */
  public Optional<String> failedModel() {
    return Optional.ofNullable(failedModel);
  }

  /** Whether the failure that ended it was one that the server gave no reason to retry. */
  public boolean wasRefused() {
    return refused;
  }

  /** Whether it also ended, in an earlier start, on a failure that may have been the model's. */
  public boolean failedBefore() {
    return failedBefore;
  }

  /** The live models that it has called in this start. */
  public Set<String> called() {
    return called;
  }

  /** Absent when only simulated models took part, so that such a trajectory's bytes never vary. */
  public @Nullable Provenance provenance() {
    return origins.isEmpty()
        ? null
        : new Provenance(origins, started, stamp(), List.copyOf(failures), abandoned);
  }

  /**
   * Deletes the journal once the trajectory is stored. It stays if the service lost the
   * conversation, so that a later run can try it again from its last reply.
   */
  public void deleteJournal() throws IOException {
    // An agent that keeps its own state would start again, and so answer a second time.
    boolean lost =
        failedModel != null
            && failures.get(failures.size() - 1).kind() == CallFailure.Kind.TRANSIENT
            && (own.plan().terms().stateless() || answers.isEmpty());
    if (journalled && !lost) {
      place.store.delete(List.of(place.file));
    }
  }

  private void closeJournal() {
    try {
      if (additions != null) {
        additions.close();
        additions = null;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String stamp() {
    return place.clock.instant().truncatedTo(ChronoUnit.MILLIS).toString();
  }

  @Override
  public void close() {
    closeJournal();
    if (environment != null) {
      environment.close();
    }
    if (model != null) {
      own.giveBack(model);
      model = null;
    }
  }
}
