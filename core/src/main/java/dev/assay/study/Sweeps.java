package dev.assay.study;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.Document;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.study.schema.Components;
import dev.assay.study.schema.Format;
import dev.assay.study.schema.Resolved;
import dev.assay.study.schema.Revisions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Expands the arms' sweeps. A swept name is an arm's setting or else a task set's, and may reach
 * into one with dots, as {@code memory.window} does.
 */
public final class Sweeps {
  static final int MOST_COMBINATIONS = 2000;
  private static final Format SPEC = Format.named("spec");
  private static final Set<String> FIXED =
      Set.of(
          "model",
          "embedder",
          "system",
          "input",
          "privileged",
          "factors",
          "sweep",
          "family",
          "name",
          "judge",
          "watchers");

  private Sweeps() {}

  /** A swept value as a cell's coordinate. A list is joined with plus signs. */
  public static String text(JsonNode value) {
    return !value.isArray()
        ? value.asText()
        : value.isEmpty()
            ? "none"
            : value.valueStream().map(JsonNode::asText).collect(Collectors.joining("+"));
  }

  /** Each combination of an arm's swept values. */
  static List<SortedMap<String, String>> points(JsonNode arm) {
    List<SortedMap<String, String>> points = List.of(new TreeMap<>());
    for (Map.Entry<String, JsonNode> axis :
        arm.path("sweep").properties().stream().sorted(Map.Entry.comparingByKey()).toList()) {
      points =
          points.stream()
              .flatMap(
                  point ->
                      axis.getValue()
                          .valueStream()
                          .<SortedMap<String, String>>map(
                              value -> {
                                SortedMap<String, String> longer = new TreeMap<>(point);
                                longer.put(axis.getKey(), text(value));
                                return longer;
                              }))
              .limit(MOST_COMBINATIONS + 1)
              .toList();
    }
    return points;
  }

  /**
   * A resolved spec as one cell has it: with that arm alone, and its swept values in place.
   * Coordinates that the arm does not sweep are passed over.
   */
  public static Resolved at(JsonNode spec, String arm, Map<String, String> coordinates) {
    return SPEC.resolve(applied(spec, arm, coordinates));
  }

  /** The spec as each combination of each swept arm has it. */
  public static Stream<Resolved> all(JsonNode spec, Revisions revisions) {
    return spec.path("arms")
        .propertyStream()
        .filter(arm -> spec.has("tasks") && arm.getValue().has("sweep"))
        .flatMap(
            arm ->
                points(arm.getValue()).stream()
                    .map(point -> SPEC.resolve(applied(spec, arm.getKey(), point), revisions)));
  }

  private static ObjectNode applied(JsonNode spec, String name, Map<String, String> coordinates) {
    ObjectNode own = Json.object();
    spec.forEachEntry(
        (key, value) ->
            own.set(
                key,
                key.equals("arms")
                    ? Json.object().set(name, value.path(name).deepCopy())
                    : value.deepCopy()));
    ObjectNode arm = (ObjectNode) own.path("arms").path(name);
    JsonNode sweep = arm.path("sweep");
    arm.remove("sweep");
    // A whole setting comes before any part of it.
    new TreeMap<>(coordinates)
        .forEach(
            (setting, text) ->
                sweep
                    .path(setting)
                    .valueStream()
                    .filter(value -> text(value).equals(text))
                    .findFirst()
                    .ifPresent(
                        value ->
                            (isOfArm(setting) ? Stream.of(arm) : setsWith(own, setting))
                                .forEach(holder -> put(holder, setting, value))));
    return own;
  }

  private static void put(JsonNode holder, String setting, JsonNode value) {
    ObjectNode parent = (ObjectNode) holder;
    String[] steps = setting.split("\\.", -1);
    for (int i = 0; i < steps.length - 1; i++) {
      if (parent.path(steps[i]).isTextual()) {
        parent.set(steps[i], Json.object().set("kind", parent.path(steps[i])));
      }
      parent =
          parent.path(steps[i]) instanceof ObjectNode inner ? inner : parent.putObject(steps[i]);
    }
    parent.set(steps[steps.length - 1], value.deepCopy());
  }

  /** The setting that a dotted name reaches into. */
  public static String head(String setting) {
    return setting.split("\\.", -1)[0];
  }

  public static boolean isOfArm(String setting) {
    return SPEC.keys("/$defs/arm").contains(head(setting));
  }

  private static Stream<JsonNode> setsWith(JsonNode spec, String setting) {
    return spec.path("tasks").valueStream().filter(set -> keys(set).contains(head(setting)));
  }

  private static List<String> keys(JsonNode set) {
    String family = set.path("family").asText();
    // An audit may lack the plug-in that has the schema.
    return Components.find("family", family).isPresent()
        ? Format.named("family/" + family).keys("")
        : set.propertyStream().map(Map.Entry::getKey).toList();
  }

  /** What is wrong with the sweeps of a spec that has passed its schema. */
  public static List<Problem> check(Resolved spec, Document document) {
    List<Problem> problems = new ArrayList<>();
    spec.tree()
        .path("arms")
        .forEachEntry(
            (name, arm) -> {
              String at = Document.child("/arms", name) + "/sweep";
              int known = problems.size();
              arm.path("sweep")
                  .forEachEntry(
                      (setting, values) ->
                          fault(spec.tree(), setting, values)
                              .ifPresent(
                                  fault ->
                                      problems.add(
                                          document.invalid(Document.child(at, setting), fault))));
              if (points(arm).size() > MOST_COMBINATIONS) {
                problems.add(
                    document.invalid(
                        at,
                        "this sweep has more than the limit of "
                            + MOST_COMBINATIONS
                            + " combinations. Take some values out."));
              } else if (problems.size() == known && arm.has("sweep") && spec.tree().has("tasks")) {
                points(arm).stream()
                    .flatMap(point -> fault(spec, name, point).stream())
                    .limit(1)
                    .forEach(fault -> problems.add(document.invalid(at, fault)));
              }
            });
    return problems;
  }

  private static Optional<String> fault(JsonNode spec, String setting, JsonNode values) {
    List<String> texts = values.valueStream().map(Sweeps::text).toList();
    if (Set.copyOf(texts).size() < texts.size()
        || !texts.stream().allMatch(text -> text.matches("[\\w.+-]{1,100}"))) {
      return Optional.of(
          "the values of "
              + Problem.quote(setting)
              + " must differ, and be numbers, short words or lists of words.");
    }
    if (FIXED.contains(head(setting))
        || setting.endsWith(".judge")
        || Columns.IDENTITY.contains(setting)) {
      return Optional.of(
          Problem.quote(setting) + " cannot be swept. Write an arm or a task set for each value.");
    }
    if (spec.has("recorded") || isOfArm(setting) || setsWith(spec, setting).findAny().isPresent()) {
      return Optional.empty();
    }
    List<String> known =
        Stream.concat(
                SPEC.keys("/$defs/arm").stream(),
                spec.path("tasks").valueStream().flatMap(set -> keys(set).stream()))
            .filter(key -> !FIXED.contains(key))
            .toList();
    return Optional.of(
        "neither an arm nor a task set has a setting "
            + Problem.quote(head(setting))
            + ". "
            + Suggestions.forWord(head(setting), known)
            + " Reach into a setting with a dot, as in memory.window.");
  }

  private static Optional<String> fault(Resolved spec, String arm, Map<String, String> point) {
    List<Problem> problems = new ArrayList<>();
    Optional<Resolved> own =
        SPEC.check(
            new Document("", applied(spec.tree(), arm, point), Map.of()),
            problems,
            spec.revisions());
    if (!problems.isEmpty()) {
      return Optional.of("at " + point + ", " + problems.get(0).message());
    }
    return own.orElseThrow().inputs().stream().allMatch(spec.inputs()::contains)
        ? Optional.empty()
        : Optional.of("a file cannot be swept. Write an arm or a task set for each.");
  }

  /** A resolved spec with its {@code treatments} and {@code variants}, ready to be bound. */
  static JsonNode expanded(JsonNode spec, boolean swept, Revisions revisions) {
    ObjectNode tree = spec.deepCopy();
    ArrayNode treatments = tree.putArray("treatments");
    List<JsonNode> variants =
        new ArrayList<>(List.of(spec.has("tasks") ? spec.path("tasks") : tree.arrayNode()));
    spec.path("arms")
        .propertyStream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            arm -> {
              boolean expands = swept && spec.has("tasks") && arm.getValue().has("sweep");
              for (SortedMap<String, String> point :
                  points(expands ? arm.getValue() : Json.object())) {
                JsonNode own =
                    expands
                        ? SPEC.resolve(applied(spec, arm.getKey(), point), revisions).tree()
                        : spec;
                if (expands && !variants.contains(own.path("tasks"))) {
                  variants.add(own.path("tasks"));
                }
                treatments
                    .addObject()
                    .put("arm", arm.getKey())
                    .put("variant", expands ? variants.indexOf(own.path("tasks")) : 0)
                    .<ObjectNode>set("at", Json.tree(point))
                    .set("settings", own.path("arms").path(arm.getKey()).deepCopy());
              }
            });
    variants.forEach(variant -> tree.withArray("variants").add(variant.deepCopy()));
    return tree;
  }
}
