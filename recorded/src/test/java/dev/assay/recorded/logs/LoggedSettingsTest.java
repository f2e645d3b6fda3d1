package dev.assay.recorded.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.recorded.Readings;
import dev.assay.recorded.spi.LogFormat;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoggedSettingsTest {
  private static final String INSPECT =
      "{'version':2,'status':'success','eval':{'model':'m',%s},'plan':{%s},'samples':[{'id':1,'epoch':1,'input':'q','scores':{'%s':{'value':%s}}}]}";

  /** What a log states, when the study reads one measure. */
  private static List<String> stated(LogFormat format, String measure, String log)
      throws IOException {
    return Readings.of(
            format, "f", log.replace('\'', '"').getBytes(UTF_8), List.of(measure), List.of())
        .stated;
  }

  private static List<String> inspect(String eval, String plan, String score) throws IOException {
    return stated(new InspectFormat(), "correct", INSPECT.formatted(eval, plan, score, "1"));
  }

  @Test
  void inspectsPlanOverridesItsModelAndAStepOverridesBoth() throws IOException {
    assertThat(
            inspect(
                "'model_generate_config':{'temperature':1,'top_p':0.5,'top_k':3,'seed':1,'max_connections':9},'config':{'epochs':2,'message_limit':30}",
                "'config':{'temperature':0.0,'top_p':0.9,'top_k':null},'steps':[{'solver':'critic','params':{'top_k':7}},{'solver':'generate','params':{'kwargs':{'top_p':0.1}}}]",
                "match"))
        .containsExactly("{message_limit=30, scorer=match, temperature=0, top_k=3, top_p=0.1}");
  }

  @Test
  void aScorerIsKnownByItsNameAndOptionsAndOnlyWhereItIsRead() throws IOException {
    String two =
        "'scorers':[{'name':'p/match','options':{}},{'name':'match','options':{'z':1,'a':null,'b':true}}]";
    assertThat(inspect(two, "", "match")).containsExactly("{scorer=match}");
    assertThat(inspect(two, "", "match1")).containsExactly("{scorer=match {b:true,z:1}}");
    assertThat(
            stated(
                new InspectFormat(), "correct", INSPECT.formatted(two, "", "match1", "{'part':1}")))
        .containsExactly("{scorer=match {b:true,z:1}.part}");
    assertThat(stated(new InspectFormat(), "tokens", INSPECT.formatted(two, "", "match", "1")))
        .containsExactly("{}");
  }

  @Test
  void aGraderIsTheEvaluatedModelUnlessAnotherIsNamedAndItsKeyIsLeftOut() throws IOException {
    String scorers = "'scorers':[{'name':'model_graded_qa','options':{%s}}]";
    assertThat(inspect(scorers.formatted(""), "", "model_graded_qa"))
        .containsExactly("{scorer=model_graded_qa by m}");
    assertThat(
            inspect(
                scorers.formatted(
                    "'model':{'model':'g','base_url':'u','model_args':{'token':'k'}}"),
                "",
                "model_graded_qa"))
        .containsExactly("{scorer=model_graded_qa {model:{model:g}}}");
    assertThat(
            inspect(
                scorers.formatted("")
                    + ",'model_roles':{'grader':{'model':'g','args':{'api_key':'k'}}}",
                "",
                "model_graded_qa"))
        .containsExactly("{model_roles={grader:{model:g}}, scorer=model_graded_qa}");
  }

  @Test
  void lmEvalStatesItsMetricFilterAndRequestInEitherShape() throws IOException {
    assertThat(
            stated(
                new LmEvalFormat(),
                "correct",
                "{'doc_id':0,'arguments':{'gen_args_0':{'arg_0':'q','arg_1':{'until':['x'],'max_gen_toks':9}}},'filter':'strict','metrics':['em'],'em':1}"))
        .containsExactly("{max_tokens=9, scorer=em after strict, stop=[x]}");
    assertThat(
            stated(
                new LmEvalFormat(),
                "correct",
                "{'doc_id':0,'arguments':[['q',{'temperature':0.5}]],'em':1}"))
        .containsExactly("{scorer=em, temperature=0.5}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "``|'other',{'id':'m','config':{'topP':0.5,'temperature':1,'apiKey':'k'}},{'id':'n','config':{'topP':1}}",
        "``|{'id':'file://m.js','config':{'top_p':0.5}}",
        "hot|{'id':'m','config':{'top_k':1}},{'m':{'label':'hot','config':{'generationConfig':{'topP':0.5}}}}"
      })
  void promptfooStatesItsProvidersConfigUnderItsPromptsAndItsGrader(String label, String providers)
      throws IOException {
    String log =
        "{'results':{'version':3,'results':[{'prompt':{'label':'p','config':{'temperature':0}},'provider':{'id':'m','label':'%s'},'vars':{'i':1},'success':true,'testCase':{'options':{'provider':{'id':'g'}}}}]},'config':{'providers':[%s]}}";
    assertThat(stated(new PromptfooFormat(), "correct", log.formatted(label, providers)))
        .containsExactly("{scorer=success {provider:g}, temperature=0, top_p=0.5}");
  }
}
