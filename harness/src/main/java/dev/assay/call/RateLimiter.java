package dev.assay.call;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * Spaces out the attempts at one model to keep to its rate limit, and delays all of them when the
 * server asks for a wait.
 */
final class RateLimiter {
  private final Duration gap;
  private final Clock clock;
  private final Sleeper waiting;
  private Instant next = Instant.MIN;
  private volatile Instant rest = Instant.MIN;

  RateLimiter(Duration gap, Clock clock, Sleeper waiting) {
    this.gap = gap;
    this.clock = clock;
    this.waiting = waiting;
  }

  /** Returns when an attempt may start. */
  void await() {
    // With no rate limit and no rest asked for, threads need not queue for the lock.
    while (!gap.isZero() || rest.isAfter(Instant.MIN)) {
      Instant now = clock.instant();
      Instant turn = take(now);
      if (!turn.isAfter(now)) {
        return;
      }
      waiting.pause(Duration.between(now, turn));
      if (!rest.isAfter(turn)) {
        return;
      }
    }
  }

  private synchronized Instant take(Instant now) {
    Instant turn = Collections.max(List.of(now, next, rest));
    next = turn.plus(gap);
    return turn;
  }

  synchronized void rest(Duration time) {
    rest = Collections.max(List.of(rest, clock.instant().plus(time)));
  }
}
