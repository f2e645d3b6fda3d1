package dev.assay.recorded.logs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.problem.Refusal;
import dev.assay.signal.spi.Reading;
import dev.assay.study.Columns;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads OpenTelemetry's GenAI spans. Each trace, or each conversation, is a trajectory. */
public final class OtelFormat extends AgentFormat {
  private static final String OPERATION = "gen_ai.operation.name";
  private static final String CONVERSATION = "gen_ai.conversation.id";
  private static final String TOOL = "gen_ai.tool.name";
  private static final String ERROR_TYPE = "error.type";

  /** The request comes first, since a call that failed has no response. */
  private static final List<String> MODEL =
      List.of("gen_ai.request.model", "gen_ai.response.model");

  private static final List<String> INPUT =
      List.of("gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens");
  private static final List<String> OUTPUT =
      List.of("gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens");
  private static final List<String> TEXT =
      List.of("gen_ai.output.messages", "gen_ai.completion.0.content");
  private static final Set<String> NOT_REPLIES =
      Set.of("invoke_agent", "create_agent", "execute_tool", "embeddings");

  @Override
  public String name() {
    return "otel";
  }

  @Override
  public boolean hasDates() {
    return true;
  }

  @Override
  public Optional<ObjectNode> recognise(String name, byte[] head) {
    return withKeys(head, "spans", "trace(?:Id|ID)", "span(?:Id|ID)");
  }

  @Override
  public Collection<String> read(InputStream in, Reading reading, Sink sink) throws IOException {
    Set<String> wanted = new HashSet<>(List.of(OPERATION, CONVERSATION, TOOL, ERROR_TYPE));
    Stream.of(
            MODEL,
            INPUT,
            OUTPUT,
            reading.file().columns().values(),
            reading.labels(),
            reading.measures())
        .forEach(wanted::addAll);
    wanted.addAll(reading.texts().contains(Columns.REPLY_TEXT) ? TEXT : List.of());
    Spans spans =
        new Spans(
            name -> wanted.contains(name) || (sink.showsRecords() && name.startsWith("gen_ai.")));
    LogJson.read(in, reading.name(), "", spans::read);
    boolean byConversation =
        reading.file().settings().tree().path("trajectory").asText().equals("conversation");
    Map<String, List<Spans.Span>> trajectories = new TreeMap<>();
    spans.traces.forEach(
        (trace, own) -> {
          List<Spans.Span> sorted = inOrder(own.values());
          String id = byConversation ? first(sorted, CONVERSATION).asText(trace) : trace;
          trajectories.computeIfAbsent(id, key -> new ArrayList<>()).addAll(sorted);
        });
    SampleConverter samples = new SampleConverter(reading, sink, Map.of(), Map.of());
    for (Map.Entry<String, List<Spans.Span>> each : trajectories.entrySet()) {
      List<Spans.Span> sorted = inOrder(each.getValue());
      // An export also holds traces that are no trajectory, such as health checks.
      if (sorted.stream()
          .anyMatch(
              span -> has(span, MODEL) || has(span, INPUT) || has(span, List.of(OPERATION)))) {
        sink.dated(Instant.EPOCH.plusNanos(sorted.get(0).start()));
        samples.add(
            sample(each.getKey(), sorted, reading),
            Json.object()
                .set(
                    "spans",
                    JsonNodeFactory.instance
                        .arrayNode()
                        .addAll(sorted.stream().map(Spans.Span::attributes).toList())));
      }
    }
    if (samples.count() == 0) {
      throw Refusal.invalid(
          reading.name(),
          1,
          "the log has no span with 'gen_ai.operation.name', a model or tokens. Export the GenAI"
              + " spans as OTLP JSON.");
    }
    return finishWithTexts(samples);
  }

  private static Sample sample(String id, List<Spans.Span> spans, Reading reading)
      throws IOException {
    ObjectNode fields = Json.object();
    spans.forEach(span -> span.attributes().forEachEntry(fields::putIfAbsent));
    // A score is given at the end, so its last value counts.
    Map<String, JsonNode> scores = new HashMap<>();
    for (String measure : reading.measures()) {
      String name = reading.file().columns().getOrDefault(measure, measure);
      spans.stream()
          .filter(span -> span.attributes().has(name))
          .forEach(span -> scores.put(name, span.attributes().path(name)));
    }
    Map<String, Spans.Span> byId = new HashMap<>();
    spans.forEach(span -> byId.put(span.id(), span));
    List<Spans.Span> calls =
        innermost(spans, byId, span -> has(span, MODEL) && !NOT_REPLIES.contains(operation(span)));
    List<Spans.Span> counted =
        innermost(spans, byId, span -> has(span, INPUT) && !operation(span).equals("embeddings"));
    String armBy = reading.file().arm() == null ? reading.file().columns().get(Columns.ARM) : null;
    return new Sample(
        spans.get(0).line(),
        id,
        "",
        armBy == null ? SampleConverter.arm(reading) : Sample.text(fields.path(armBy)),
        calls.stream()
            .map(call -> value(call, MODEL).asText())
            .distinct()
            .sorted()
            .collect(Collectors.joining("+")),
        reading.file().columns().containsKey(Columns.TASK) ? id : "",
        spans.stream()
            .filter(span -> span.failed() && !byId.containsKey(span.parent()))
            .map(span -> span.attributes().path(ERROR_TYPE).asText("error"))
            .findFirst()
            .orElse(null),
        scores,
        usage(tokens(counted, INPUT), tokens(counted, OUTPUT), Double.NaN),
        fields,
        turns(reading, spans.get(0).line(), replies(spans, calls, reading.name())));
  }

  /** Each library that a call passes through may report it, so only the innermost span counts. */
  private static List<Spans.Span> innermost(
      List<Spans.Span> spans, Map<String, Spans.Span> byId, Predicate<Spans.Span> reports) {
    Set<String> outer = new HashSet<>();
    for (Spans.Span span : spans.stream().filter(reports).toList()) {
      Spans.Span above = byId.get(span.parent());
      while (above != null && outer.add(above.id())) {
        // A model that a tool calls makes a call of its own, even inside another call's span.
        above = operation(above).equals("execute_tool") ? null : byId.get(above.parent());
      }
    }
    return spans.stream().filter(reports).filter(span -> !outer.contains(span.id())).toList();
  }

  /** A tool's span belongs to the last model call that began before it. */
  private static List<ObjectNode> replies(
      List<Spans.Span> spans, List<Spans.Span> calls, String file) throws IOException {
    Set<String> ids =
        calls.stream()
            .filter(call -> !call.failed())
            .map(Spans.Span::id)
            .collect(Collectors.toSet());
    List<ObjectNode> replies = new ArrayList<>();
    for (Spans.Span span : spans) {
      if (ids.contains(span.id())) {
        JsonNode messages = LogJson.embedded(span.attributes().path(TEXT.get(0)), file);
        replies.add(
            reply(
                messages.isArray() ? messages.path(0).path("parts") : value(span, TEXT),
                Stream.of()));
      } else if (operation(span).equals("execute_tool") && !replies.isEmpty()) {
        replies
            .get(replies.size() - 1)
            .withArrayProperty("tool_calls")
            .addObject()
            .set("name", span.attributes().path(TOOL));
      }
    }
    return replies;
  }

  private static double tokens(List<Spans.Span> spans, List<String> names) {
    return spans.stream().mapToDouble(span -> value(span, names).asDouble(Double.NaN)).sum();
  }

  private static List<Spans.Span> inOrder(Collection<Spans.Span> spans) {
    return spans.stream()
        .sorted(Comparator.comparingLong(Spans.Span::start).thenComparing(Spans.Span::id))
        .toList();
  }

  private static JsonNode first(List<Spans.Span> spans, String name) {
    return spans.stream()
        .map(span -> span.attributes().path(name))
        .filter(value -> !value.isMissingNode())
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  private static String operation(Spans.Span span) {
    return span.attributes().path(OPERATION).asText();
  }

  private static boolean has(Spans.Span span, List<String> names) {
    return !value(span, names).isMissingNode();
  }

  /** The first of an attribute's names that a span has. */
  private static JsonNode value(Spans.Span span, List<String> names) {
    return names.stream()
        .filter(span.attributes()::hasNonNull)
        .findFirst()
        .map(span.attributes()::path)
        .orElse(MissingNode.getInstance());
  }
}
