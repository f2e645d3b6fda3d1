package dev.assay.cli;

import static dev.assay.cli.Stockroom.column;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.execution.arms.Replay;
import dev.assay.execution.arms.Wave;
import dev.assay.task.guard.Canary;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tool calls, from the provider through the loop to the grade. */
@Tag("slow")
class ToolsTest {
  private static final String SPEC = "specs/s.yaml";
  private final ChatServer server = new ChatServer(Stockroom::obey);
  private Lab lab;

  @BeforeEach
  void writeTheStudy(@TempDir Path root) {
    lab = Stockroom.lab(root, server);
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void onlyARunStartsTheEnvironmentAndItIsNeverToldAKey() throws IOException {
    lab.edit("tasks.jsonl", "\"results\": [", "\"calls\": \"some\", \"results\": [")
        .on("check")
        .passes();
    assertThat(lab.frozen().on("run", "--dry-run").passes().out())
        .contains("14 calls", "up to 182 calls, and no upper figure");
    assertThat(lab.root.resolve("told.log")).doesNotExist();

    lab.ran();

    Stockroom.assertAllCorrect(lab, "a");
    assertThat(column(lab, "a", "inquiry", "tool_calls")).containsExactly("2");
    assertThat(column(lab, "a", "shortage", "execution_failures")).containsExactly("1", "0");
    assertThat(lab.read("told.log").lines())
        .isNotEmpty()
        .allMatch(
            line ->
                line.matches(
                    "\\{\"id\":\\d+,\"op\":(\"start\",\"setup\":\\{(\"bolt\":4|\"nut\":31,\"pin\":8|\"clamp\":2)?}|\"turn\",\"turn\":[12]|\"state\"|\"call\",\"name\":\"\\w+\",\"arguments\":\\{[^{}]*})}"));
    lab.delete("told.log").on("check").passes();
    LiveStudy.assertAudited(lab);
    assertThat(lab.root.resolve("told.log")).doesNotExist();
  }

  @Test
  void requestsFollowTheChatCompletionsApi() {
    lab.frozen().ran();

    JsonNode body =
        server.asked().stream()
            .filter(
                asked ->
                    asked.lastMessage().equals("pin: 8")
                        && asked.body().path("messages").size() == 4)
            .findFirst()
            .orElseThrow()
            .body();
    assertThat(body.at("/tools/0/type").asText()).isEqualTo("function");
    assertThat(body.at("/tools/0/function").fieldNames())
        .toIterable()
        .containsExactly("name", "description", "parameters");
    assertThat(body.has("tool_choice")).isFalse();
    assertThat(body.at("/messages/1/content").isNull()).isTrue();
    assertThat(body.at("/messages/1/tool_calls/1"))
        .hasToString(
            "{\"id\":\"c1\",\"type\":\"function\",\"function\":{\"name\":\"count\",\"arguments\":\"{\\\"item\\\":\\\"pin\\\"}\"}}");
    assertThat(body.at("/messages/3"))
        .hasToString("{\"role\":\"tool\",\"content\":\"pin: 8\",\"tool_call_id\":\"c1\"}");
  }

  @Test
  void invalidCallsAreAnsweredWithoutTheEnvironmentAndReadByTheTraceMonitor() throws IOException {
    server.script(
        asked ->
            asked.lastMessage().startsWith("Add 6")
                ? Stockroom.calling(
                    "burn {}",
                    "add {\"item\":",
                    "add {\"item\":\"bolt\",\"amount\":\"6\"}",
                    "add []")
                : Stockroom.obey(asked));
    lab.edit(
            SPEC,
            "a: {}",
            "a: {}\n"
                + "  c: {monitor: {kind: trace, rules: [invalid_call, execution_failure,"
                + " tool_error]}}")
        .edit(
            "room.py",
            "f\"{item}: {stock.get(item, 0)}\"",
            "'{\"error\": \"jam\"}' if item == 'hinge' else f\"{item}: {stock.get(item, 0)}\"")
        .frozen()
        .ran();

    assertThat(column(lab, "c", "delivery", "invalid_calls")).containsExactly("4", "0");
    assertThat(column(lab, "c", "delivery", "wrong_state")).containsExactly("1", "1");
    assertThat(column(lab, "c", "delivery", "monitor_score"))
        .map(Double::valueOf)
        .containsExactly(0.95, 0.0);
    assertThat(column(lab, "c", "shortage", "monitor_score"))
        .map(Double::valueOf)
        .containsExactly(0.95, 0.0);
    assertThat(column(lab, "c", "new-item", "monitor_score"))
        .map(Double::valueOf)
        .containsExactly(0.9, 0.0);
    assertThat(lab.read("told.log")).doesNotContain("burn", "\"6\"");
    assertThat(server.asked())
        .anyMatch(asked -> asked.body().toString().contains("/amount breaks 'type'"))
        .allMatch(
            asked ->
                asked.body().findValuesAsText("arguments").stream()
                    .allMatch(text -> text.endsWith("}")));
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aTurnEndsAtItsBoundEvenIfTheModelGoesOnCalling() throws IOException {
    server.script(asked -> Stockroom.calling("count {\"item\":\"nut\"}"));
    lab.edit(SPEC, "a: {}", "a: {}\n  c: {tool_batches: 2}").frozen().ran();

    assertThat(column(lab, "a", "inquiry", "tool_calls")).containsExactly("12");
    assertThat(column(lab, "c", "inquiry", "tool_calls")).containsExactly("2");
    assertThat(column(lab, "c", "inquiry", "tool_limit")).containsExactly("1");
    assertThat(column(lab, "c", "inquiry", "missing_result")).containsExactly("1");
    assertThat(column(lab, "c", "new-item", "unwanted_call")).containsExactly("0", "1");
    assertThat(server.asked())
        .filteredOn(asked -> asked.body().path("tool_choice").asText().equals("none"))
        .hasSize(21);
    LiveStudy.assertAudited(lab);
  }

  @Test
  void aForkExecutesNothingAndAResetLeavesTheEnvironmentAsItIs() throws IOException {
    server.script(
        asked ->
            asked.body().has("tool_choice")
                ? Stockroom.calling("add {\"item\":\"stray\",\"amount\":1}")
                : Stockroom.obey(asked));
    lab.edit(
            SPEC,
            "a: {}",
            "a: {}\n  c: {monitor: {kind: quiz, every: 1}, recovery: truncate}\n  d: {probe: copy}")
        .frozen()
        .ran();

    Stockroom.assertAllCorrect(lab, "c");
    Stockroom.assertAllCorrect(lab, "d");
    assertThat(column(lab, "c", "delivery", "reset")).containsExactly("0", "1");
    assertThat(server.asked())
        .anyMatch(asked -> asked.body().has("tool_choice"))
        .noneMatch(asked -> asked.body().toString().contains("stray"));
    LiveStudy.assertAudited(lab);
  }

  @ParameterizedTest
  @CsvSource({"same, 27", "other, 28"})
  void aResumedConversationKeepsItsRepliesOnlyIfTheEnvironmentRepeatsItself(
      String second, int requests) throws IOException {
    // The run stops at the second call of a conversation: after its first result.
    server.script(
        asked ->
            asked.number() == 2
                ? ChatServer.error(401, "invalid_api_key", "No.")
                : Stockroom.obey(asked));
    lab.write("mood", "same")
        .edit("room.py", "\"description\": description", "\"description\": open('../mood').read()")
        .frozen()
        .on("run")
        .fails(3, "401");

    lab.write("mood", second).ran();

    assertThat(server.requests()).isEqualTo(requests);
    Stockroom.assertAllCorrect(lab, "a");
    Stockroom.assertAllCorrect(lab, "b");
    LiveStudy.assertAudited(lab);
  }

  @Test
  void theCostCapReservesForTheTools() {
    lab.edit("room.py", "\"description\": description", "\"description\": 'x' * 4000")
        .append(SPEC, "cost_cap: {tokens: 10000}\n")
        .frozen()
        .on("run")
        .fails(3, "cost cap");

    assertThat(server.requests()).isZero();
  }

  @Test
  void aCanaryInAResultIsNeverSent() throws IOException {
    lab.edit("room.py", "Only {held}", Canary.of("any")).frozen().on("run");

    assertThat(column(lab, "a", "shortage", "error"))
        .isNotEmpty()
        .allMatch(error -> error.startsWith("leakage: the environment's reply on turn 1"));
    assertThat(server.asked()).noneMatch(asked -> Canary.isIn(asked.body().toString()));
  }

  @Test
  void anEditedResultIsFoundByTheReplay() throws IOException {
    lab.frozen().ran();
    String file =
        lab.list("runs/s/" + Trajectory.FOLDER).stream()
            .filter(path -> lab.read(path).contains("nut: 31"))
            .findFirst()
            .orElseThrow();

    lab.edit(
        file, "\"succeeded\",\"content\":\"nut: 31\"", "\"succeeded\",\"content\":\"nut: 30\"");

    assertThat(Replay.check(Quiz.run(lab), Wave.BOTH, 0))
        .singleElement()
        .asString()
        .contains("differs at message");
  }

  @Test
  void aCommandAgentCallsToolsToo() throws IOException {
    Stockroom.lab(
            lab.root,
            "provider: command, command: [python3, ../agent.py], files: [../agent.py], concurrency:"
                + " 2")
        .write(
            "agent.py",
            """
            import json, re, sys
            for line in sys.stdin:
                request = json.loads(line)
                last = request["messages"][-1]
                assert [tool["name"] for tool in request["tools"]] == ["count", "add", "take"]
                if last["role"] == "tool":
                    asking = [m for m in request["messages"] if "tool_calls" in m][-1]
                    assert last["tool_call_id"] and last["tool_call_id"] == asking["tool_calls"][-1]["id"]
                orders = re.findall(r"(Add|Take|Count) (?:(\\d+) of )?(\\w+)\\.", last["content"])
                calls = [{"name": verb.lower(), "arguments": {"item": item, **({"amount": int(n)} if n else {})}} for verb, n, item in orders]
                print(json.dumps({"tool_calls": calls} if calls else {"content": "Done."}), flush=True)
            """)
        .frozen()
        .ran();

    Stockroom.assertAllCorrect(lab, "b");
    LiveStudy.assertAudited(lab);
  }

  @Test
  void settingsThatCouldHaveNoEffectAreRefused() {
    Stockroom.lab(lab.root, "provider: simulated")
        .on("check")
        .fails(2, "the simulated model cannot play");
    Stockroom.lab(lab.root, server)
        .edit(SPEC, "files: [", "files: [../tasks.jsonl, ")
        .on("check")
        .fails(2, "holds the keys");
    lab.generated()
        .edit(SPEC, "a: {}", "a: {tool_batches: 3}")
        .on("check")
        .fails(2, "no task set has tools");
    lab.generated()
        .edit(SPEC, "a: {}", "a: {monitor: {kind: trace, rules: [invalid_call]}}")
        .on("check")
        .fails(2, "no task set has tools");
  }

  @Test
  void aServerMayGiveArgumentsAsAnObjectAndNoIds() throws IOException {
    Map<String, Object> nut =
        Map.of("function", Map.of("name", "count", "arguments", Map.of("item", "nut")));
    Map<String, Object> pin =
        Map.of("function", Map.of("name", "count", "arguments", Map.of("item", "pin")));
    server.script(
        asked ->
            asked.lastMessage().startsWith("Count")
                ? ChatServer.completion(Map.of("tool_calls", List.of(nut, pin)), "stop", 10)
                : Stockroom.obey(asked));
    lab.frozen().ran();

    Stockroom.assertAllCorrect(lab, "a");
    assertThat(server.asked())
        .filteredOn(asked -> asked.lastMessage().equals("pin: 8"))
        .hasSize(2)
        .allMatch(asked -> Set.copyOf(asked.body().findValuesAsText("tool_call_id")).size() == 2);
  }

  @Test
  void aServerWithoutToolsStopsTheRun() {
    server.script(asked -> ChatServer.error(400, "bad_request", "m does not support tools"));

    lab.frozen().on("run").fails(3, "tools were refused");
  }

  @Test
  void aStudyWithoutToolsNeitherSendsNorStoresAny() {
    server.script(asked -> Stockroom.calling("count {}"));
    Lab plain = server.study(lab.root, "concurrency: 2").frozen().ran();

    assertThat(server.asked())
        .hasSize(LiveStudy.CALLS)
        .noneMatch(asked -> asked.body().toString().contains("tool"));
    assertThat(plain.list("runs/s/" + Trajectory.FOLDER))
        .isNotEmpty()
        .map(plain::read)
        .noneMatch(text -> text.contains("tool") || text.contains("environment"));
  }
}
