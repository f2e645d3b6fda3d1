package dev.assay.provider.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.provider.spi.Message;
import dev.assay.provider.spi.Message.Role;
import dev.assay.task.Embedding;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireFormatsTest {
  private static byte[] bytes(String json) {
    return json.replace('\'', '"').getBytes(UTF_8);
  }

  private static String sent(Api api, Message... messages) {
    Options options = Calls.settings("http://localhost", Map.of()).as(Options.class);
    return UTF_8
        .decode(api.encoder(options).of(History.sendable(List.of(messages)), null))
        .toString()
        .replace('"', '\'');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          MESSAGES | {'content':[],'stop_reason':'model_context_window_exceeded'} | TRUNCATED
          MESSAGES | {'content':[],'stop_reason':'refusal'} | FILTERED
          MESSAGES | {'content':[],'stop_reason':'pause_turn'} | UNKNOWN
          MESSAGES | {'content':[],'stop_reason':'stop_sequence'} | FINISHED
          RESPONSES | {'output':[],'status':'incomplete','incomplete_details':{'reason':'max_output_tokens'}} | TRUNCATED
          RESPONSES | {'output':[],'status':'incomplete','incomplete_details':{'reason':'content_filter'}} | FILTERED
          RESPONSES | {'output':[],'status':'incomplete'} | UNKNOWN
          RESPONSES | {'output':[],'status':'queued'} | UNKNOWN
          CHAT | {'choices':[{'finish_reason':'function_call_filter: MALFORMED_FUNCTION_CALL'}]} | MALFORMED_CALL
          CHAT | {'choices':[{'finish_reason':'error','native_finish_reason':'MALFORMED_FUNCTION_CALL'}]} | MALFORMED_CALL
          """)
  void eachEndingHasItsMeaning(Api api, String body, Ending ending) {
    assertThat(Ending.of(api.decode(bytes(body)).orElseThrow().ending())).isEqualTo(ending);
  }

  @Test
  void theMessagesApiIsSentNoEmptyMessageAndNoLateSystemPrompt() {
    assertThat(
            sent(
                Api.MESSAGES,
                new Message(Role.SYSTEM, "s"),
                new Message(Role.USER, "a"),
                new Message(Role.ASSISTANT, " "),
                new Message(Role.SYSTEM, "b")))
        .isEqualTo(
            "{'model':'m','messages':[{'role':'user','content':[{'type':'text','text':'a'},{'type':'text','text':'b'}]}],'system':[{'type':'text','text':'s'}]}");
  }

  @Test
  void commentaryIsNotGradedAndReasoningThatCannotGoBackTakesTheIdsWithIt() {
    Completion read =
        Api.RESPONSES
            .decode(
                bytes(
                    """
                    {'status':'completed','output':[{'type':'reasoning','id':'rs','summary':[]},
                     {'type':'message','id':'m1','phase':'commentary','content':[{'text':'Maybe 3.'}]},
                     {'type':'message','id':'m2','phase':'final_answer','content':[{'text':'4'}]}]}
                    """))
            .orElseThrow();
    Message reply = new Message(Role.ASSISTANT, read.content(), null, null, read.echo());

    assertThat(read.content()).isEqualTo("4");
    assertThat(sent(Api.RESPONSES, reply))
        .contains("'phase':'commentary'")
        .doesNotContain("'id'", "summary");
    assertThat(sent(Api.CHAT, reply)).endsWith("[{'role':'assistant','content':'4'}]}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'embedding':[1,0]}]",
        "[{'embedding':[1,0]},{'embedding':[1]}]",
        "[{'embedding':[1,0]},{'embedding':[0,0]}]",
        "[{'embedding':[1,0]},{'embedding':'AAAA'}]",
        "[{'embedding':[1,0]},{'index':0,'embedding':[0,1]}]",
        "[{'embedding':[1,0]},{'index':2,'embedding':[0,1]}]"
      })
  void anythingButOneVectorForEachTextIsRefused(String data) {
    assertThat(
            EmbeddingsFormat.read(Api.tree(bytes("{'data':" + data + "}")).orElseThrow(), 2, null))
        .isEmpty();
  }

  @Property(seed = "5", tries = 300)
  void aReplyWithAnyValueInAnyPlaceIsReadOrRefusedAndCanBeSentBack(
      @ForAll Api api, @ForAll Random random) {
    String sound =
        switch (api) {
          case CHAT ->
              "{'choices':[{'message':{'content':'a','x':'b','tool_calls':[{'id':'c','y':'d','function':{'name':'n','arguments':'e'}}]}}],'usage':{'prompt_tokens':'f'}}";
          case MESSAGES ->
              "{'content':[{'type':'thinking','thinking':'a'},'b',{'type':'tool_use','id':'c','name':'n','input':'d'}],'usage':'e'}";
          case EMBEDDINGS -> "{'data':[{'index':'a','embedding':['b',1]}],'usage':'d'}";
          case RESPONSES ->
              "{'output':[{'type':'reasoning','summary':'a','content':'f'},'b',{'type':'function_call','call_id':'c','name':'n','arguments':'d'}],'usage':'e'}";
        };
    List<String> values =
        List.of(
            "null", "7", "-1", "1e400", "true", "[]", "[[3]]", "{}", "{'type':null}", "''", "'z'");
    String body =
        Pattern.compile("'[a-f]'")
            .matcher(sound)
            .replaceAll(place -> values.get(random.nextInt(values.size())));

    Api.tree(bytes(body))
        .flatMap(tree -> EmbeddingsFormat.read(tree, 1, null))
        .map(reply -> Embedding.parse(reply.content()))
        .ifPresent(vector -> assertThat(vector.cosine(vector)).isBetween(0.999, 1.001));
    api.decode(bytes(body))
        .ifPresent(
            read ->
                assertThat(
                        sent(
                            api,
                            new Message(
                                Role.ASSISTANT, read.content(), read.calls(), null, read.echo())))
                    .contains("'name':'n'"));
  }
}
