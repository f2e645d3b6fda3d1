package dev.assay.family.environment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.family.spi.Example;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.Grade;
import dev.assay.problem.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvironmentSourceTest {
  private static final EnvironmentSource SOURCE =
      new EnvironmentSource("t.jsonl", null, 0, List.of(), null);

  private static List<Example> read(String text) throws IOException {
    List<Example> tasks = new ArrayList<>();
    SOURCE.generate(
        new Generation(
            1, false, path -> new ByteArrayInputStream(text.replace('\'', '"').getBytes(UTF_8))),
        tasks::add);
    return tasks;
  }

  private static String task(String key) {
    return "{'id':1,'setup':null,'turns':[{'input':'Go.','key':" + key + "}]}\n";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'state':{'a':1,'b':[2]}} | {'b':[2.0],'a':1} | [] | 0 |",
        "{'state':[1,2]} | [2,1] | [] | 0 | wrong_state",
        "{'state':1} | '1' | [] | 0 | wrong_state",
        "{'state':9007199254740993} | 9007199254740992 | [] | 0 | wrong_state",
        "{'state':null} | {} | [] | 0 | wrong_state",
        "{'state':null} | null | [] | 0 |",
        "{'results':['x','x']} | 0 | ['x','y','x'] | 0 |",
        "{'results':['x','x']} | 0 | ['x','xx'] | 2 | missing_result",
        "{'calls':'some'} | 0 | ['x'] | 0 | missing_call",
        "{'calls':'none'} | 0 | ['x'] | 1 | unwanted_call",
        "{'calls':'none'} | 0 | ['x'] | 0 |"
      })
  void eachPartOfAKeyHasItsOwnError(
      String key, String state, String results, int valid, @Nullable String error)
      throws IOException {
    Grade grade =
        SOURCE.grade(
            requireNonNull(read(task(key)).get(0).turns().get(0).key()),
            "{'state':%s,'results':%s,'valid_calls':%s}"
                .formatted(state, results, valid)
                .replace('\'', '"'));

    assertThat(grade).isEqualTo(Grade.withErrors(error == null ? Set.of() : Set.of(error)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'stat':1} | unknown field",
        "{'calls':'all'} | is neither",
        "{'results':[1]} | not a list of texts",
        "{} | nothing would be graded",
        "[] | is not an object",
        "{'state':1,'state':2} | no key repeated",
        "{'state':NaN} | not one JSON object"
      })
  void aFaultyKeyIsRefused(String key, String message) {
    assertThatThrownBy(() -> read(task(key)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void aRepeatedIdAndDeepNestingAreRefused() {
    assertThatThrownBy(() -> read(task("{'state':1}").repeat(2)))
        .hasMessageContaining("also on line 1");
    assertThatThrownBy(() -> read(task("{'state':" + "[".repeat(200) + "]".repeat(200) + "}")))
        .hasMessageContaining("100 levels");
  }
}
