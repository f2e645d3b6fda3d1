package dev.assay.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Request;
import dev.assay.provider.spi.Terms;
import dev.assay.provider.spi.Usage;
import dev.assay.run.LocalStore;
import dev.assay.run.RunStore;
import dev.assay.study.CostCap;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndpointTest {
  private static final Request REQUEST =
      new Request(List.of(new Message(Message.Role.USER, "Hi")), 7);
  private final List<Duration> pauses = new ArrayList<>();
  private final StopFlag stopFlag = new StopFlag();
  private Instant now = Instant.EPOCH;
  @TempDir Path folder;

  private Endpoint endpoint(Double rate, int processes) {
    InstantSource time = () -> now;
    return new Endpoint(
        new Endpoint.Plan(
            "m",
            "/spec/models/m",
            false,
            new Terms("here", 9, 1, rate, null, 10, 0, true),
            () -> null,
            1,
            processes,
            Set.of("latency")),
        new Endpoint.Shared(
            new SpendLimiter(new LocalStore(folder), null, stopFlag),
            stopFlag,
            time.withZone(ZoneOffset.UTC),
            pause -> {
              pauses.add(pause);
              now = now.plus(pause);
            }));
  }

  private static Model failing(int times, Duration retryAfter) {
    AtomicInteger left = new AtomicInteger(times);
    return request -> {
      if (left.getAndDecrement() > 0) {
        throw new CallFailure(CallFailure.Kind.UNAVAILABLE, "Busy.", false, retryAfter);
      }
      return new Reply("", null);
    };
  }

  @Test
  void latencyCountsFailedAttemptsButNotTheWaitsBetweenThem() throws IOException {
    Endpoint endpoint = endpoint(1.0, 1);
    Model busy = failing(2, Duration.ofSeconds(30));
    Model slow =
        request -> {
          now = now.plusMillis(1250);
          return busy.reply(request);
        };
    for (double seconds : List.of(3 * 1.25, 1.25)) {
      assertThat(endpoint.call(slow, REQUEST, failure -> {}).measures())
          .isEqualTo(Map.of("latency", seconds));
    }
    assertThat(now).isAfter(Instant.EPOCH.plusSeconds(180));
  }

  @Test
  void backOffDoublesWithJitterUpToAMinute() throws IOException {
    endpoint(null, 1).call(failing(9, null), REQUEST, failure -> {});

    assertThat(pauses).hasSize(9).doesNotHaveDuplicates();
    for (int i = 0; i < 9; i++) {
      long most = Math.min(60, 1 << i) * 1000L;
      assertThat(pauses.get(i).toMillis()).isBetween(most / 2, most);
    }
  }

  @Test
  void noAttemptComesBeforeTheServerAsked() throws IOException {
    endpoint(null, 1).call(failing(1, Duration.ofSeconds(90)), REQUEST, failure -> {});

    assertThat(now).isEqualTo(Instant.ofEpochSecond(90));
  }

  @Test
  void aVeryLongRestStopsTheRunInsteadOfHangingIt() {
    assertThatThrownBy(
            () -> endpoint(null, 1).call(failing(1, Duration.ofHours(2)), REQUEST, failure -> {}))
        .isInstanceOf(StopFlag.Stopped.class);

    assertThat(stopFlag.reason().orElseThrow().reason()).contains("120 minutes");
    assertThat(pauses).isEmpty();
  }

  @Test
  void theRateLimitIsSharedAmongProcesses() throws IOException {
    Endpoint endpoint = endpoint(60.0, 3);
    for (int i = 0; i < 5; i++) {
      endpoint.call(failing(0, null), REQUEST, failure -> {});
    }

    assertThat(now).isEqualTo(Instant.ofEpochSecond(12));
  }

  @Test
  void pursesThatRaceNeverSpendMoreThanTheCap() throws IOException {
    RunStore store = new LocalStore(folder);
    AtomicLong spent = new AtomicLong();
    IntStream.range(0, 6)
        .mapToObj(
            process ->
                CompletableFuture.runAsync(
                    () -> {
                      SpendLimiter spendLimiter =
                          new SpendLimiter(store, new CostCap(null, 20_000L), new StopFlag());
                      assertThatThrownBy(
                              () -> {
                                while (true) {
                                  spendLimiter.reserve(new Spend(100, 0));
                                  spent.addAndGet(70);
                                  spendLimiter.settle(new Spend(100, 0), new Spend(70, 0));
                                }
                              })
                          .isInstanceOf(StopFlag.Stopped.class);
                    },
                    work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(spent.get()).isBetween(18_000L, 20_000L);
    assertThat(SpendLimiter.total(store).claimed().tokens()).isGreaterThanOrEqualTo(spent.get());
  }

  @Test
  void aWorkerWaitsForAnothersClaimInsteadOfStoppingTheRun() throws IOException {
    RunStore store = new LocalStore(folder);
    SpendLimiter first = new SpendLimiter(store, new CostCap(null, 150L), stopFlag);
    SpendLimiter second = new SpendLimiter(store, new CostCap(null, 150L), stopFlag);
    Spend worst = new Spend(100, 0);
    first.reserve(worst);

    FutureTask<Void> reserving =
        new FutureTask<>(
            () -> {
              second.reserve(worst);
              return null;
            });
    Thread thread = new Thread(reserving);
    thread.start();
    while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
      Thread.onSpinWait();
    }
    first.settle(worst, new Spend(10, 0));
    first.close();

    assertThat(reserving).succeedsWithin(Duration.ofMinutes(1));
    assertThat(stopFlag.reason()).isEmpty();
  }

  @Test
  void aRefusalWhileOtherCallsAreAnsweredCostsNoRetry() throws IOException {
    Endpoint endpoint = endpoint(null, 1);
    Model busy = failing(30, null);

    endpoint.call(
        request -> {
          endpoint.accept(new Reply("", null), Spend.NONE, Map.of());
          return busy.reply(request);
        },
        REQUEST,
        failure -> {});

    assertThat(pauses).hasSize(30).allMatch(pause -> pause.toMillis() <= 1000);
  }

  @Test
  void theWorstCaseTakesEachTokenAtItsDearestPrice() {
    Terms.Price price = new Terms.Price(2, 10, 0.5, 4.0, 20.0);

    assertThat(Spend.of(new Usage(100, 10, 60, 30, 4), price))
        .isEqualTo(new Spend(110, 20 + 30 + 120 + 60 + 80));
    assertThat(Spend.atMost(new Usage(100, 10), price)).isEqualTo(new Spend(110, 400 + 200));
  }
}
