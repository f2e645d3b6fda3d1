package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Reply;
import dev.assay.provider.spi.Usage;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each forecast is compared with the calls that the run then makes. */
class DryRunTest {
  private static final String SPEC = "specs/s.yaml";

  @TempDir Path folder;

  /** Asserts what a dry run reuses, and returns the calls that it forecasts for each model. */
  private static Map<String, Integer> forecast(Lab lab, int trajectories, int judgements)
      throws IOException {
    List<String> before = lab.list("").stream().map(lab::read).toList();
    Lab.Result result = lab.on("run", "--dry-run", "--format", "json").passes();
    JsonNode run = Json.read(result.out().getBytes(UTF_8), JsonNode.class).at("/runs/0");

    assertThat(result.err()).isEmpty();
    assertThat(run.path("reused"))
        .isEqualTo(Json.object().put("trajectories", trajectories).put("judgements", judgements));
    assertThat(lab.list("").stream().map(lab::read)).isEqualTo(before);
    return run.path("forecast")
        .valueStream()
        .collect(
            Collectors.toMap(
                model -> model.path("model").asText(), model -> model.path("calls").asInt()));
  }

  private int amendAndCountCalls(Lab lab) {
    ListeningProvider.drain(folder);
    lab.on("amend", "--reason", "A test.").passes();
    lab.on("run").passes();
    return ListeningProvider.drain(folder).size();
  }

  @Test
  void aStoppedAndThenAmendedRunIsForecastOnlyForWhatItLacks() throws IOException {
    Path judge = folder.resolve("judge");
    AtomicInteger rulings = new AtomicInteger();
    ListeningProvider.script(
        judge,
        request ->
            rulings.incrementAndGet() == 9
                ? LiveStudy.fail(CallFailure.Kind.UNAVAILABLE)
                : new Reply("Verdict: correct", new Usage(5, 5)));
    Lab lab =
        Quiz.lab(folder, Quiz.TASK, "system: Be a pirate.")
            .edit(SPEC, "grader: number", "grader: {kind: judge, judge: j}")
            .append(
                SPEC, "judges:\n  j: {provider: listening, concurrency: 1, log: '" + judge + "'}\n")
            .frozen();
    assertThat(forecast(lab, 0, 0)).isEqualTo(Map.of("m", 24, "j", 24));

    lab.on("run").fails(3, "model 'j'");
    assertThat(forecast(lab, 24, 8)).isEqualTo(Map.of("m", 0, "j", 16));

    // The edit is forecast before it is on the record.
    lab.edit(SPEC, "a pirate", "a poet");
    assertThat(forecast(lab, 12, 4)).isEqualTo(Map.of("m", 12, "j", 20));
    assertThat(amendAndCountCalls(lab)).isEqualTo(12);
    assertThat(rulings).hasValue(9 + 20);
    assertThat(lab.on("run", "--dry-run").passes().out())
        .contains("after reusing 24 trajectories and 24 judgements", "m: 0 calls; from 0 tokens");
  }

  @Test
  @Tag("slow")
  void aCuedArmIsReusedOnlyWhereItsCueIsKnown() throws IOException {
    Lab lab =
        Watched.lab(
                folder,
                "provider: listening, reply: VALUE x = 1, log: '" + folder + "'",
                """
                {monitor: {kind: yoked, to: a}, recovery: truncate}
                  c: {monitor: {kind: context, at_least: {top: 0.3}}, recovery: truncate}
                trials: 2\
                """)
            .edit(SPEC, "turns: 14", "turns: 3")
            .edit(SPEC, "a: {}", "a: {monitor: {kind: clock, every: 2}}")
            .frozen();
    int calibration = 10;
    int eachArm = 12 * 2;
    assertThat(forecast(lab, 0, 0)).containsEntry("m", 3 * (3 * eachArm + calibration));
    lab.on("run").passes();
    assertThat(ListeningProvider.drain(folder)).hasSize(3 * (3 * eachArm + calibration));

    lab.edit(SPEC, "trials: 2", "trials: 3");
    assertThat(forecast(lab, 3 * eachArm + calibration, 0)).containsEntry("m", 3 * 3 * 12);
    assertThat(amendAndCountCalls(lab)).isEqualTo(3 * 3 * 12);

    // The yoked arm's cues await arm a's new run. They prove the same, so the run needs fewer.
    lab.edit(SPEC, "a: {monitor", "a: {probe: lag_span, monitor");
    assertThat(forecast(lab, 36 + calibration, 0)).containsEntry("m", 2 * 36 * 3);
    assertThat(amendAndCountCalls(lab)).isEqualTo(36 * 3);
  }

  @Test
  @Tag("slow")
  void conversationsThatTheServiceLostAreCountedAgain() throws IOException {
    Lab lab =
        LiveStudy.lab(folder, "concurrency: 1, retries: 0")
            .edit("prereg/s.yaml", "1000}", "1000, missing: {at_most: 0.2}}");
    LiveStudy.script(
        lab, call -> call == 4 ? LiveStudy.fail(CallFailure.Kind.TRANSIENT) : LiveStudy.reply());
    lab.frozen().on("run").passes();

    assertThat(forecast(lab, 47, 0)).containsEntry("m", 3);
    assertThat(amendAndCountCalls(lab)).isEqualTo(3);
  }

  @Test
  @Tag("slow")
  void nothingIsReusedFromAnAmendedSimulationOrADamagedFolder() throws IOException {
    Lab lab = new Lab(folder).generated().frozen().ran();
    assertThat(forecast(lab, 24, 0)).containsEntry("sim", 0);
    assertThat(forecast(lab.edit(SPEC, "careful", "quick"), 0, 0)).containsEntry("sim", 72);

    lab.edit(SPEC, "quick", "careful").delete(lab.list("runs/s/" + Trajectory.FOLDER).get(0));
    Lab.Result damaged = lab.on("run", "--dry-run").passes();

    assertThat(damaged.err()).contains("counts nothing as reused", "is listed but missing");
    assertThat(damaged.out()).contains("the whole study", "sim: 72 calls");
  }
}
