package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * A model whose replies depend on the request alone, and which holds some back until it is opened.
 */
final class Gate implements Function<ChatServer.Asked, ChatServer.Answer> {
  private final Map<Thread, Integer> seen = new ConcurrentHashMap<>();
  private final int after;
  private final CountDownLatch full;
  private final CountDownLatch open = new CountDownLatch(1);

  /** Lets some requests pass on each connection, and is full when so many more wait at once. */
  Gate(int after, int waiting) {
    this.after = after;
    this.full = new CountDownLatch(waiting);
  }

  static ChatServer.Answer answer(ChatServer.Asked asked) {
    return ChatServer.reply(
        "VALUE x = " + Math.floorMod(asked.body().path("messages").toString().hashCode(), 10));
  }

  @Override
  public ChatServer.Answer apply(ChatServer.Asked asked) {
    // The server gives each connection a thread.
    if (seen.merge(Thread.currentThread(), 1, Integer::sum) > after) {
      full.countDown();
      try {
        open.await();
      } catch (InterruptedException e) {
        return ChatServer.RESET;
      }
    }
    return answer(asked);
  }

  void awaitFull() throws InterruptedException {
    assertThat(full.await(90, TimeUnit.SECONDS)).as("every lane has a call in flight").isTrue();
  }

  void open() {
    open.countDown();
  }
}
