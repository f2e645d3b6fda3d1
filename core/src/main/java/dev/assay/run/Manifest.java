package dev.assay.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Entry;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds a run folder's {@code manifest.json}, which says which study and attempt the folder
 * contains, what ran it, and when.
 *
 * @param draw the name of its live outcomes in the ledger
 * @param program the version of Assay
 * @param page the revision of the form of its report.html
 * @param models each model's frozen settings
 * @param finished absent until the run has its verdicts
 */
public record Manifest(
    int format,
    String study,
    String lockSha256,
    int attempt,
    int look,
    @Nullable String draw,
    boolean pilot,
    String program,
    int page,
    String runner,
    JsonNode models,
    String started,
    @Nullable String finished) {

  public static Manifest starting(Run run, String program, int page, String runner, Clock clock) {
    Attempt attempt = run.attempt();
    JsonNode models = run.lockAsRun().spec().path("models");
    return new Manifest(
        1,
        run.lock().study(),
        run.lock().sha256(),
        attempt.number(),
        attempt.look(),
        attempt.guards().draw(),
        attempt.pilot(),
        program,
        page,
        runner,
        models.isObject() ? models : Json.object(),
        now(clock),
        null);
  }

  public Manifest finishing(Clock clock) {
    return new Manifest(
        format,
        study,
        lockSha256,
        attempt,
        look,
        draw,
        pilot,
        program,
        page,
        runner,
        models,
        started,
        now(clock));
  }

  /** Whether it says of the study what the run's lock does. */
  public boolean describes(Run run) {
    Manifest expected = starting(run, program, page, runner, Clock.systemUTC());
    return study.equals(expected.study)
        && lockSha256.equals(expected.lockSha256)
        && models.equals(expected.models);
  }

  /** Whether a ledger entry is about this run. */
  public boolean isIn(Entry entry) {
    Attempt recorded = entry.attempt();
    return recorded != null
        && entry.lockSha256().equals(lockSha256)
        && recorded.pilot() == pilot
        && recorded.number() == attempt
        && recorded.look() == look
        && Objects.equals(recorded.guards().draw(), draw);
  }

  private static String now(Clock clock) {
    return clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
