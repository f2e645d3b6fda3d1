package dev.assay.recorded.logs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.problem.Refusal;
import dev.assay.signal.spi.Reading;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads one trajectory in the Agent Trajectory Interchange Format, which holds no outcome. */
public final class AtifFormat extends AgentFormat {
  private static final Set<String> KEPT =
      Set.of("schema_version", "final_metrics", "continued_trajectory_ref", "extra");
  private static final Set<String> OF_STEP = Set.of("source", "timestamp", "is_copied_context");
  private static final Set<String> TEXTS = Set.of("message", "reasoning_content", "tool_calls");
  private static final Set<String> METRICS = Set.of(PROMPT_TOKENS, COMPLETION_TOKENS, "cost_usd");

  @Override
  public String name() {
    return "atif";
  }

  @Override
  public boolean hasDates() {
    return true;
  }

  @Override
  public Optional<ObjectNode> recognise(String name, byte[] head) {
    return withKeys(head, "schema_version", "agent", "steps", "step_id");
  }

  @Override
  public Collection<String> read(InputStream in, Reading reading, Sink sink) throws IOException {
    SampleConverter samples = new SampleConverter(reading, sink, Map.of(), Map.of());
    LogJson.read(in, reading.name(), "", json -> read(json, reading, samples));
    return finishWithTexts(samples);
  }

  private static void read(LogJson json, Reading reading, SampleConverter samples)
      throws IOException {
    long line = json.line();
    ObjectNode log = Json.object();
    List<ObjectNode> steps = new ArrayList<>();
    json.fields(
        key -> {
          if (key.equals("steps")) {
            json.items(
                item ->
                    steps.add(
                        samples.showsRecords()
                            ? item.object(any -> true)
                            : step(item, !reading.texts().isEmpty())));
          } else if (key.equals("agent") && json.atObject()) {
            log.set(key, json.object(Set.of("model_name", "extra")::contains));
          } else if (KEPT.contains(key)) {
            json.put(log, key);
          }
        });
    if (!log.path("schema_version").asText().startsWith("ATIF-v1.")) {
      throw Refusal.invalid(
          reading.name(),
          line,
          "this is not a trajectory whose 'schema_version' is ATIF-v1.x. Check the file's"
              + " 'format', and that the glob matches only trajectories.");
    }
    JsonNode record = withMessages(log, steps);
    steps.removeIf(
        step ->
            !step.path("source").asText().equals("agent")
                || step.path("is_copied_context").asBoolean());
    steps.stream()
        .findFirst()
        .ifPresent(step -> samples.dated(line, step.path("timestamp").asText("")));
    List<String> path = pathOf(reading);
    boolean ofHarbor = path.size() > 2 && path.get(path.size() - 2).equals("agent");
    String trial = ofHarbor ? path.get(path.size() - 3) : "";
    String arm = SampleConverter.arm(reading);
    String model = Sample.text(log.at("/agent/model_name"));
    ObjectNode fields = Json.object();
    log.path("extra").forEachEntry(fields::set);
    samples.add(
        new Sample(
            line,
            ofHarbor
                ? HarborFormat.taskOfTrial(trial)
                : path.get(path.size() - 1).replaceFirst("\\.json\\z", ""),
            "",
            arm,
            model,
            trial,
            log.hasNonNull("continued_trajectory_ref")
                ? "it goes on in " + log.path("continued_trajectory_ref").asText()
                : null,
            Map.of(),
            usage(
                total(log, steps, PROMPT_TOKENS),
                total(log, steps, COMPLETION_TOKENS),
                total(log, steps, "cost_usd")),
            fields,
            turns(reading, line, steps.stream().map(AtifFormat::message).toList())),
        record);
    samples.state(arm, model, Configs.settings(log.at("/agent/extra")), score -> score);
  }

  /** A step's metrics may list every token, so only their totals are kept. */
  private static ObjectNode step(LogJson json, boolean texts) throws IOException {
    ObjectNode step = Json.object();
    json.fields(
        key -> {
          if (key.equals("metrics") && json.atObject()) {
            step.setAll(json.object(METRICS::contains));
          } else if (OF_STEP.contains(key) || (texts && TEXTS.contains(key))) {
            json.put(step, key);
          }
        });
    return step;
  }

  private static JsonNode message(JsonNode step) {
    return reply(
            step.path("message"),
            step.path("tool_calls")
                .valueStream()
                .map(call -> call.path("function_name").asText("")))
        .set("reasoning_content", step.path("reasoning_content"));
  }

  private static double total(JsonNode log, List<ObjectNode> steps, String metric) {
    JsonNode total = log.at("/final_metrics/total_" + metric);
    return total.isNumber() ? Sample.amount(total) : sum(steps, "/" + metric);
  }
}
