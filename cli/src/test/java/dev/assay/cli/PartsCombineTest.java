package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs each part of the loop with every other and on every family, and sees that both take effect.
 */
@Tag("slow")
class PartsCombineTest {
  private static final String STORE = "memory: {window: 1, stores: [episodic]}";
  private static final List<Part> PARTS =
      List.of(
          new Part("memory", STORE, noted("ingestion_tokens")),
          new Part(
              "coins",
              "memory: {window: 1, stores: [compaction], survival: 0.1}",
              noted("ingestion_tokens")),
          new Part(
              "compactor",
              "memory: {window: 1, stores: [compaction], compactor: {}}",
              called("compaction")),
          new Part("embedder", STORE + ", embedder: e", called("embedding")),
          new Part("faults", "memory: {}, faults: 0.5, rollback: {}", noted("injected_faults")),
          new Part(
              "planner", STORE + ", planner: budget-aware, budget: {steps: 1000}", noted("spent")),
          new Part("budget", "budget: {tokens: 1000000, seconds: 1000}", noted("spent")),
          new Part("verifier", "verifier: {threshold: 1, retries: 1}", noted("rejections")),
          new Part(
              "reformulate",
              STORE + ", embedder: e, verifier: {retries: 1, reformulate: true}",
              called("reformulation")),
          new Part(
              "probe",
              "probe: lag_span",
              each -> each.values("probe_score").anyMatch(score -> score == 0)),
          new Part("aside", "probe: counter", called("probe")),
          new Part("quiz", "monitor: {kind: quiz, every: 2}, recovery: reground", noted("reset")),
          new Part(
              "clock", "monitor: {kind: clock, every: 2}, recovery: compact", called("summary")));

  @TempDir Path root;

  private record Part(String name, String settings, Predicate<Transcript> acted) {}

  private static Predicate<Transcript> noted(String measure) {
    return each -> each.values(measure).anyMatch(value -> value > 0);
  }

  private static Predicate<Transcript> called(String purpose) {
    return each -> !Watched.requests(each, purpose).isEmpty();
  }

  static Stream<String> families() {
    return Stream.of(
        "multi-session, count: 2, sessions: 2, session_turns: 5",
        "registers, count: 2, turns: 5",
        "coding, count: 2, turns: 5",
        "grid, count: 2, turns: 5",
        "babi, files: [../data/b.txt], mixes: [[1]]",
        "sharded-math, file: ../data/m.jsonl, problems: 1",
        "evolving-intent, file: ../data/i.jsonl",
        "dataset, file: ../data/d.jsonl, grader: number, turns: [{input: '{{told}}'}, {input: Go"
            + " on.}, {input: Go on again.}, {input: And again.}, {input: 'How many?', key: k}]",
        "evidence, cases: ../data/cases, domain: ../data/depot.yaml, controls: 1, baseline: b",
        "environment, file: ../tasks.jsonl, command: [python3, ../room.py], files: [../room.py]");
  }

  @Test
  void theListHasEveryFamily() {
    assertThat(families().map(family -> family.split(",")[0]))
        .containsExactlyInAnyOrderElementsOf(
            new Lab(Path.of(System.getProperty("assay.root")))
                .list("schemas/family").stream()
                    .map(file -> file.replaceAll(".*/|\\..*", ""))
                    .toList());
  }

  @ParameterizedTest
  @MethodSource("families")
  void everyPairRunsAndIsAuditedOrIsRefusedWithItsReason(String family) throws IOException {
    Map<String, List<Part>> allowed = new TreeMap<>();
    Map<String, List<Part>> refused = new TreeMap<>();

    for (Part first : PARTS) {
      for (Part second : PARTS.subList(PARTS.indexOf(first), PARTS.size())) {
        String name = first.name + "-" + second.name;
        // An arm has one probe and one monitor that triggers, so these pairs are alternatives.
        if (!name.matches("probe-aside|quiz-clock")) {
          String reason = reason(family, merged(List.of(first, second)));
          (reason.isEmpty() ? allowed : refused).put(name, List.of(first, second));
        }
      }
    }
    try (ChatServer server = new ChatServer(PartsCombineTest::answer)) {
      assertThat(
              lab("refused", server, family, refused)
                  .on("check")
                  .fails(2, "[invalid]")
                  .err()
                  .lines()
                  .filter(line -> line.contains("[invalid]")))
          .zipSatisfy(
              refused.values(),
              (line, parts) -> assertThat(line).contains(reason(family, merged(parts))));
      Lab lab = lab("allowed", server, family, allowed).frozen();
      lab.on("run").passes();
      LiveStudy.assertAudited(lab);
      Map<String, List<Transcript>> played =
          Quiz.stored(lab).stream()
              .collect(
                  Collectors.groupingBy(
                      each -> each.cell().arm(),
                      Collectors.mapping(Trajectory::transcript, Collectors.toList())));
      List<String> idle = new ArrayList<>();
      allowed.forEach(
          (arm, parts) -> {
            assertThat(played.get(arm)).as(arm).allMatch(each -> each.error() == null);
            parts.stream()
                // Nothing follows a task's only turn, so no probe or recovery can act on it.
                .filter(
                    part ->
                        !family.startsWith("evidence")
                            || !part.name.matches("probe|aside|quiz|clock"))
                .filter(part -> played.get(arm).stream().noneMatch(part.acted))
                .forEach(part -> idle.add(part.name + " in " + arm));
          });
      assertThat(idle).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 7, 9})
  void anOracleForksFromAWatchedArmWithAnyOtherPart(int index) throws IOException {
    String family = families().toList().get(index);
    Map<String, List<Part>> arms = new TreeMap<>();
    Part watcher = new Part("watcher", "watchers: {w: {kind: quiz, every: 2}}", each -> true);
    for (Part part : PARTS) {
      if (!part.settings.startsWith("monitor") && reason(family, merged(List.of(part))).isEmpty()) {
        String fork =
            "monitor: {kind: oracle, from: %s}, recovery: reground, privileged: It knows.";
        arms.put(part.name, List.of(part, watcher));
        arms.put(
            part.name + "-fork",
            List.of(part, new Part("oracle", fork.formatted(part.name), noted("reset"))));
      }
    }
    try (ChatServer server = new ChatServer(PartsCombineTest::answer)) {
      Lab lab = lab("forks", server, family, arms).frozen();
      lab.on("run").passes();
      LiveStudy.assertAudited(lab);
      assertThat(Quiz.stored(lab))
          .allSatisfy(each -> assertThat(each.transcript().error()).as(each.cell().arm()).isNull());
      if (!family.startsWith("environment")) {
        assertThat(Quiz.stored(lab))
            .filteredOn(each -> each.cell().arm().endsWith("-fork"))
            .map(Trajectory::transcript)
            .anyMatch(noted("reset"));
      }
      assertThat(lab.read("runs/s/3-scores/turns.csv")).contains("w_fired");
    }
  }

  /** Why an arm has no meaning on a family; empty if it has one. */
  private static String reason(String family, JsonNode arm) {
    if (family.startsWith("evidence") && arm.has("memory")) {
      return "every task has one turn";
    }
    if (arm.path("memory").has("survival") && arm.path("memory").has("compactor")) {
      return "simulated compaction";
    }
    return family.startsWith("environment") && arm.has("verifier") ? "a retry cannot undo" : "";
  }

  private static ChatServer.Answer answer(ChatServer.Asked asked) {
    if (MemoryServer.embeds(asked)) {
      return MemoryServer.vectors(asked, text -> List.of(1.0, (double) text.length()));
    }
    return asked.body().has("tools") ? Stockroom.obey(asked) : ChatServer.reply("Hmm.");
  }

  private Lab lab(String folder, ChatServer server, String family, Map<String, List<Part>> arms) {
    StringBuilder text = new StringBuilder("{}");
    arms.forEach((name, parts) -> text.append("\n  %s: %s".formatted(name, merged(parts))));
    Stockroom.lab(root.resolve(folder), "");
    return withData(
        MemoryServer.lab(root.resolve(folder), server, "family: " + family, text.toString()));
  }

  /** Writes a few tasks for each family that reads files. */
  private static Lab withData(Lab lab) {
    Lab checkout = new Lab(Path.of(System.getProperty("assay.root")));
    lab.write("data/depot.yaml", checkout.read("data/assistance/depot.yaml"));
    String parcels = "\n  - parcels: [{id: A1, state: held, paperwork: filed}]";
    return lab.write(
            "data/cases/c.yaml",
            "targets: [A1]\nobservations:" + parcels + "\nalert: {signal: idle, accuses: [A1]}\n")
        .write(
            "tasks.jsonl",
            Json.tree(
                    Map.of(
                        "id",
                        "t",
                        "setup",
                        Map.of("bolt", 0),
                        "turns",
                        IntStream.rangeClosed(1, 5)
                            .mapToObj(
                                i ->
                                    Map.of(
                                        "input",
                                        "Add 1 of bolt.",
                                        "key",
                                        Map.of("state", Map.of("bolt", i))))
                            .toList()))
                + "\n")
        .write(
            "data/d.jsonl",
            "{\"told\": \"Ann has 2 hats. She finds 3 more.\", \"k\": 5}\n"
                + "{\"told\": \"Bo has 4 hats.\", \"k\": 4}\n")
        .write(
            "data/b.txt",
            IntStream.range(0, 5)
                .mapToObj(
                    i ->
                        "%d Ann went to the hut%3$s.\n%d Where is Ann?\thut%3$s\t%1$d\n"
                            .formatted(2 * i + 1, 2 * i + 2, (char) ('a' + i)))
                .collect(Collectors.joining()))
        .write(
            "data/m.jsonl",
            Json.tree(
                    Map.of(
                        "task",
                        "math",
                        "task_id",
                        1,
                        "answer",
                        "#### 5",
                        "shards",
                        IntStream.rangeClosed(1, 5)
                            .mapToObj(i -> Map.of("shard_id", i, "shard", "Box " + i + " has 1."))
                            .toList()))
                + "\n")
        .write(
            "data/i.jsonl",
            Json.tree(
                    Map.of(
                        "task_id",
                        1,
                        "condition",
                        "t7",
                        "label",
                        5,
                        "turns",
                        List.of("A box", "has 1.", "No, 2.", "Take 1.", "No.", "Add 2.", "Add 3.")))
                + "\n");
  }

  private static JsonNode merged(List<Part> parts) {
    ObjectNode arm = Json.object();
    parts.forEach(
        part ->
            merge(
                Json.tree(new org.yaml.snakeyaml.Yaml().<Object>load("{" + part.settings + "}")),
                arm));
    return arm;
  }

  private static void merge(JsonNode from, ObjectNode into) {
    from.forEachEntry(
        (key, value) -> {
          if (value.isObject()) {
            merge(value, into.withObjectProperty(key));
          } else if (value.isArray()) {
            into.set(
                key,
                Json.tree(
                    Stream.concat(into.path(key).valueStream(), value.valueStream())
                        .distinct()
                        .toList()));
          } else {
            into.set(key, value);
          }
        });
  }
}
