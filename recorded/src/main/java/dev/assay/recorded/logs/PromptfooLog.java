package dev.assay.recorded.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.recorded.spi.LogFormat;
import dev.assay.study.Columns;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one promptfoo log, and turns each of its results into a {@link Sample}. */
final class PromptfooLog {
  /** The field that tells apart tests with the same vars and different assertions. */
  static final String TEST_DIGEST = "test_digest";

  private static final String PROMPT = "prompt";
  private static final String PROVIDER = "provider";
  private static final int LONGEST_ID = 60;
  private static final Set<String> KEPT =
      Set.of(
          PROMPT,
          "promptIdx",
          PROVIDER,
          "vars",
          "testCase",
          "testIdx",
          "success",
          "score",
          "namedScores",
          "gradingResult",
          "failureReason",
          "error",
          "response",
          "latencyMs");

  private final LogFormat.Reading reading;
  private final SampleConverter samples;
  private final Selection prompts;
  private final Selection providers;

  /** What names a row's arm; empty when the spec does. */
  private final String armBy;

  private final Map<String, Integer> contents = new HashMap<>();
  private final ObjectNode header = Json.object();
  private final Set<Column> columns = new HashSet<>();
  private final int revision;
  private long rows;

  /**
   * A prompt on a provider, with all that its rows say of how they were made.
   *
   * @param label the provider's
   * @param grader what a test sets for its model-graded assertions
   */
  private record Column(
      String arm, String model, String label, Map<String, String> settings, String grader) {}

  PromptfooLog(LogFormat.Reading reading, LogFormat.Sink sink, int revision) {
    this.reading = reading;
    this.revision = revision;
    samples = new SampleConverter(reading, sink, Map.of(Columns.CORRECT, "success"), Map.of());
    prompts = new Selection(reading, PROMPT);
    providers = new Selection(reading, PROVIDER);
    boolean given = reading.file().arm() != null;
    armBy = reading.file().columns().getOrDefault(Columns.ARM, given ? "" : PROMPT);
    if (!(given ? armBy.isEmpty() : armBy.equals(PROMPT) || armBy.equals(PROVIDER))) {
      throw refusal(
          1,
          "say what the arm is in just one way: 'arm: NAME', columns: {arm: prompt} or columns:"
              + " {arm: provider}.");
    }
  }

  /** Reads the envelope's {@code results}. */
  void read(LogJson json) throws IOException {
    json.fields(
        key -> {
          switch (key) {
            case "version" -> {
              json.put(header, key);
              requireVersion();
            }
            case "timestamp" -> samples.dated(json.line(), json.value().asText(""));
            case "stats" -> json.put(header, key);
            case "results" -> json.items(item -> row(item.line(), item.object(KEPT::contains)));
            default -> {}
          }
        });
  }

  /** Reads the envelope's {@code config}, which alone has the providers' settings. */
  void readConfig(LogJson json) throws IOException {
    header.set("providers", json.object("providers"::equals).path("providers"));
  }

  /** A provider is an id, an object with an id, or an object under its id. */
  private Map<String, String> configured(Column column) {
    JsonNode listed = header.path("providers");
    Map<String, String> settings = new HashMap<>();
    for (JsonNode entry : listed.isArray() ? listed : List.of(listed)) {
      String id =
          entry.has("id")
              ? entry.path("id").asText()
              : entry.propertyStream().map(Map.Entry::getKey).findFirst().orElse("");
      JsonNode provider = entry.has("id") ? entry : entry.path(id);
      if (Sample.text(provider.path("label")).equals(column.label())
          && (!column.label().isEmpty()
              || listed.size() == 1
              || provider.path("id").asText(id).equals(column.model()))) {
        settings.putAll(Configs.settings(provider.path("config")));
      }
    }
    settings.putAll(column.settings());
    return settings;
  }

  private static String grader(JsonNode options) {
    ObjectNode grading = Json.object();
    for (String key : List.of(PROVIDER, "rubricPrompt", "transform")) {
      JsonNode value = options.path(key);
      if (!value.isMissingNode()) {
        grading.set(key, value.has("id") ? value.path("id") : value);
      }
    }
    return Configs.options(grading);
  }

  private void requireVersion() {
    String version = Sample.text(header.path("version"));
    if (!version.equals("3")) {
      throw refusal(
          1,
          version.isEmpty()
              ? "this is not promptfoo's output, which has 'results.version'. Write it with"
                  + " 'promptfoo eval --output FILE.json'."
              : "the results have version "
                  + Problem.quote(version)
                  + ", and Assay reads version 3. Write them with a promptfoo that uses version 3,"
                  + " or export the scores as a table.");
    }
  }

  private void row(long line, ObjectNode row) {
    rows++;
    String prompt = Sample.text(row.at("/prompt/label"));
    String model = Sample.text(row.at("/provider/id"));
    String label = Sample.text(row.at("/provider/label"));
    String provider = label.isEmpty() ? model : label;
    boolean ofPrompt = prompts.admits(prompt, row.path("promptIdx").asText());
    if (!providers.admits(provider, model) || !ofPrompt) {
      return;
    }
    if (!armBy.equals(PROMPT)) {
      prompts.requireOne(line, prompt);
    }
    if (!armBy.equals(PROVIDER)) {
      providers.requireOne(line, provider);
    }
    String arm = requireNonNullElse(reading.file().arm(), armBy.equals(PROMPT) ? prompt : provider);
    String vars = Sample.text(row.path("vars"));
    String content = content(row);
    String id = id(vars);
    if (!reading.file().columns().containsKey(Columns.TASK)
        && !contents.computeIfAbsent(id, key -> content.hashCode()).equals(content.hashCode())) {
      throw refusal(
          line,
          "two tests have the vars "
              + Problem.quote(vars)
              + " and different assertions, so they are not repeats. Name what tells them apart, as"
              + " with columns: {task: description}.");
    }
    columns.add(
        new Column(
            arm,
            model,
            label,
            Configs.settings(row.at("/provider/config"), row.at("/prompt/config")),
            grader(row.at("/testCase/options"))));
    ObjectNode fields = Json.object();
    fields.set("description", row.at("/testCase/description"));
    if (revision > 1) {
      fields.put(TEST_DIGEST, Sha256.of(content.getBytes(UTF_8)).substring(0, 24));
    }
    row.at("/testCase/metadata").forEachEntry(fields::set);
    row.path("vars").forEachEntry(fields::set);
    // Each repeat has its own index, which tells it from the others whatever the order of rows.
    samples.add(
        new Sample(
            line,
            id,
            content,
            arm,
            model,
            row.path("testIdx").asText(Long.toString(rows)),
            error(line, row),
            scores(row),
            usage(row),
            fields,
            List.of()),
        row);
  }

  static String content(JsonNode row) {
    return Sample.text(row.path("vars")) + "\n" + Sample.text(row.at("/testCase/assert"));
  }

  private static String id(String vars) {
    return vars.length() <= LONGEST_ID
        ? vars
        : "vars-" + Sha256.of(vars.getBytes(UTF_8)).substring(0, 24);
  }

  /**
   * A failed assertion sets {@code error} too. Older logs give no reason, but grade only what ran.
   */
  private @Nullable String error(long line, JsonNode row) {
    String reason = row.path("failureReason").asText("0");
    if (!row.path("success").isBoolean() || !Set.of("0", "1", "2").contains(reason)) {
      throw refusal(
          line,
          "this result needs a 'success' of true or false, and a 'failureReason' of 0, 1 or 2. Use"
              + " the log as promptfoo wrote it.");
    }
    boolean ungraded =
        reason.equals("0")
            && !row.path("success").booleanValue()
            && !row.hasNonNull("gradingResult");
    String message = row.path("error").asText("");
    if (reason.equals("2") || ungraded) {
      return message.isBlank() ? "error" : message;
    }
    return revision > 1 ? GraderErrors.in(row.path("gradingResult")).orElse(null) : null;
  }

  private static Map<String, JsonNode> scores(JsonNode row) {
    Map<String, JsonNode> scores = new HashMap<>();
    row.path("namedScores")
        .forEachEntry(
            (name, score) -> {
              scores.put(name, score);
              scores.put("namedScores." + name, score);
            });
    // A test that asserts nothing passes whatever the reply.
    boolean vacuous = row.at("/gradingResult/reason").asText().equals("No assertions");
    for (String name : List.of("success", "score")) {
      scores.put(name, vacuous || !row.has(name) ? NullNode.getInstance() : row.get(name));
    }
    return scores;
  }

  /** From the response, since the row's own figures have zeros for what is unknown. */
  private static Map<String, Double> usage(JsonNode row) {
    JsonNode tokens = row.at("/response/tokenUsage");
    boolean split = tokens.path(PROMPT).asDouble() + tokens.path("completion").asDouble() > 0;
    boolean cached =
        row.at("/response/cached").asBoolean() || (!split && tokens.path("cached").asDouble() > 0);
    return Map.of(
        Columns.TOKENS,
        tokens.path("total").asDouble() > 0 ? Sample.amount(tokens.path("total")) : Double.NaN,
        "prompt_tokens",
        split ? Sample.amount(tokens.path(PROMPT)) : Double.NaN,
        "completion_tokens",
        split ? Sample.amount(tokens.path("completion")) : Double.NaN,
        "cost",
        cached ? Double.NaN : Sample.amount(row.at("/response/cost")),
        "latency_ms",
        cached ? Double.NaN : Sample.amount(row.path("latencyMs")));
  }

  Set<String> finish() {
    requireVersion();
    long counted =
        Stream.of("successes", "failures", "errors")
            .mapToLong(name -> header.path("stats").path(name).asLong())
            .sum();
    if (rows < counted) {
      throw refusal(
          1,
          "the log holds "
              + rows
              + " of the run's "
              + counted
              + " results. Give the whole log, since those left out may not be like the rest.");
    }
    if (samples.count() == 0 && rows > 0) {
      providers.requireChosenSeen();
      prompts.requireChosenSeen();
      throw refusal(
          1, "no result has both that prompt and that provider. Choose a pair that was run.");
    }
    for (Column column : columns) {
      samples.state(
          column.arm(), column.model(), configured(column), score -> score + column.grader());
    }
    return samples.finish();
  }

  private Refusal refusal(long line, String message) {
    return Refusal.invalid(reading.name(), line, message);
  }
}
