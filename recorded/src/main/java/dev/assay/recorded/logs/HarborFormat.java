package dev.assay.recorded.logs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.problem.Refusal;
import dev.assay.problem.Suggestions;
import dev.assay.signal.spi.Reading;
import dev.assay.study.Columns;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the result of a trial of Harbor, or of Terminal-Bench 1, which came before it. */
public final class HarborFormat extends AgentFormat {
  private static final String REWARD = "reward";
  private static final Set<String> LISTS = Set.of("results", "trial_results");
  private static final Set<String> KEPT =
      Set.of(
          "task_name",
          "task_id",
          "task_checksum",
          "instruction",
          "trial_name",
          "source",
          "config",
          "agent_info",
          "verifier_result",
          "exception_info",
          "step_results",
          "started_at",
          "trial_started_at",
          "is_resolved",
          "failure_mode",
          "total_input_tokens",
          "total_output_tokens",
          "n_total_trials");

  /** The endings that are the agent's own failure. Any other is a fault of the harness. */
  private static final Pattern AGENT_FAILED =
      Pattern.compile(
          "(?i)(?:agent_?timeout|(?:context|output)_?(?:length|window)_?exceeded|fatal_llm_parse)_?(?:error)?");

  @Override
  public String name() {
    return "harbor";
  }

  @Override
  public boolean hasDates() {
    return true;
  }

  @Override
  public Optional<ObjectNode> recognise(String name, byte[] head) {
    return withKeys(head, "trial_name", "task_checksum")
        .or(() -> withKeys(head, "trial_name", "is_resolved"));
  }

  /** Harbor names a trial after its task, and adds a random suffix. */
  static String taskOfTrial(String trial) {
    return trial.replaceFirst("__[^_]+\\z", "");
  }

  @Override
  public Collection<String> read(InputStream in, Reading reading, Sink sink) throws IOException {
    SampleConverter samples =
        new SampleConverter(reading, sink, Map.of(Columns.CORRECT, REWARD), Map.of());
    // A glob of any depth matches a job's summary as well as the trials that it repeats.
    boolean deep = reading.file().file().contains("**");
    LogJson.read(in, reading.name(), "", json -> read(json, deep, reading, samples));
    return samples.count() == 0 && deep ? List.of() : samples.finish();
  }

  private static void read(LogJson json, boolean deep, Reading reading, SampleConverter samples)
      throws IOException {
    long line = json.line();
    ObjectNode trial = Json.object();
    json.fields(
        key -> {
          if (LISTS.contains(key)) {
            trial.put(key, true);
            if (!deep) {
              json.items(item -> read(item, false, reading, samples));
            }
          } else if (key.equals("agent_result") && json.atObject()) {
            trial.set(key, json.object(name -> name.startsWith("n_") || name.equals("cost_usd")));
          } else if (KEPT.contains(key)) {
            json.put(trial, key);
          }
        });
    boolean summary = trial.has("n_total_trials") || LISTS.stream().anyMatch(trial::has);
    if (trial.hasNonNull("trial_name")
        && (trial.has("verifier_result")
            || trial.has("is_resolved")
            || trial.has("task_checksum"))) {
      add(line, trial, reading, samples);
    } else if (!summary || (!deep && samples.count() == 0)) {
      throw Refusal.invalid(
          reading.name(),
          line,
          "this is not the result of a trial. Give the trials' own files, as in"
              + " 'JOB/*/result.json'.");
    }
  }

  private static void add(long line, JsonNode trial, Reading reading, SampleConverter samples) {
    samples.dated(line, either(trial, "/started_at", "/trial_started_at").asText(""));
    Map<String, JsonNode> scores = rewards(line, trial, reading);
    String error = fault(trial, !scores.isEmpty());
    if (reading.file().settings().tree().path("errors").asText().equals("wrong")) {
      error = null;
    }
    if (scores.isEmpty()) {
      // A trial that was not graded cannot show which rewards its task has.
      reading.measures().stream()
          .filter(reading.file().columns()::containsKey)
          .forEach(ours -> scores.put(reading.file().columns().get(ours), NullNode.getInstance()));
      scores.put(REWARD, IntNode.valueOf(0));
      scores.put(
          reading.file().columns().getOrDefault(Columns.CORRECT, REWARD), IntNode.valueOf(0));
    }
    String arm = SampleConverter.arm(reading);
    String model = Sample.text(trial.at("/agent_info/model_info/name"));
    ObjectNode fields = Json.object();
    fields.set("source", trial.path("source"));
    samples.add(
        new Sample(
            line,
            Sample.text(either(trial, "/task_name", "/task_id")),
            Sample.text(either(trial, "/task_checksum", "/instruction")),
            arm,
            model,
            Sample.text(trial.path("trial_name")),
            error,
            scores,
            usage(
                Sample.amount(either(trial, "/agent_result/n_input_tokens", "/total_input_tokens")),
                Sample.amount(
                    either(trial, "/agent_result/n_output_tokens", "/total_output_tokens")),
                Sample.amount(trial.at("/agent_result/cost_usd"))),
            fields,
            List.of()),
        samples.showsRecords() ? trial.<ObjectNode>deepCopy().without("config") : fields);
    samples.state(arm, model, settings(trial.path("config")), score -> score);
  }

  private static Map<String, JsonNode> rewards(long line, JsonNode trial, Reading reading) {
    Map<String, JsonNode> scores = new TreeMap<>();
    trial.at("/verifier_result/rewards").forEachEntry(scores::put);
    if (trial.hasNonNull("is_resolved")) {
      scores.put(REWARD, trial.path("is_resolved"));
    }
    if (scores.size() == 1) {
      scores.putIfAbsent(REWARD, scores.values().iterator().next());
    }
    if (!scores.isEmpty()
        && !scores.containsKey(REWARD)
        && reading.measures().contains(Columns.CORRECT)
        && !reading.file().columns().containsKey(Columns.CORRECT)) {
      throw Refusal.invalid(
          reading.name(),
          line,
          "the log has several rewards, and any could be 'correct'. Name one beside 'file', with"
              + " columns: {correct: NAME}. "
              + Suggestions.forWord("", scores.keySet()));
    }
    return scores;
  }

  /** Why a trial has no outcome. A reward stands, and so does the agent's own failure. */
  private static @Nullable String fault(JsonNode trial, boolean rewarded) {
    for (JsonNode step : trial.path("step_results")) {
      String ending = step.at("/exception_info/exception_type").asText("");
      if (!ending.isEmpty()
          && !step.hasNonNull("verifier_result")
          && !AGENT_FAILED.matcher(ending).matches()) {
        return ending;
      }
    }
    String ending = either(trial, "/exception_info/exception_type", "/failure_mode").asText("");
    if (rewarded || AGENT_FAILED.matcher(ending).matches()) {
      return null;
    }
    return Set.of("", "unset", "none").contains(ending) ? "it was not graded" : ending;
  }

  private static Map<String, String> settings(JsonNode config) {
    Map<String, String> settings = Configs.settings(config.at("/agent/kwargs"));
    JsonNode times = either(config, "/agent_timeout_multiplier", "/timeout_multiplier");
    JsonNode seconds = config.at("/agent/override_timeout_sec");
    if (times.isNumber()) {
      settings.put(
          "time_limit",
          times.asText()
              + " times "
              + (seconds.isNumber() ? seconds.asText() + " s" : "the task's"));
    }
    return settings;
  }

  private static JsonNode either(JsonNode node, String first, String second) {
    return node.at(first).isMissingNode() || node.at(first).isNull()
        ? node.at(second)
        : node.at(first);
  }
}
