package dev.assay.execution.arms;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailureStreakTest {
  private final FailureStreak<Integer> streak = new FailureStreak<>();

  private void fail(int times, boolean failedBefore) {
    for (int i = 0; i < times; i++) {
      assertThat(streak.add(i, failedBefore, false, "It broke.")).isEmpty();
    }
  }

  @Test
  void twentyNewFailuresInARowStopTheRun() {
    fail(19, false);
    assertThat(streak.end()).hasSize(19);
    fail(19, false);
    fail(5, true);
    assertThat(streak.add(0, false, false, "Again.").orElseThrow())
        .startsWith("25 ")
        .endsWith("Again.");
  }

  @Test
  void aFewLastFailuresAreMissingOnlyIfTheModelIsKnownToWork() {
    fail(1, false);
    assertThat(streak.atTheEnd(true, false, 9)).isPresent();
    streak.end();
    fail(1, false);
    assertThat(streak.atTheEnd(false, false, 0)).isEmpty();
  }

  @Test
  void thoseThatFailInTwoStartsAreMissingUnlessTheyAreTooManyOrAll() {
    fail(19, true);
    assertThat(streak.atTheEnd(true, false, 0)).isEmpty();
    assertThat(streak.atTheEnd(false, false, 99)).isPresent();
    fail(1, true);
    assertThat(streak.atTheEnd(true, false, 20)).isEmpty();
    assertThat(streak.atTheEnd(true, false, 19.5)).isPresent();
  }

  @Test
  void anOutageAtTheEndOfAnInterimLookStopsTheRun() {
    streak.end();
    fail(2, false);
    assertThat(streak.atTheEnd(true, true, 0)).isEmpty();
    fail(1, false);
    assertThat(streak.atTheEnd(true, true, 0)).isPresent();
    assertThat(streak.atTheEnd(true, false, 0)).isEmpty();
  }
}
