package dev.assay.recorded.logs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.recorded.spi.LogFormat;
import dev.assay.study.Columns;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads one Inspect log: first its header, then its samples. It refuses an unfinished run. */
final class InspectLog {
  private static final Map<String, Double> WORDS =
      Map.of(
          "C", 1.0, "P", 0.5, "I", 0.0, "N", 0.0, "yes", 1.0, "true", 1.0, "no", 0.0, "false", 0.0);
  private static final Set<String> OF_EVAL =
      Set.of(
          "created",
          "task",
          "model",
          "model_generate_config",
          "model_args",
          "model_roles",
          "config",
          "scorers");
  private static final Set<String> OF_RESULTS = Set.of("total_samples", "scores");

  private final LogFormat.Reading reading;
  private final SampleConverter samples;
  private final String arm;
  private final String usage;
  private final boolean turns;
  private final int revision;
  private final ObjectNode header = Json.object();

  InspectLog(LogFormat.Reading reading, LogFormat.Sink sink, int revision) {
    this.reading = reading;
    this.revision = revision;
    samples = new SampleConverter(reading, sink, Map.of(), WORDS);
    arm = SampleConverter.arm(reading);
    JsonNode settings = reading.file().settings().tree();
    usage = settings.path("usage").asText();
    turns = settings.path("turns").asBoolean() || !reading.texts().isEmpty();
  }

  /** Reads a whole JSON log, or an archive's header, which is one without samples. */
  void read(LogJson json) throws IOException {
    json.fields(
        key -> {
          switch (key) {
            case "version", "status" -> {
              json.put(header, key);
              if (header.has("version") && header.has("status") && header.has("eval")) {
                requireFinished();
              }
            }
            case "plan" -> json.put(header, key);
            case "config_updates" -> {
              if (revision > 1) {
                json.put(header, key);
              }
            }
            case "eval", "results" -> {
              if (json.atObject()) {
                header.set(key, json.object((key.equals("eval") ? OF_EVAL : OF_RESULTS)::contains));
              }
            }
            case "samples" -> {
              if (!header.has("eval")) {
                throw json.refusal(
                    "the samples come before 'eval', which names their model. Use the log as"
                        + " Inspect wrote it.");
              }
              if (header.has("version") && header.has("status")) {
                requireFinished();
              }
              json.items(this::sample);
            }
            default -> {}
          }
        });
  }

  void requireFinished() {
    if (!header.has("version") || !header.has("eval")) {
      throw refusal(
          "this is not an Inspect log, which has a 'version' and an 'eval'. Check the file's"
              + " 'format'.");
    }
    String version = Sample.text(header.path("version"));
    if (!version.equals("2")) {
      throw refusal(
          "the log has version "
              + Problem.quote(version)
              + ", and Assay reads version 2. Write it with an Inspect that uses version 2, or"
              + " export its scores as a table.");
    }
    String status = header.path("status").asText("started");
    if (!status.equals("success")) {
      String ending =
          switch (status) {
            case "cancelled" -> "was cancelled";
            case "started" -> "has not finished";
            default -> "ended with the status " + Problem.quote(status);
          };
      throw refusal(
          "the run of "
              + Problem.quote(header.at("/eval/task").asText())
              + " "
              + ending
              + ", and the samples that it reached may not be like the rest. Finish it with"
              + " 'inspect eval-retry', and give the new log.");
    }
  }

  void sample(LogJson json) throws IOException {
    long line = json.line();
    InspectSample sample = new InspectSample(json, turns || samples.showsRecords(), revision > 1);
    // A retried run keeps the samples of the first, and their dates.
    samples.dated(line, sample.get("started_at").asText(""));
    Map<String, JsonNode> scores = new TreeMap<>();
    sample
        .get("scores")
        .forEachEntry((name, score) -> Sample.addScore(scores, name, score.path("value")));
    scores.values().removeIf(JsonNode::isMissingNode);
    ObjectNode fields = Json.object().put("task_name", header.at("/eval/task").asText());
    fields.set("target", sample.get("target"));
    sample.get("metadata").forEachEntry(fields::set);
    String model = Sample.text(header.at("/eval/model"));
    samples.add(
        new Sample(
            line,
            Sample.text(sample.get("id")),
            sample.content(),
            arm,
            model,
            Sample.text(sample.get("epoch")),
            sample.error(),
            scores,
            usage(json, sample.get("model_usage"), model),
            fields,
            turns ? sample.turns(reading.texts()) : List.of()),
        samples.showsRecords() ? sample.shown() : fields);
  }

  private Map<String, Double> usage(LogJson json, JsonNode byModel, String model) {
    List<JsonNode> used =
        usage.equals("model") ? List.of(byModel.path(model)) : byModel.valueStream().toList();
    Map<String, Double> amounts =
        Map.of(
            Columns.TOKENS,
            sum(used, "total_tokens"),
            "prompt_tokens",
            sum(used, "input_tokens")
                + used.stream()
                    .mapToDouble(
                        each ->
                            each.path("input_tokens_cache_read").asDouble()
                                + each.path("input_tokens_cache_write").asDouble())
                    .sum(),
            "completion_tokens",
            sum(used, "output_tokens"),
            "reasoning_tokens",
            sum(used, "reasoning_tokens"),
            "cost",
            sum(used, "total_cost"));
    if (usage.isEmpty()
        && used.size() > 1
        && reading.measures().stream()
            .map(ours -> reading.file().columns().getOrDefault(ours, ours))
            .anyMatch(amounts::containsKey)) {
      throw json.refusal(
          "a sample used several models, of which one may be a grader. Beside 'file', put 'usage:"
              + " model' to count only "
              + Problem.quote(model)
              + ", or 'usage: all'.");
    }
    return amounts;
  }

  /** Inspect writes zeros for a model that reported no usage. */
  private static double sum(List<JsonNode> used, String field) {
    return used.stream()
        .mapToDouble(
            each ->
                each.path("total_tokens").asDouble() > 0
                    ? Sample.amount(each.path(field))
                    : Double.NaN)
        .reduce(Double::sum)
        .orElse(Double.NaN);
  }

  Set<String> finish() {
    requireFinished();
    samples.dated(1, header.at("/eval/created").asText(""));
    Set<String> offered = samples.finish();
    long planned = header.at("/results/total_samples").asLong();
    if (samples.count() < planned) {
      throw refusal(
          "the log holds "
              + samples.count()
              + " of the run's "
              + planned
              + " samples. Give the whole log, since those left out may not be like the rest.");
    }
    if (revision > 1 && samples.readsScores()) {
      requireMeanOfEpochs();
    }
    InspectSettings settings = new InspectSettings(header);
    settings
        .generation()
        .forEach(
            each ->
                samples.state(arm, Sample.text(header.at("/eval/model")), each, settings::scorer));
    offered.addAll(List.of(Columns.REPLY_TEXT, Columns.TOOL_NAMES));
    return offered;
  }

  /**
   * Assay averages a task's trials, so any other reducer would give another figure than the log's.
   */
  private void requireMeanOfEpochs() {
    List<String> reducers =
        Stream.concat(
                header.at("/eval/config/epochs_reducer").valueStream(),
                header.at("/results/scores").valueStream().map(score -> score.path("reducer")))
            .filter(JsonNode::isTextual)
            .map(JsonNode::asText)
            .distinct()
            .toList();
    boolean oneEpoch = header.at("/eval/config/epochs").asInt(1) == 1;
    List<String> likeMean = oneEpoch ? List.of("mean", "median", "mode", "max") : List.of("mean");
    if (!reducers.isEmpty()
        && reducers.stream().noneMatch(likeMean::contains)
        && !reading.file().settings().tree().has("reducer")) {
      throw refusal(
          "the log combines a sample's epochs with the reducer "
              + Problem.quote(String.join(", ", reducers))
              + ", but Assay takes their mean, which is another figure. To study the mean, put"
              + " 'reducer: mean' beside 'file'. Otherwise export the reduced scores as a table.");
    }
  }

  private Refusal refusal(String message) {
    return Refusal.invalid(reading.name(), 1, message);
  }
}
