package dev.assay.recovery;

import static java.util.Objects.requireNonNullElse;

import dev.assay.provider.spi.Reply;
import dev.assay.recovery.spi.Recovery;
import dev.assay.recovery.spi.RecoveryKind;
import dev.assay.scene.Scene;
import dev.assay.spi.Settings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Implements the {@code compact} recovery, which restarts the agent from a summary that it writes
 * itself.
 */
public final class Compact implements RecoveryKind {
  /** What the agent is asked. */
  public static final String REQUEST =
      """
      This conversation is about to be cleared, and you will go on from your own notes alone. Write \
      them now: the rules and the form of your replies, any side duty and what it needs, the whole \
      present state, and whatever has been deleted. Write only the notes.\
      """;

  private static final int ATTEMPTS = 2;

  private record Summarising(boolean briefing, @Nullable String prompt) implements Recovery {
    @Override
    public Result apply(Scene scene) {
      Optional<String> notes = notes(scene, requireNonNullElse(prompt, REQUEST));
      return notes.isEmpty()
          ? Result.FAILED
          : Restart.with(scene, briefing ? scene.briefing() : "", notes.get());
    }
  }

  /** Empty when every attempt was blank or cut off. */
  static Optional<String> notes(Scene scene) {
    return notes(scene, REQUEST);
  }

  private static Optional<String> notes(Scene scene, String request) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Reply reply = scene.fork("summary", request);
      if (!reply.content().isBlank() && (reply.receipt() == null || !reply.receipt().truncated())) {
        return Optional.of("Your notes:\n" + reply.content());
      }
    }
    return Optional.empty();
  }

  @Override
  public String name() {
    return "compact";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Recovery configure(Settings settings) {
    return settings.as(Summarising.class);
  }
}
