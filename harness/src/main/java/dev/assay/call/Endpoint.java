package dev.assay.call;

import dev.assay.io.digest.Draws;
import dev.assay.problem.Problem;
import dev.assay.provider.command.MeasuringModel;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Terms;
import dev.assay.provider.spi.Usage;
import dev.assay.run.Stop;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Makes the calls to one model for all the threads of a worker. It adds retries, the rate limit and
 * the cost cap to the provider's single attempts, and keeps a pool of open {@link Model}s.
 */
final class Endpoint implements AutoCloseable {
  private static final double LONGEST_BACKOFF_SECONDS = 60;
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(15);
  private static final int MOST_EARLY_CRASHES = 3;
  private final Plan plan;
  private final Shared shared;
  private final RateLimiter rateLimiter;
  private final Semaphore permits;
  private final ConcurrencyLimiter concurrency;
  private final Deque<Model> idle = new ConcurrentLinkedDeque<>();

  /**
   * Until the model has replied once, one attempt goes at a time: a wrong key costs one request.
   */
  private final ReentrantLock firstReplyLock = new ReentrantLock();

  private final AtomicInteger earlyCrashes = new AtomicInteger();
  private final AtomicLong replies = new AtomicLong();

  /**
   * The settings that are particular to one model.
   *
   * @param threads how many threads of this worker may call the model at once
   * @param processes how many workers share its rate limit
   * @param measures those that the study reads, of which each answer keeps what it can
   */
  record Plan(
      String name,
      String pointer,
      boolean simulated,
      Terms terms,
      Supplier<Model> opener,
      int threads,
      int processes,
      Set<String> measures) {}

  /** What all the models of a process have in common. */
  record Shared(SpendLimiter spendLimiter, StopFlag stopFlag, Clock clock, Sleeper waiting) {}

  Endpoint(Plan plan, Shared shared) {
    this.plan = plan;
    this.shared = shared;
    Double rate = plan.terms.requestsPerMinute();
    this.rateLimiter =
        new RateLimiter(
            Duration.ofNanos(rate == null ? 0 : (long) Math.ceil(60e9 * plan.processes / rate)),
            shared.clock,
            shared.waiting);
    this.permits = new Semaphore(plan.threads);
    this.concurrency = new ConcurrencyLimiter(plan.threads);
  }

  Plan plan() {
    return plan;
  }

  /** Whether the model has replied to this process. */
  boolean hasReplied() {
    return replies.get() > 0;
  }

  /**
   * Stops the run if the program keeps crashing before its first reply, since retries will not
   * help.
   */
  void crashed(CallFailure failure) {
    if (!hasReplied() && earlyCrashes.incrementAndGet() >= MOST_EARLY_CRASHES) {
      throw stop("before its first reply, " + failure.getMessage());
    }
  }

  Model borrow() {
    permits.acquireUninterruptibly();
    Model model = idle.poll();
    try {
      return model != null ? model : plan.opener.get();
    } catch (RuntimeException e) {
      permits.release();
      throw e instanceof CallFailure ? stop(String.valueOf(e.getMessage())) : e;
    }
  }

  void giveBack(Model model) {
    idle.push(model);
    permits.release();
  }

  /** Makes attempts until one succeeds, the call is given up, or the run must stop. */
  Answer call(Model model, Request request, Consumer<CallFailure> failures) throws IOException {
    shared.stopFlag.check();
    if (plan.simulated) {
      return new Answer(model.reply(request), null);
    }
    Map<String, Double> measures = new TreeMap<>();
    int attempt = 0;
    while (true) {
      boolean alone = !hasReplied() && lockUntilFirstReply();
      long before = replies.get();
      boolean busy = false;
      try {
        return attempt(model, request, measures);
      } catch (CallFailure failure) {
        failures.accept(failure);
        giveUpOrDelay(failure, attempt);
        busy = failure.kind() == CallFailure.Kind.UNAVAILABLE;
      } finally {
        if (alone) {
          firstReplyLock.unlock();
        }
      }
      backOff(request.seed(), attempt);
      // A server that refuses this call while it answers others is only busy, which costs no retry.
      attempt += busy && replies.get() > before ? 0 : 1;
    }
  }

  /** Repeats a request that is not a model's call, and stops the run if it keeps failing. */
  <T> T retrying(Supplier<T> request) {
    for (int attempt = 0; ; attempt++) {
      pace();
      try {
        return request.get();
      } catch (CallFailure failure) {
        giveUpOrDelay(resumable(failure), attempt);
      }
      backOff(0, attempt);
    }
  }

  /** The same failure, as one that stops the run and makes no trajectory missing. */
  static CallFailure resumable(CallFailure failure) {
    return failure.kind() == CallFailure.Kind.FATAL
        ? failure
        : new CallFailure(
            CallFailure.Kind.UNAVAILABLE,
            String.valueOf(failure.getMessage()),
            false,
            failure.retryAfter().orElse(null));
  }

  /** Returns when the rate limit allows another request. */
  void pace() {
    rateLimiter.await();
  }

  void backOff(long seed, int attempt) {
    double jitter = 0.5 + Draws.of(seed, "back-off", Integer.toString(attempt)).nextDouble() / 2;
    double seconds =
        Math.min(LONGEST_BACKOFF_SECONDS, Math.scalb(plan.terms.retryWait(), attempt)) * jitter;
    shared.waiting.pause(Duration.ofNanos((long) (seconds * 1e9)));
  }

  @SuppressWarnings("LockNotBeforeTry") // The caller unlocks.
  private boolean lockUntilFirstReply() {
    firstReplyLock.lock();
    if (hasReplied()) {
      firstReplyLock.unlock();
      return false;
    }
    return true;
  }

  /** Returns only if the attempt, which is counted from 0, may be made again. */
  void giveUpOrDelay(CallFailure failure, int attempt) {
    String message = String.valueOf(failure.getMessage());
    boolean last = attempt >= plan.terms.retries() || !failure.retryable();
    Duration rest = failure.retryAfter().orElse(Duration.ZERO);
    if (failure.kind() == CallFailure.Kind.REJECTED) {
      throw failure;
    }
    if (failure.kind() == CallFailure.Kind.FATAL) {
      throw stop(message);
    }
    if (rest.compareTo(LONGEST_RETRY_AFTER) > 0) {
      throw stop(
          "the server asks to be left alone for " + rest.toMinutes() + " minutes. " + message);
    }
    rateLimiter.rest(rest);
    if (last) {
      throw failure.kind() != CallFailure.Kind.UNAVAILABLE
          ? failure
          : stop(
              "it was unavailable on "
                  + (attempt == 0 ? "the one attempt" : "all " + (attempt + 1) + " attempts")
                  + " at a call. "
                  + message);
    }
  }

  private Answer attempt(Model model, Request request, Map<String, Double> measures)
      throws IOException {
    try {
      concurrency.enter();
    } catch (InterruptedException e) {
      throw shared.stopFlag.interrupted();
    }
    try {
      Answer answer = paid(model, request, measures);
      concurrency.replied();
      return answer;
    } catch (CallFailure failure) {
      if (failure.kind() == CallFailure.Kind.UNAVAILABLE) {
        concurrency.refused();
      }
      throw failure;
    } finally {
      concurrency.leave();
    }
  }

  private Answer paid(Model model, Request request, Map<String, Double> measures)
      throws IOException {
    // Without a cap, the worst case matters only if the usage stays unknown.
    Spend reserved =
        shared.spendLimiter.isCapped() ? WorstCase.of(request, plan.terms) : Spend.NONE;
    pace();
    shared.spendLimiter.reserve(reserved);
    Spend charged = Spend.NONE;
    try {
      shared.stopFlag.check();
      charged = null;
      Reply reply = measured(model, request, measures);
      charged = reply.usage() == null ? null : Spend.of(reply.usage(), plan.terms.price());
      return accept(reply, reserved, measures);
    } catch (CallFailure failure) {
      charged = failure.billable() ? charged : Spend.NONE;
      throw failure;
    } finally {
      shared.spendLimiter.settle(
          reserved, charged == null ? WorstCase.of(request, plan.terms) : charged);
    }
  }

  /** What a reply is charged, which is its worst case if its usage is unknown. */
  Spend cost(Reply reply, Spend worst) {
    return reply.usage() == null ? worst : Spend.of(reply.usage(), plan.terms.price());
  }

  /** Checks that a reply kept to its limits, and counts it. */
  Answer accept(Reply reply, Spend worst, Map<String, Double> measures) {
    Usage usage = reply.usage();
    if (usage != null) {
      WorstCase.requireWithinLimit(usage, plan.terms);
    }
    Spend charged = cost(reply, worst);
    if (shared.spendLimiter.isCapped() && !charged.fits(worst)) {
      shared.stopFlag.raise(
          stopping(
              "a call took "
                  + charged.words()
                  + ", more than the request's size and 'max_tokens' allow, so no cost cap can be"
                  + " kept. Remove 'cost_cap', and limit the spend at the provider."));
    }
    replies.incrementAndGet();
    return new Answer(
        reply,
        usage == null || plan.terms.price() == null ? null : charged.dollars(),
        measures.isEmpty() ? null : measures);
  }

  /**
   * Adds the time of an attempt, failed or not, which starts once every wait of Assay's own is
   * over.
   */
  private Reply measured(Model model, Request request, Map<String, Double> measures) {
    Instant start = shared.clock.instant();
    try {
      return reply(model, request, measures);
    } finally {
      if (plan.measures.contains(Answer.LATENCY)) {
        measures.merge(
            Answer.LATENCY,
            Math.max(0, ChronoUnit.MICROS.between(start, shared.clock.instant())) / 1e6,
            Double::sum);
      }
    }
  }

  private Reply reply(Model model, Request request, Map<String, Double> measures) {
    Reply reply;
    if (model instanceof MeasuringModel agent) {
      Set<String> own = new TreeSet<>(plan.measures);
      own.removeAll(Answer.METERED);
      MeasuringModel.Measured measured = agent.measure(request, own);
      measures.putAll(measured.measures());
      reply = measured.reply();
    } else {
      reply = model.reply(request);
    }

    return reply;
  }

  Stop stopping(String why) {
    return new Stop(
        plan.pointer,
        "model " + Problem.quote(plan.name) + ": " + why + (why.endsWith(".") ? "" : "."));
  }

  StopFlag.Stopped stop(String why) {
    return shared.stopFlag.unwind(stopping(why));
  }

  @Override
  public void close() {
    idle.forEach(Model::close);
  }
}
