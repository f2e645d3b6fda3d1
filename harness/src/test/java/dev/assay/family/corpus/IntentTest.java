package dev.assay.family.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.family.intent.IntentFamily;
import dev.assay.family.spi.Example;
import dev.assay.family.spi.TaskSource;
import dev.assay.reducer.Reducers;
import dev.assay.reducer.spi.Passage;
import dev.assay.reducer.spi.Reducer;
import dev.assay.reducer.spi.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntentTest {
  private static final String FILE =
      """
      {"about": {"tasks": [1]}, "tasks": [
      {"task_id": 4, "condition": "t1", "turns": ["All of it."], "label": 12},
      {"task_id": 4, "condition": "t7", "turns": ["a", "b", "c", "d", "e", "f", "g"], "label": "12"}
      ], "more": [{}]}
      """;

  private static TaskSource source(String condition) {
    return Corpora.source(new IntentFamily(), Map.of("file", "s.json", "condition", condition));
  }

  @Test
  void onlyTheLastTurnHasAKey() throws IOException {
    assertThat(Corpora.tasks(source("t7"), FILE, 0, false))
        .flatMap(Example::turns)
        .map(turn -> String.valueOf(turn.key()))
        .containsExactly("null", "null", "null", "null", "null", "null", "12");
    assertThat(Corpora.tasks(source("t1"), FILE, 0, false))
        .flatMap(Example::turns)
        .containsExactly(new Example.Turn("All of it.", "12"));
  }

  @Test
  void bothTellingsOfAProblemAreOneCluster() throws IOException {
    assertThat(Corpora.tasks(source("both"), FILE, 0, false))
        .map(task -> task.cluster() + " " + task.labels().get("condition"))
        .containsExactly("4 t1", "4 t7");
  }

  @Property(seed = "1", tries = 100)
  void theStateIsReadBackAsTheMessagesSoFar(
      @ForAll @net.jqwik.api.constraints.Size(min = 1, max = 7) List<String> messages) {
    assertThat(readBack(Reducers.of("evolving-intent"), messages)).isEqualTo(messages);
  }

  private static <S> List<Object> readBack(Reducer<S> reducer, List<String> messages) {
    Store<S> store = reducer.newStore();
    messages.forEach(message -> Corpora.fold(reducer, store, message));
    return reducer.statements("You resume.\n\n" + store.state()).stream()
        .<Object>map(Passage::statement)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\\boxed{12}\\nANSWER: 13|right", "**Final answer:** $12\\n#### 13|right",
            "The answer is 12%. It took 3 steps.|right", "#### 12\\nStep 3|right",
        "#### 1. Add\\nWe get **24/2**.|right", "```\\nANSWER: 12\\n```|right",
            "ANSWER: 12.0000001|wrong_answer", "\\boxed{12, 13}|wrong_answer",
        "ANSWER: 13 or 12|wrong_answer", "12, then 13|wrong_answer", "I cannot tell.|missing_answer"
      })
  void theAnswerIsTheFirstFormThatTheReplyHas(String reply, String kind) {
    assertThat(source("t7").grade("12", reply.replace("\\n", "\n")).errors())
        .isEqualTo(Corpora.errors(kind));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t7|t3|3|Write t1 or t7",
        "\"a\",|''|3|has 6 items",
        "\"c\"|{}|3|item 3",
        "\"12\"|\"x\"|3|not a number",
        "4, \"condition\": \"t7|5, \"condition\": \"t7|2|no record for 't7'",
        "}, \"tasks|}, \"rows|1|no list called 'tasks'",
        "more|tasks|4|twice"
      })
  void aBadRecordIsRefusedWhereItStands(String from, String to, int line, String phrase) {
    Corpora.assertRefused(source("t7"), FILE.replace(from, to), line, phrase);
  }
}
