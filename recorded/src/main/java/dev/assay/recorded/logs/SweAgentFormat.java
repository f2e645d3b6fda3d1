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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one trajectory of SWE-agent or mini-swe-agent. Neither holds its outcome. */
public final class SweAgentFormat extends AgentFormat {
  private static final Pattern EXTENSION = Pattern.compile("(?:\\.traj)?(?:\\.json)?\\z");
  private static final Set<String> OF_INFO = Set.of("exit_status", "model_stats", "config");
  private static final Set<String> OF_MESSAGE =
      Set.of("role", "content", "reasoning_content", "tool_calls", "extra");

  /** Endings in which the API or the harness broke. Running out of a limit is a failure instead. */
  private static final Pattern BROKE =
      Pattern.compile(
          "exit_(?:api|error|environment.*)|(?!Context|Format|Repeated|Limits)[A-Z]\\w*(?:Error|Exception)");

  @Override
  public String name() {
    return "swe-agent";
  }

  @Override
  public Optional<ObjectNode> recognise(String name, byte[] head) {
    return name.endsWith(".traj") || name.endsWith(".traj.json")
        ? Optional.of(Json.object())
        : Optional.empty();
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
    List<ObjectNode> replies = new ArrayList<>();
    List<JsonNode> messages = new ArrayList<>();
    LogJson.Step message =
        item -> {
          ObjectNode read = item.object(OF_MESSAGE::contains);
          log.put("messages", true);
          messages.add(read);
          if (read.path("role").asText().equals("assistant")) {
            read.set("usage", read.at("/extra/response/usage"));
            replies.add(read.without("extra"));
          }
        };
    if (json.atObject()) {
      json.fields(
          key -> {
            switch (key) {
              // Unlike 'history', this holds no demonstration.
              case "trajectory" ->
                  json.items(
                      item -> replies.add(step(item, samples.showsRecords() ? messages : null)));
              case "messages" -> json.items(message);
              case "info" -> log.set(key, json.object(OF_INFO::contains));
              case "instance_id", "replay_config" -> json.put(log, key);
              default -> {}
            }
          });
    } else {
      json.items(message);
    }
    if (!log.has("info") && !log.has("messages")) {
      throw Refusal.invalid(
          reading.name(),
          line,
          "this is not a trajectory, which has 'info' or 'messages'. Match only the .traj or"
              + " .traj.json files.");
    }
    add(line, log, replies, messages, reading, samples);
  }

  /**
   * The step as a reply. It is also added to any messages that are to be shown, with its
   * observation.
   */
  private static ObjectNode step(LogJson json, @Nullable List<JsonNode> shown) throws IOException {
    JsonNode step =
        json.object(
            key ->
                key.equals("response")
                    || key.equals("action")
                    || (shown != null && key.equals("observation")));
    if (shown != null) {
      shown.add(Json.object().put("role", "assistant").set("content", step.path("response")));
      shown.add(Json.object().put("role", "tool").set("content", step.path("observation")));
    }
    return reply(
        step.path("response"),
        Stream.of(step.path("action").asText("").strip().split("\\s", 2)[0])
            .filter(command -> !command.isEmpty()));
  }

  private static void add(
      long line,
      JsonNode log,
      List<ObjectNode> replies,
      List<JsonNode> messages,
      Reading reading,
      SampleConverter samples)
      throws IOException {
    List<String> path = pathOf(reading);
    String id =
        log.path("instance_id")
            .asText(EXTENSION.matcher(path.get(path.size() - 1)).replaceFirst(""));
    JsonNode replay = log.path("replay_config");
    JsonNode full = LogJson.embedded(replay, reading.name()).at("/agent/model");
    JsonNode mini = log.at("/info/config");
    String model = full.path("name").asText(mini.at("/model/model_name").asText(""));
    JsonNode stats = log.at("/info/model_stats");
    Map<String, Double> usage =
        usage(
            stats.path("tokens_sent").asDouble(sum(replies, "/usage/prompt_tokens")),
            stats.path("tokens_received").asDouble(sum(replies, "/usage/completion_tokens")),
            Sample.amount(stats.path("instance_cost")));
    usage.put("api_calls", Sample.amount(stats.path("api_calls")));
    String ending = log.at("/info/exit_status").asText("");
    String arm = SampleConverter.arm(reading);
    samples.add(
        new Sample(
            line,
            id,
            "",
            arm,
            model,
            "",
            BROKE.matcher(ending).matches() ? ending : null,
            Map.of(),
            usage,
            SweBenchFormat.fields(id),
            turns(reading, line, replies)),
        withMessages(Json.object().put("exit_status", ending).set("model_stats", stats), messages));
    ObjectNode limits = Json.object();
    limits.set(
        "cost_limit",
        full.isObject() ? full.path("per_instance_cost_limit") : mini.at("/agent/cost_limit"));
    limits.set(
        "turn_limit",
        full.isObject() ? full.path("per_instance_call_limit") : mini.at("/agent/step_limit"));
    limits.properties().removeIf(limit -> !limit.getValue().isNumber());
    samples.state(
        arm,
        model,
        Configs.settings(
            full, full.path("completion_kwargs"), mini.at("/model/model_kwargs"), limits),
        score -> score);
  }
}
