package dev.assay.call;

import dev.assay.json.Json;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Request;
import dev.assay.run.RunStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one trajectory. A live one is journalled after each failure, at a stop and every few
 * seconds, so that a later start serves the replies that it has from there.
 */
public final class Conversation implements Lines, AutoCloseable {
  private static final Duration SAVE_EVERY = Duration.ofSeconds(10);
  private final Function<String, Endpoint> endpoints;
  private final Endpoint own;
  private final Place place;
  private final String started;
  private final SortedSet<String> origins = new TreeSet<>();
  private final List<Answer> answers = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private final boolean exhaustedBefore;
  private @Nullable Model model;
  private Instant saved;
  private boolean journalled;
  private boolean exhausted;
  private int abandoned;
  private int served;

  /** Where the journal is kept. */
  record Place(RunStore store, String file, Clock clock) {}

  Conversation(
      Function<String, Endpoint> endpoints, String own, Place place, @Nullable Journal earlier) {
    this.endpoints = endpoints;
    this.own = endpoints.apply(own);
    this.place = place;
    this.saved = place.clock.instant();
    this.started = earlier == null ? stamp() : earlier.started();
    this.exhaustedBefore = earlier != null && earlier.exhausted();
    if (earlier != null) {
      journalled = true;
      origins.addAll(earlier.origins());
      failures.addAll(earlier.failures());
      abandoned = earlier.abandoned();
      if (this.own.plan().terms().stateless()) {
        answers.addAll(earlier.answers());
      } else {
        abandoned += earlier.answers().size();
      }
    }
  }

  @Override
  public Answer ask(String name, String purpose, Request request) {
    if (served == answers.size()) {
      if (!answers.isEmpty() && place.clock.instant().isAfter(saved.plus(SAVE_EVERY))) {
        save();
      }
      answers.add(call(endpoints.apply(name), purpose, request));
    }
    return answers.get(served++);
  }

  private Answer call(Endpoint endpoint, String purpose, Request request) {
    Endpoint.Plan plan = endpoint.plan();
    if (!plan.simulated()) {
      origins.add(plan.terms().origin());
    }
    // The agent may keep state, so it has one process throughout. A judge is borrowed by the call.
    boolean kept = endpoint.equals(own);
    Model used = kept && model != null ? model : endpoint.borrow();
    model = kept ? used : model;
    try {
      return endpoint.call(
          used,
          request,
          failure -> {
            failures.add(
                new Failure(
                    stamp(),
                    plan.name(),
                    purpose,
                    failure.kind(),
                    String.valueOf(failure.getMessage()),
                    failure.billable()));
            save();
          });
    } catch (CallFailure failure) {
      exhausted = failure.kind() == CallFailure.Kind.TRANSIENT;
      save();
      throw failure;
    } catch (Halt.Halted halted) {
      save();
      throw halted;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (!kept) {
        endpoint.giveBack(used);
      }
    }
  }

  private void save() {
    if (origins.isEmpty() || (answers.isEmpty() && failures.isEmpty())) {
      return;
    }
    try {
      place.store.write(
          place.file,
          Json.bytes(
              new Journal(
                  started, origins, answers, failures, abandoned, exhausted || exhaustedBefore)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    journalled = true;
    saved = place.clock.instant();
  }

  /** Whether it ended because a call ran out of retries. */
  public boolean exhausted() {
    return exhausted;
  }

  /** Whether that also happened to it in an earlier start. */
  public boolean exhaustedBefore() {
    return exhaustedBefore;
  }

  /** Absent when only simulated models took part, so that such a trajectory's bytes never vary. */
  public @Nullable Provenance provenance() {
    return origins.isEmpty()
        ? null
        : new Provenance(origins, started, stamp(), List.copyOf(failures), abandoned);
  }

  /** Once the trajectory is stored, its journal goes. */
  public void forget() throws IOException {
    if (journalled) {
      place.store.delete(List.of(place.file));
    }
  }

  private String stamp() {
    return place.clock.instant().truncatedTo(ChronoUnit.MILLIS).toString();
  }

  @Override
  public void close() {
    if (model != null) {
      own.giveBack(model);
      model = null;
    }
  }
}
