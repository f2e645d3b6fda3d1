package dev.assay.recorded.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.recorded.spi.LogFormat;
import dev.assay.study.Columns;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the {@code samples_TASK_DATE.jsonl} files that lm-eval writes with {@code --log_samples}.
 */
public final class LmEvalFormat implements LogFormat, Suggests {
  private static final Pattern NAME =
      Pattern.compile(
          "samples_([^/\\\\]+)_(\\d{4}-\\d\\d-\\d\\dT\\d\\d)-(\\d\\d)-(\\d\\d)[^/\\\\]*\\z");
  private static final Pattern OPENING =
      Pattern.compile("\\A[^\\[{]{0,9}\\{\\s*\"doc_id\"\\s*:\\s*\\d+\\s*,\\s*\"doc\"\\s*:\\s*\\{");
  private static final Pattern RATE = Pattern.compile("acc|match|pass|^em$");
  private static final Set<String> UNREAD =
      Set.of("resps", "filtered_resps", "prompt_hash", "target_hash");
  private static final Set<String> NOT_METRICS =
      Set.of("doc_id", "doc", "doc_hash", "target", "arguments", "filter");

  @Override
  public String name() {
    return "lm-eval";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public boolean hasDates() {
    return true;
  }

  @Override
  public Optional<ObjectNode> recognise(String name, byte[] head) {
    return OPENING.matcher(new String(head, UTF_8)).find()
        ? Optional.of(Json.object())
        : Optional.empty();
  }

  /** Suggests the first filter, and the first metric whose name is that of a rate. */
  @Override
  public List<ObjectNode> entries(InputStream in, String name) throws IOException {
    List<ObjectNode> first = new ArrayList<>();
    LogJson.read(
        in,
        name,
        "",
        json -> {
          ObjectNode line = json.object(key -> first.isEmpty() && !UNREAD.contains(key));
          if (first.isEmpty()) {
            first.add(line);
          }
        });
    ObjectNode entry = Json.object();
    String filter = Sample.text(first.get(0).path("filter"));
    if (!filter.isEmpty()) {
      entry.put("filter", filter);
    }
    return scores(first.get(0)).entrySet().stream()
        .filter(score -> score.getValue().isValueNode() && !score.getKey().contains("perplexity"))
        .map(Map.Entry::getKey)
        .min(
            Comparator.comparing((String metric) -> !RATE.matcher(metric).find())
                .thenComparing(metric -> metric))
        .map(metric -> entry.<ObjectNode>set("columns", Json.object().put(Columns.CORRECT, metric)))
        .stream()
        .toList();
  }

  @Override
  public Collection<String> read(InputStream in, LogFormat.Reading reading, LogFormat.Sink sink)
      throws IOException {
    SampleConverter samples = new SampleConverter(reading, sink, Map.of(), Map.of());
    Selection filters = new Selection(reading, "filter");
    String arm = SampleConverter.arm(reading);
    ObjectNode ofFile = Json.object();
    Set<Map<String, String>> generation = new HashSet<>();
    Matcher name = NAME.matcher(reading.name());
    if (name.find()) {
      ofFile.put("task_name", name.group(1));
      samples.dated(1, name.group(2) + ":" + name.group(3) + ":" + name.group(4));
    }
    LogJson.read(
        in,
        reading.name(),
        "",
        json -> {
          long at = json.line();
          ObjectNode line = json.object(key -> sink.showsRecords() || !UNREAD.contains(key));
          if (!line.hasNonNull("doc_id")) {
            throw Refusal.invalid(
                reading.name(),
                at,
                "this line has no 'doc_id'. Give the samples_*.jsonl that lm-eval writes with"
                    + " --log_samples, not its results.");
          }
          String filter = Sample.text(line.path("filter"));
          if (filters.admits(filter, filter)) {
            filters.requireOne(at, filter);
            for (JsonNode metric : line.path("metrics")) {
              if (!line.has(metric.asText())) {
                throw json.refusal(
                    "this line lists the metric "
                        + Problem.quote(metric.asText())
                        + ", but has no value for it. Use the log as lm-eval wrote it.");
              }
            }
            // Older releases list their requests' arguments, rather than name them.
            generation.add(
                Configs.settings(
                    line.at("/arguments/0/1"), line.at("/arguments/gen_args_0/arg_1")));
            ObjectNode fields = ofFile.deepCopy();
            fields.set("target", line.path("target"));
            line.path("doc").forEachEntry(fields::set);
            String content =
                Sample.text(line.path(line.hasNonNull("doc_hash") ? "doc_hash" : "doc"));
            samples.add(
                new Sample(
                    at,
                    Sample.text(line.path("doc_id")),
                    content,
                    arm,
                    "",
                    "",
                    null,
                    scores(line),
                    Map.of(),
                    fields,
                    List.of()),
                line);
          }
        });
    if (samples.count() == 0) {
      filters.requireChosenSeen();
    }
    String filtered =
        List.of("", "none").contains(filters.taken()) ? "" : " after " + filters.taken();
    generation.forEach(each -> samples.state(arm, "", each, metric -> metric + filtered));
    return samples.finish();
  }

  /** Older releases do not list their metrics, which are then the keys that are nothing else. */
  private static Map<String, JsonNode> scores(ObjectNode line) {
    Stream<String> names =
        line.has("metrics")
            ? line.path("metrics").valueStream().map(JsonNode::asText)
            : line.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> !NOT_METRICS.contains(key) && !UNREAD.contains(key));
    Map<String, JsonNode> scores = new HashMap<>();
    names.forEach(metric -> Sample.addScore(scores, metric, line.path(metric)));
    return scores;
  }
}
