package dev.assay.recorded.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.problem.Refusal;
import dev.assay.signal.spi.Reading;
import dev.assay.study.Columns;
import dev.assay.study.LoggedSettings;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads tau2-bench's results, or a file that holds one of its simulations. */
public final class Tau2Format extends AgentFormat {
  private static final double TOLERANCE = 1e-6;
  private static final Set<String> KEPT =
      Set.of(
          "task_id",
          "trial",
          "start_time",
          "termination_reason",
          "agent_cost",
          "reward_info",
          "duration");
  private static final Set<String> OF_MESSAGE = Set.of("role", "content", "tool_calls", "usage");

  @Override
  public String name() {
    return "tau2-bench";
  }

  @Override
  public boolean hasDates() {
    return true;
  }

  @Override
  public Optional<ObjectNode> recognise(String name, byte[] head) {
    return withKeys(head, "num_trials", "user_info", "agent_info")
        .or(() -> withKeys(head, "task_id", "termination_reason", "reward_info"));
  }

  @Override
  public Collection<String> read(InputStream in, Reading reading, Sink sink) throws IOException {
    Log log = new Log(reading, sink);
    LogJson.read(in, reading.name(), "", log::read);
    return log.finish();
  }

  private static final class Log {
    private final Reading reading;
    private final SampleConverter samples;
    private final String arm;
    private final Map<String, String> contents = new HashMap<>();
    private JsonNode info = MissingNode.getInstance();

    Log(Reading reading, Sink sink) {
      this.reading = reading;
      samples =
          new SampleConverter(
              reading,
              sink,
              Map.of(Columns.CORRECT, "success", Columns.FAMILY, "domain"),
              Map.of());
      arm = SampleConverter.arm(reading);
    }

    /** Reads the results or one simulation, which have no key in common that is needed. */
    void read(LogJson json) throws IOException {
      long line = json.line();
      ObjectNode own = Json.object();
      List<ObjectNode> messages = new ArrayList<>();
      json.fields(
          key -> {
            switch (key) {
              case "info" -> {
                JsonNode value = json.value();
                info = value.has("agent_info") ? value : info;
              }
              case "tasks" -> json.items(task -> note(task.value()));
              case "simulations" -> {
                if (info.isMissingNode()) {
                  throw json.refusal(
                      "the simulations do not follow an 'info' that names their models. Use the"
                          + " log as tau2-bench wrote it.");
                }
                json.items(this::read);
              }
              case "messages" ->
                  json.items(item -> messages.add(item.object(OF_MESSAGE::contains)));
              default -> {
                if (KEPT.contains(key)) {
                  json.put(own, key);
                }
              }
            }
          });
      if (own.has("task_id") || own.has("reward_info")) {
        add(line, own, messages);
      }
    }

    private void note(JsonNode task) {
      String scenario = Configs.options(task.path("user_scenario"));
      contents.put(Sample.text(task.path("id")), Sha256.of(scenario.getBytes(UTF_8)));
    }

    private void add(long line, ObjectNode simulation, List<ObjectNode> messages) {
      samples.dated(line, simulation.path("start_time").asText(""));
      // The harness writes the opening greeting, so it is no turn of the agent's.
      List<ObjectNode> replies =
          messages.stream()
              .skip(!messages.isEmpty() && !messages.get(0).hasNonNull("usage") ? 1 : 0)
              .filter(message -> message.path("role").asText().equals("assistant"))
              .toList();
      double number = simulation.at("/reward_info/reward").asDouble(Double.NaN);
      String ending = simulation.path("termination_reason").asText("");
      String error = null;
      if (ending.equals("infrastructure_error")) {
        error = ending;
      } else if (!Double.isFinite(number)) {
        error = "it was not graded";
      }
      Map<String, Double> usage =
          usage(
              sum(replies, "/usage/prompt_tokens"),
              sum(replies, "/usage/completion_tokens"),
              Sample.amount(simulation.path("agent_cost")));
      usage.put("latency_ms", 1000 * Sample.amount(simulation.path("duration")));
      String id = Sample.text(simulation.path("task_id"));
      samples.add(
          new Sample(
              line,
              id,
              contents.getOrDefault(id, ""),
              arm,
              model(),
              Sample.text(simulation.path("trial")),
              error,
              error != null
                  ? Map.of()
                  : Map.of(
                      "reward",
                      DoubleNode.valueOf(number),
                      "success",
                      BooleanNode.valueOf(Math.abs(number - 1) <= TOLERANCE)),
              usage,
              Json.object().put("domain", Sample.text(info.at("/environment_info/domain_name"))),
              turns(reading, line, replies)),
          withMessages(simulation, messages));
    }

    private String model() {
      return Sample.text(info.at("/agent_info/llm"));
    }

    Set<String> finish() {
      if (samples.count() == 0) {
        throw Refusal.invalid(
            reading.name(),
            1,
            "the log has no simulations. If they are in a folder beside it, give"
                + " 'simulations/*.json'. Otherwise check the file's 'format'.");
      }
      Map<String, String> settings = Configs.settings(info.at("/agent_info/llm_args"));
      if (!info.isMissingNode()) {
        settings.put("message_limit", Sample.text(info.path("max_steps")));
        settings.put(
            LoggedSettings.MODEL_ROLES,
            "user "
                + Sample.text(info.at("/user_info/llm"))
                + " "
                + new TreeMap<>(Configs.settings(info.at("/user_info/llm_args"))));
      }
      samples.state(arm, model(), settings, score -> score);
      return finishWithTexts(samples);
    }
  }
}
