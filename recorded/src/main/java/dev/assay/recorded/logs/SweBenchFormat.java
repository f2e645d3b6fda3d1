package dev.assay.recorded.logs;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.problem.Refusal;
import dev.assay.signal.spi.Reading;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads the report of a SWE-bench run, which lists ids by outcome, or that of one instance. */
public final class SweBenchFormat extends AgentFormat {
  private static final String RESOLVED = "resolved";
  private static final String UNRESOLVED = "unresolved";
  private static final String INCOMPLETE = "incomplete";
  private static final String ERROR = "error";
  private static final String INFRA_FAILURE = "infra_failure";

  /** An id may be in several lists, and the first of these decides. */
  private static final List<String> LISTS =
      List.of(RESOLVED, "empty_patch", INCOMPLETE, INFRA_FAILURE, ERROR, UNRESOLVED);

  @Override
  public String name() {
    return "swe-bench";
  }

  @Override
  public Optional<ObjectNode> recognise(String name, byte[] head) {
    return withKeys(head, "total_instances", "resolved_instances")
        .map(settings -> settings.put("errors", "wrong").put("instances", "all"));
  }

  /** An instance's id is its repository and the number of a pull request. */
  static ObjectNode fields(String id) {
    return Json.object().put("repository", id.replaceFirst("-\\d+\\z", ""));
  }

  @Override
  public Collection<String> read(InputStream in, Reading reading, Sink sink) throws IOException {
    Map<String, Map<String, Long>> lines = new HashMap<>();
    LISTS.forEach(list -> lines.put(list, new TreeMap<>()));
    Map<String, Integer> counts = new HashMap<>();
    List<String> path = pathOf(reading);
    String folder = path.size() > 1 ? path.get(path.size() - 2) : "";
    LogJson.read(
        in, reading.name(), "", json -> json.fields(key -> read(json, key, folder, lines, counts)));
    SampleConverter samples = new SampleConverter(reading, sink, Map.of(), Map.of());
    Set<String> seen = new HashSet<>();
    for (String list : LISTS) {
      Map<String, Long> ids = requireNonNull(lines.get(list));
      if (counts.getOrDefault(list, ids.size()) != ids.size()) {
        throw Refusal.invalid(
            reading.name(),
            1,
            "the log's '%s_ids' does not have as many ids as its '%1$s_instances' says. Use the report as SWE-bench wrote it."
                .formatted(list));
      }
      ids.forEach(
          (id, line) -> {
            if (seen.add(id)) {
              add(id, line, list, reading, samples);
            }
          });
    }
    if (seen.isEmpty()) {
      throw Refusal.invalid(
          reading.name(),
          1,
          "this is not a SWE-bench report, which has 'resolved_ids' and 'unresolved_ids'. Give the"
              + " MODEL.RUN.json that the harness writes.");
    }
    return samples.finish();
  }

  private static void read(
      LogJson json,
      String key,
      String folder,
      Map<String, Map<String, Long>> lines,
      Map<String, Integer> counts)
      throws IOException {
    long line = json.line();
    Map<String, Long> ids = lines.get(key.replaceFirst("_ids\\z", ""));
    if (key.endsWith("_ids") && ids != null) {
      json.items(item -> ids.put(Sample.text(item.value()), item.line()));
    } else if (key.endsWith("_instances")) {
      counts.put(key.replaceFirst("_instances\\z", ""), json.value().asInt());
    } else if (json.atObject() || key.equals(RESOLVED)) {
      // The leaderboard's report of an instance has its id only in the name of its folder.
      String id = json.atObject() ? key : folder;
      JsonNode resolved =
          json.atObject() ? json.object(RESOLVED::equals).path(RESOLVED) : json.value();
      if (resolved.isBoolean()) {
        requireNonNull(lines.get(resolved.asBoolean() ? RESOLVED : UNRESOLVED)).put(id, line);
      }
    }
  }

  private static void add(
      String id, long line, String list, Reading reading, SampleConverter samples) {
    if (list.equals(INCOMPLETE)
        && choice(
                reading,
                line,
                "instances",
                "instances that were never submitted. Put 'instances: all' beside 'file' to count"
                    + " them as wrong, or 'instances: submitted' to leave them out.")
            .equals("submitted")) {
      return;
    }
    boolean missing =
        (list.equals(ERROR) || list.equals(INFRA_FAILURE))
            && choice(
                    reading,
                    line,
                    "errors",
                    "instances that could not be graded. Put 'errors: wrong' beside 'file' to count"
                        + " them as published rates do, or 'errors: missing'.")
                .equals("missing");
    samples.add(
        new Sample(
            line,
            id,
            "",
            SampleConverter.arm(reading),
            "",
            "",
            missing ? "it is in " + list + "_ids" : null,
            Map.of(RESOLVED, BooleanNode.valueOf(list.equals(RESOLVED))),
            Map.of(),
            fields(id),
            List.of()),
        Json.object().put("listed_in", list + "_ids"));
  }

  /** A setting that has no default, since it changes the rate and either value is in use. */
  private static String choice(Reading reading, long line, String setting, String advice) {
    String value = reading.file().settings().tree().path(setting).textValue();
    if (value == null) {
      throw Refusal.invalid(reading.name(), line, "the log lists " + advice);
    }
    return value;
  }
}
