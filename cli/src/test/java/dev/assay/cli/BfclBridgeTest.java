package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.run.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The BFCL bridge, against a stand-in for the package. */
class BfclBridgeTest {
  private static final Path ROOT = Path.of(System.getProperty("assay.root"));
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ANSWERS = "bfcl_eval/data/possible_answer";
  private static final String STATE = "'op': 'state'";

  private Lab lab;

  /** Python finds the stand-in because it lies beside the bridge. */
  @BeforeEach
  void installTheStandIn(@TempDir Path root) throws IOException {
    lab =
        new Lab(root).write("bridge.py", Files.readString(ROOT.resolve("bridges/bfcl/bridge.py")));
    Path standIn = ROOT.resolve("cli/src/test/resources/bfcl");
    for (String file : new LocalStore(standIn).list("bfcl_eval")) {
      lab.write(file, Files.readString(standIn.resolve(file)));
    }
    String fill = "[{'role': 'user', 'content': 'Fill b.'}]";
    String open = "[{'role': 'user', 'content': 'Open a.'}]";
    String put = "['put(box=\\'b\\', value=[1.0, 2.5])']";
    String look = "['look(\\'a\\')']";
    set("base", fill + ", " + open + ", " + open, put + ", " + look + ", []", "{}");
    set("long_context", fill, put, "{}");
    set("miss_func", fill + ", " + open + ", []", put + ", [], " + look, "{'2': ['look']}");
  }

  private static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }

  private void set(String name, String turns, String calls, String withheld) {
    String file = "/BFCL_v4_multi_turn_" + name + ".json";
    String entry =
        "{'id': 't', 'question': [%s], 'missed_function': %s, 'involved_classes': ['Shelf'],"
                .formatted(turns, withheld)
            + " 'initial_config': {'Shelf': {'boxes': {'a': 7}}}}";
    lab.write("bfcl_eval/data" + file, json(entry))
        .write(ANSWERS + file, json("{'id': 't', 'ground_truth': [" + calls + "]}"));
  }

  private Lab.Result bridge(String input, String... args) throws Exception {
    lab.write("in", input);
    int exit =
        new ProcessBuilder(
                Stream.concat(Stream.of("python3", "bridge.py"), Stream.of(args)).toList())
            .directory(lab.root.toFile())
            .redirectInput(lab.root.resolve("in").toFile())
            .redirectOutput(lab.root.resolve("out").toFile())
            .redirectError(lab.root.resolve("err").toFile())
            .start()
            .waitFor();
    return new Lab.Result(exit, lab.read("out"), lab.read("err"));
  }

  private JsonNode task(String set) throws Exception {
    return JSON.readTree(bridge("", "tasks", set).passes().out());
  }

  /** Starts the task and opens its first turn. */
  private static String start(JsonNode task) {
    return "'op': 'start', 'setup': " + task.get("setup") + "\n'op': 'turn', 'turn': 1";
  }

  private static String call(String name, String arguments) {
    return "'op': 'call', 'name': '%s', 'arguments': {%s}".formatted(name, arguments);
  }

  private static String lines(String... requests) {
    return json(String.join("\n", requests))
        .lines()
        .map(request -> "{\"id\": 5, " + request + "}\n")
        .collect(Collectors.joining());
  }

  /** The replies that have this field, reduced to it. */
  private List<JsonNode> serve(String field, String... requests) throws Exception {
    JsonNode replies =
        JSON.readTree(
            bridge(lines(requests), "serve")
                .passes()
                .out()
                .lines()
                .collect(Collectors.joining(",", "[", "]")));
    assertThat(replies).allMatch(reply -> reply.get("id").asInt() == 5);
    return replies.findValues(field);
  }

  @Test
  void inAStudyTheReferenceCallsPassAndDroppingOneFails() throws Exception {
    lab.write("data/t.jsonl", bridge("", "tasks", "miss_func").passes().out())
        .write(
            "agent.py",
            """
            import json, sys
            CALLS = {
                "Fill b.": [{"name": "put", "arguments": {"box": "b", "value": [1, 2.5]}}],
                "Here is another tool.": [{"name": "look", "arguments": {"box": "a"}}],
            }
            for line in sys.stdin:
                messages = json.loads(line)["messages"]
                said = messages[-1]["content"]
                calls = [] if messages[0]["content"] == "Skip " + said else CALLS.get(said, [])
                print(json.dumps({"content": "Done.", "tool_calls": calls}), flush=True)
            """)
        .registers(Lab.prereg("system"))
        .spec(
            """
            format: 1
            study: s
            prereg: ../prereg/s.yaml
            tasks:
              - {family: environment, file: ../data/t.jsonl, command: [python3, ../bridge.py, serve], files: [../bridge.py]}
            models:
              m: {provider: command, command: [python3, ../agent.py], files: [../agent.py]}
            arms:
              a: {system: Skip Fill b.}
              b: {}
            """)
        .frozen()
        .ran();
    List<List<String>> turns =
        lab.read("runs/s/3-scores/turns.csv").lines().map(row -> List.of(row.split(","))).toList();
    int arm = turns.get(0).indexOf("arm");
    int correct = turns.get(0).indexOf("correct");
    assertThat(turns.stream().skip(1).map(row -> row.get(arm) + row.get(correct)))
        .containsExactly("a0", "a1", "a0", "b1", "b1", "b1");
  }

  @Test
  void theKeysHoldTheReferenceResultsAndOnlyAMissSetGradesWaiting() throws Exception {
    JsonNode base = task("base");
    assertThat(base.at("/turns/0/key/results/0").asText()).isEqualTo("None");
    assertThat(base.at("/turns/1/key/results/0").asText()).isEqualTo("{\"holds\": 7}");
    assertThat(base.at("/turns/1/key/calls").asText()).isEqualTo("some");
    assertThat(base.at("/turns/2").has("key")).isFalse();

    JsonNode missing = task("miss_func");
    assertThat(missing.at("/turns/1/key")).hasToString(json("{'calls':'none'}"));
    assertThat(missing.at("/turns/2/input").asText()).isEqualTo("Here is another tool.");
    assertThat(bridge("", "tasks", "miss_func", "--no-irrelevance").passes().out())
        .doesNotContain("none");
    assertThat(task("long_context").at("/turns/0/key/state/Shelf/boxes").asText())
        .startsWith("sha256:");
  }

  @Test
  void statesAreEqualWhenPythonFindsThemEqualAndServingNeedsNoAnswers() throws Exception {
    JsonNode task = task("base");
    lab.delete(ANSWERS);
    List<String> requests = new ArrayList<>(List.of(start(task), call("look", "'box': 'a'")));
    for (String value :
        List.of("[1, 2.5]", "[true, 2.5]", "[2.5, 1]", "['1', 2.5]", "[1.0, 2.5]")) {
      requests.addAll(List.of(call("put", "'box': 'b', 'value': " + value), STATE));
    }
    requests.addAll(List.of(call("nest", ""), STATE));
    assertThat(serve("state", requests.toArray(String[]::new)))
        .map(task.at("/turns/0/key/state")::equals)
        .containsExactly(true, true, false, false, true, false);
  }

  @Test
  void aWithheldToolIsOfferedFromItsTurnWithAJsonSchema() throws Exception {
    List<JsonNode> offers =
        serve(
            "tools",
            start(task("miss_func")),
            "'op': 'turn', 'turn': 2",
            "'op': 'turn', 'turn': 3");
    assertThat(offers)
        .map(tools -> tools.findValuesAsText("name").contains("look"))
        .containsExactly(false, false, true);
    assertThat(offers.get(0).at("/0/parameters").findValuesAsText("type"))
        .containsExactly("object", "string", "array", "number");
  }

  @Test
  void anyTypeKeepsTheDeclaredTypeAsOneChoice() throws Exception {
    assertThat(bridge(lines(start(task("base"))), "serve", "--any-type").passes().out())
        .contains(json("'box': {'anyOf': [{'type': 'string'}, {}]}"));
  }

  @Test
  void eachCallGetsItsStatus() throws Exception {
    assertThat(
            serve(
                "status",
                start(task("base")),
                call("look", "'box': 'a'"),
                call("look", "'box': 'z'"),
                call("look", "'colour': 'red'"),
                call("__init__", "")))
        .map(JsonNode::asText)
        .containsExactly("succeeded", "succeeded", "execution_failure", "invalid_call");
  }

  @Test
  void argumentsStayDataAndAStartForgetsEverything() throws Exception {
    String start = start(task("base"));
    assertThat(
            serve(
                "content",
                start,
                call("put", "'box': 'a', 'value': 'serial()'"),
                call("look", "'box': 'a'"),
                call("serial", ""),
                start,
                call("look", "'box': 'a'"),
                call("serial", "")))
        .map(JsonNode::asText)
        .containsExactly("None", json("{'holds': 'serial()'}"), "1", json("{'holds': 7}"), "1");
  }

  @Test
  void anotherVersionOfThePackageOrNoneIsRefused() throws Exception {
    String start = lines(start(task("base")));
    bridge(lines(STATE), "serve").fails(1, "request 1: expected start");
    bridge("", "tasks", "miss_param").fails(1, "cannot read", "miss_param");
    lab.append("bfcl_eval/eval_checker/multi_turn_eval/func_source_code/shelf.py", "# newer\n");
    bridge(start, "serve").fails(1, "another version of bfcl-eval");
    lab.write("bfcl_eval/__init__.py", "import a_missing_module\n");
    bridge(start, "serve").fails(1, "Install bfcl-eval");
  }
}
