package dev.assay.provider.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.process.JsonProcess;
import dev.assay.process.Launch;
import dev.assay.process.ProcessFailure;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.CallFailure.Kind;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sends numbered requests to the user's program on behalf of one thread. The process starts at the
 * first request, and starts again at the request after a failure.
 */
final class Subprocess implements AutoCloseable {
  private final String role;
  private final Launch launch;
  private final Duration timeout;
  private @Nullable JsonProcess process;
  private long sent;
  private int crashes;
  private String lastCrash = "";

  /** The role, such as "the agent", opens each message about a failure. */
  Subprocess(String role, Launch launch, double timeoutSeconds) {
    this.role = role;
    this.launch = launch;
    this.timeout = Duration.ofMillis(Math.round(timeoutSeconds * 1000));
  }

  /**
   * Sends the request that is made for the next id, and reads an answer that is no error.
   *
   * @throws CallFailure when the program fails, or answers with an error
   */
  <T> T ask(LongFunction<Object> request, Function<JsonNode, T> reader) {
    long id = ++sent;
    try {
      if (process == null) {
        process = JsonProcess.start(launch);
      }
      return process.exchange(
          request.apply(id),
          timeout,
          line -> {
            Optional<Protocol.Declined> declined = Protocol.declined(line, id);
            if (declined.isPresent()) {
              throw new CallFailure(
                  declined.get().retry() ? Kind.TRANSIENT : Kind.REJECTED,
                  role + " gave an error: " + launch.errorText(declined.get().error()),
                  true,
                  null);
            }
            return reader.apply(line);
          });
    } catch (ProcessFailure failure) {
      process = null;
      crashes++;
      lastCrash = role + " " + failure.getMessage();
      throw switch (failure.reason()) {
        case NOT_STARTED -> new CallFailure(Kind.FATAL, lastCrash, false, null);
        case CANCELLED -> new CallFailure(Kind.FATAL, lastCrash, true, null);
        case EXITED, TIMED_OUT, MALFORMED -> new CallFailure(Kind.CRASHED, lastCrash, true, null);
      };
    }
  }

  int crashes() {
    return crashes;
  }

  String lastCrash() {
    return lastCrash;
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
    }
  }
}
