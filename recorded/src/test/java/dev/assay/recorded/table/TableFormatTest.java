package dev.assay.recorded.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.recorded.Readings;
import dev.assay.recorded.spi.Observation;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableFormatTest {
  private static Observation row(String column, String cell, String... texts) throws IOException {
    byte[] file = "task\t%s\nt\t%s\n".formatted(column, cell).getBytes(ISO_8859_1);
    return Readings.of(new TableFormat(), "t.tsv", file, List.of(), List.of(texts)).rows.get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "[\"ls\",\"ls\"]|ls ls",
        "['web search', '']|web_search unknown",
        "[]|``",
        "ls, cat|ls, cat"
      })
  void toolNamesMayBeAList(String cell, String names) throws IOException {
    assertThat(row("tool_names", cell, "tool_names").texts()).containsEntry("tool_names", names);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[{'name': 'ls'}]", "{'name': 'ls'}", "['ls'"})
  void wholeCallsAreNotNames(String cell) {
    assertThatThrownBy(() -> row("tool_names", cell, "tool_names"))
        .hasMessageContaining("Give the names alone");
  }

  @ParameterizedTest
  @CsvSource({"NA,", "N/A,", "No,", "timeout,timeout"})
  void anErrorCellMaySayThatThereWasNone(String cell, String error) throws IOException {
    assertThat(row("error", cell).error()).isEqualTo(error);
  }

  @Test
  void anEncodingIsAssumedOnlyWhereNoSignalSearchesTheText() throws IOException {
    assertThat(row("task_content", "café").content()).isEqualTo("café");
    assertThatThrownBy(() -> row("reply_text", "café", "reply_text"))
        .hasMessageContaining("encoding: windows-1252");
  }
}
