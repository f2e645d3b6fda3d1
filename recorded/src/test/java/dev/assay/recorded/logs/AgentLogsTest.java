package dev.assay.recorded.logs;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.problem.Refusal;
import dev.assay.recorded.Readings;
import dev.assay.recorded.spi.LogFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentLogsTest {
  private static final List<String> TEXTS = List.of("reply_text", "tool_names");
  private static final String HARBOR =
      "{'task_name':'t','task_id':{'path':'p'},'trial_name':'t__x','task_checksum':'c','agent_info':{'model_info':{'name':'m'}},'agent_result':{'n_input_tokens':7,'n_output_tokens':2},%s}";
  private static final String TAU2 =
      """
      {'info':{'max_steps':9,'user_info':{'llm':'u'},'agent_info':{'llm':'m','llm_args':{'temperature':0}},'environment_info':{'domain_name':'air'}},
       'simulations':[
        {'task_id':'0','trial':0,'termination_reason':'user_stop','reward_info':{'reward':0.9999999},'messages':[
          {'role':'assistant','content':'Hi','usage':null},{'role':'user','content':'u','usage':{'prompt_tokens':99,'completion_tokens':9}},
          {'role':'assistant','content':'ok','tool_calls':[{'name':'book'}],'usage':{'prompt_tokens':5,'completion_tokens':1}}]},
        {'task_id':'0','trial':1,'termination_reason':'max_steps','reward_info':{'reward':0.5}},
        {'task_id':'1','trial':0,'termination_reason':'infrastructure_error','reward_info':{'reward':0}}]}
      """;
  private static final String ATIF =
      """
      {'schema_version':'ATIF-v1.6','agent':{'model_name':'m'},'steps':[{'source':'user','message':'u'},
       {'source':'agent','is_copied_context':true,'message':'old','metrics':{'prompt_tokens':99}},
       {'source':'agent','message':[{'type':'text','text':'go'}],'tool_calls':[{'function_name':'ls'}],'metrics':{'prompt_tokens':5,'completion_tokens':1}}]}
      """;
  private static final String SWE_AGENT =
      """
      {'history':[{'role':'assistant','content':'demo'}],'trajectory':[{'response':'r','action':'edit 1:2'}],
       'info':{'exit_status':'submitted (exit_cost)','model_stats':{'tokens_sent':5,'tokens_received':1}},
       'replay_config':'{\\'agent\\':{\\'model\\':{\\'name\\':\\'m\\'}}}'}
      """;
  private static final String SWE_BENCH =
      "{'resolved_instances':1,'resolved_ids':['a-1'],'unresolved_ids':['a-2'],'empty_patch_ids':['b-3'],'error_ids':[]}";

  private static byte[] bytes(String log) {
    return log.replace('\'', '"').getBytes(UTF_8);
  }

  /** Each row as its task, model, trial, error, correctness, tokens and texts. */
  private static List<String> rows(LogFormat format, String name, byte[] log, List<String> texts)
      throws IOException {
    return Readings.of(format, name, log, List.of("correct", "tokens"), texts).rows.stream()
        .map(
            row ->
                String.join(
                    "|",
                    row.task().id(),
                    row.model(),
                    row.trial(),
                    String.valueOf(row.error()),
                    Arrays.toString(row.measures()),
                    String.join(",", new TreeMap<>(row.texts()).values())))
        .toList();
  }

  private static List<String> rows(LogFormat format, String name, String log) throws IOException {
    return rows(format, name, bytes(log), TEXTS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "'verifier_result':{'rewards':{'reward':1}},'exception_info':{'exception_type':'AgentTimeoutError'};null|[1.0",
        "'verifier_result':{'rewards':{'accuracy':0.5}};null|[0.5",
        "'verifier_result':null,'exception_info':{'exception_type':'AgentTimeoutError'};null|[0.0",
        "'verifier_result':null,'exception_info':{'exception_type':'VerifierTimeoutError'};VerifierTimeoutError|[NaN",
        "'verifier_result':{'rewards':{'reward':1}},'step_results':[{'exception_info':{'exception_type':'Broke'}}];Broke|[NaN",
        "'is_resolved':true,'failure_mode':'unset';null|[1.0",
        "'is_resolved':null,'failure_mode':'agent_timeout';null|[0.0",
        "'is_resolved':null,'failure_mode':'test_timeout';test_timeout|[NaN"
      })
  void anAgentsOwnFailureIsWrongAndTheHarnesssIsMissing(String ending, String expected)
      throws IOException {
    assertThat(rows(new HarborFormat(), "f", HARBOR.formatted(ending)))
        .containsExactly("t|m|t__x|" + expected + ", 9.0]|");
  }

  @Test
  void aJobsSummaryIsPassedOverOnlyByADeepGlob() throws IOException {
    assertThat(rows(new HarborFormat(), "**/result.json", "{'n_total_trials':2}")).isEmpty();
    assertThatThrownBy(() -> rows(new HarborFormat(), "result.json", "{'n_total_trials':2}"))
        .hasMessageContaining("JOB/*/result.json");
  }

  @Test
  void tau2CountsOnlyTheAgentAndMatchesOnTheUser() throws IOException {
    assertThat(rows(new Tau2Format(), "f", TAU2))
        .containsExactly(
            "0|m|0|null|[1.0, 6.0]|ok,book",
            "0|m|1|null|[0.0, NaN]|",
            "1|m|0|infrastructure_error|[NaN, NaN]|");
    Readings read = Readings.of(new Tau2Format(), "f", bytes(TAU2), List.of(), List.of());
    assertThat(read.stated)
        .containsExactly("{message_limit=9, model_roles=user u {}, temperature=0}");
    assertThat(read.rows).allMatch(row -> row.task().family().equals("air"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "'0.9999999';null|[1.0",
        "NaN;it was not graded|[NaN",
        "Infinity;it was not graded|[NaN"
      })
  void aRewardThatIsNoNumberIsMissingAndNoZero(String reward, String expected) throws IOException {
    assertThat(rows(new Tau2Format(), "f", TAU2.replace("0.9999999", reward)).get(0))
        .startsWith("0|m|0|" + expected);
  }

  @Test
  void atifSkipsCopiedStepsAndIsMissingWhenItGoesOnElsewhere() throws IOException {
    assertThat(rows(new AtifFormat(), "job/t__x/agent/trajectory.json", ATIF))
        .containsExactly("t|m|t__x|null|[NaN, 6.0]|go,ls");
    String continued = ATIF.replace("'agent':", "'continued_trajectory_ref':'2.json','agent':");
    assertThat(rows(new AtifFormat(), "t.json", continued))
        .containsExactly("t|m||it goes on in 2.json|[NaN, 6.0]|");
  }

  @Test
  void bothSweAgentsGiveOnlyTheirOwnSteps() throws IOException {
    assertThat(rows(new SweAgentFormat(), "d/a-1.traj", SWE_AGENT))
        .containsExactly("a-1|m||null|[NaN, 6.0]|r,edit");
    assertThat(
            rows(
                new SweAgentFormat(),
                "a-1.traj",
                SWE_AGENT.replace("submitted (exit_cost)", "exit_api")))
        .containsExactly("a-1|m||exit_api|[NaN, 6.0]|");
    assertThat(
            rows(
                new SweAgentFormat(),
                "a-1.traj.json",
                "[{'role':'assistant','content':'r','extra':{'response':{'usage':{'prompt_tokens':5,'completion_tokens':1}}}},{'role':'exit'}]"))
        .containsExactly("a-1|||null|[NaN, 6.0]|r,");
  }

  @Test
  void sweBenchCountsEmptyPatchesAndAsksAboutErrors() throws IOException {
    assertThat(rows(new SweBenchFormat(), "f", SWE_BENCH))
        .containsExactlyInAnyOrder(
            "a-1|||null|[1.0, NaN]|", "a-2|||null|[0.0, NaN]|", "b-3|||null|[0.0, NaN]|");
    assertThat(rows(new SweBenchFormat(), "f", "{'a-1':{'resolved':true}}"))
        .containsExactly("a-1|||null|[1.0, NaN]|");
    assertThat(rows(new SweBenchFormat(), "a-1/report.json", "{'resolved':false}"))
        .containsExactly("a-1|||null|[0.0, NaN]|");
    assertThatThrownBy(() -> rows(new SweBenchFormat(), "f", SWE_BENCH.replace("[]", "[\n'c-4']")))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.problems().get(0).line()).isEqualTo(2))
        .hasMessageContaining("errors: wrong");
    assertThatThrownBy(() -> rows(new SweBenchFormat(), "f", SWE_BENCH.replace("'a-1'", "")))
        .hasMessageContaining("resolved_instances");
  }

  private static String span(int id, int parent, String... pairs) {
    List<String> attributes = new ArrayList<>();
    for (String pair : pairs) {
      attributes.add(
          "{'key':'%s','value':{'stringValue':'%s'}}".formatted((Object[]) pair.split("=")));
    }
    return "{'traceId':'t','spanId':'%d','parentSpanId':'%d','startTimeUnixNano':'%1$d','attributes':%s}"
        .formatted(id, parent, attributes);
  }

  @Test
  void aCallIsCountedOnceWhateverTheOrderOfItsSpans() throws IOException {
    String[] call = {
      "gen_ai.request.model=m",
      "gen_ai.usage.input_tokens=5",
      "gen_ai.usage.output_tokens=1",
      "gen_ai.completion.0.content=go"
    };
    List<String> spans =
        new ArrayList<>(
            List.of(
                span(1, 0, "gen_ai.operation.name=invoke_agent", "correct=1"),
                span(2, 1, call),
                span(3, 2, call),
                span(3, 2, call),
                span(4, 2, "gen_ai.operation.name=execute_tool", "gen_ai.tool.name=ls"),
                span(5, 1, call)));
    Random random = new Random(1);
    for (int i = 0; i < 20; i++) {
      Collections.shuffle(spans, random);
      assertThat(
              rows(
                  new OtelFormat(),
                  "f",
                  "{'resourceSpans':[{'scopeSpans':[{'spans':" + spans + "}]}]}"))
          .containsExactly("t|m||null|[NaN, NaN]|go,ls", "t|m||null|[1.0, 12.0]|go,");
    }
  }

  @Test
  void aLogReadsAlikeHoweverItIsSavedAndIsRefusedWhereverItIsCut() throws IOException {
    Random random = new Random(2);
    Map<LogFormat, String> logs =
        Map.of(
            new HarborFormat(), HARBOR.formatted("'is_resolved':true"),
            new Tau2Format(), TAU2,
            new AtifFormat(), ATIF,
            new SweAgentFormat(), SWE_AGENT,
            new SweBenchFormat(), SWE_BENCH);
    for (Map.Entry<LogFormat, String> each : logs.entrySet()) {
      String log = each.getValue().strip().replace('\'', '"');
      List<String> clean = rows(each.getKey(), "f", log);
      assertThat(rows(each.getKey(), "f", "\ufeff" + log.replace("\n", "\r\n"))).isEqualTo(clean);
      assertThat(rows(each.getKey(), "f", log.getBytes(UTF_16), TEXTS)).isEqualTo(clean);
      for (int i = 0; i < 50; i++) {
        String cut = log.substring(0, random.nextInt(log.length()));
        assertThatThrownBy(() -> rows(each.getKey(), "f", cut)).isInstanceOf(Refusal.class);
      }
    }
  }

  private static List<String> shown(LogFormat format, String log, String field) throws IOException {
    return Readings.of(format, "f", bytes(log), List.of(), List.of())
        .shown
        .get(0)
        .path("messages")
        .findValuesAsText(field);
  }

  @Test
  void theViewerIsGivenEveryMessageOfAConversation() throws IOException {
    assertThat(shown(new Tau2Format(), TAU2, "content")).containsExactly("Hi", "u", "ok");
    assertThat(shown(new AtifFormat(), ATIF, "source")).containsExactly("user", "agent", "agent");
    assertThat(
            shown(
                new SweAgentFormat(),
                SWE_AGENT.replace("'action'", "'observation':'o','action'"),
                "content"))
        .containsExactly("r", "o");
  }
}
