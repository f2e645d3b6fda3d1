package dev.assay.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.assay.problem.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  static List<Row> read(String name, InputStream in) throws IOException {
    List<Row> rows = new ArrayList<>();
    try (Table table = Table.open(in, name)) {
      for (Row row = table.next(); row != null; row = table.next()) {
        rows.add(row);
      }
    }
    return rows;
  }

  static List<Row> read(String name, String content) throws IOException {
    return read(name, new ByteArrayInputStream(content.getBytes(UTF_8)));
  }

  static Stream<Arguments> spellings() {
    return Stream.of(
        arguments("t.csv", "id,x\n007,1.5\né,2"),
        arguments("t.CSV", "\ufeffid,x\r\n007,1.5\r\né,2\r\n"),
        arguments("t.csv", "id,x\r007,1.5\ré,2\r"),
        arguments("t.csv", "\n;;\n id ;x\u00a0;;\n007;1.5;;\n \n;;\né;2\n"),
        arguments("t.csv", "id\tx\n007\t1.5\né\t2\n"),
        arguments("t.csv", "sep=|\nid|x\n007|1.5\né|2\n"),
        arguments("t.csv", "id, x\n \"007\", 1.5\né , 2\n"),
        arguments("t.csv", ",id,x\n0,007,1.5\n1,é,2\n"),
        arguments("t.csv", "id,x\n007,1.5,\né,2,\n"),
        arguments("t.csv", "\"a;b;c;d\",id,x\n,007,1.5\n,é,2\n"),
        arguments("t.csv", "sep=\t\r\nid\tx\r\n007\t1.5\r\né\t2\r\n"),
        arguments("t.tsv", "id\tx\n007\t1.5\né\t2\n"),
        arguments("t.ndjson", "{\"id\":\"007\",\"x\":1.5}\n\n{\"x\":2,\"id\":\"é\"}"),
        arguments("t.json", "{\"id\":\"007\",\"x\":1.5}\n{\"x\":2,\"id\":\"é\"}"),
        arguments("t.json", "[{\"id\":\"007\",\"x\":1.5},\n{\"x\":\"2\",\"id\":\"é\"}]"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingOfATableGivesTheSameRows(String name, String content) throws IOException {
    assertThat(read(name, content))
        .map(row -> row.text("id") + " " + row.number("x"))
        .containsExactly("007 1.5", "é 2.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkPicksTheEncoding(String charset) throws IOException {
    String cell = "é😀".repeat(9000);
    byte[] bytes = ("\ufeffid\n" + cell).getBytes(Charset.forName(charset));
    assertThat(read("t.csv", new ByteArrayInputStream(bytes)).get(0).text("id")).isEqualTo(cell);
  }

  @Test
  void linesCountWhatWasSkipped() throws IOException {
    byte[] bytes = "sep=,\n\na,b,\n\"x\r\ny\",\n\n z,1\n".getBytes(UTF_8);
    try (Table table = Table.open(new ByteArrayInputStream(bytes), "t.csv")) {
      assertThat(table.header()).containsExactly("a", "b");
      assertThat(table.headerLine()).isEqualTo(3);
    }
    assertThat(read("t.csv", new ByteArrayInputStream(bytes)))
        .map(row -> row.line() + ":" + row.text("a") + ":" + row.text("b") + ":" + row.text("c"))
        .containsExactly("4:x\r\ny::null", "7: z:1:null");
    assertThat(read("t.json", "[\n{\n},\n\n{}]")).map(Row::line).containsExactly(2L, 5L);
  }

  @Test
  void jsonKeepsSpellingsAndPathsReachIntoIt() throws IOException {
    Row row =
        read(
                "t.jsonl",
                """
                {"id": 1.10, "no": null, "x": NaN, "m": {"a": [1e3, true], "b": 1, "c.d": "é"}, "m.b": 2}
                """)
            .get(0);
    assertThat(row.fields()).containsExactly("id", "no", "x", "m", "m.b");
    assertThat(
            Stream.of("id", "no", "m.a", "m.a.0", "m.b", "m.c.d", "m.a.2", "id.x", ".")
                .map(row::text))
        .containsExactly("1.10", "", "[1e3,true]", "1e3", "2", "é", null, null, null);
    assertThat(Stream.of("x", "no", "absent").map(row::number)).containsOnly(Double.NaN);
    assertThat(row.number("m.a.1")).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "' -1.5e2 ',-150",
    "+.5,0.5",
    "3.,3",
    "7,7",
    "TRUE,1",
    "False,0",
    "nan,NaN",
    "'',NaN"
  })
  void numbersAreDecimalOrBoolean(String cell, Double expected) throws IOException {
    Double number = read("t.csv", "a;x\n1;" + cell).get(0).number("x");
    assertThat(number).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,234",
        "1,2,3",
        "1.234",
        "0x10",
        "1d",
        "Infinity",
        "-inf",
        "1e999",
        "5%",
        ".",
        "1 2",
        "٣"
      })
  void otherNumbersAreRefusedByColumnAndValue(String cell) throws IOException {
    Row row = read("t.csv", "a;x\n1;" + cell).get(0);
    assertThatThrownBy(() -> row.number("x"))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("t.csv:2: error [invalid]: column 'x' holds '" + cell + "'");
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("t.xls", "a", 1, "format is unknown"),
        arguments("t.xlsx", "a", 1, "not a whole .xlsx workbook"),
        arguments("t.csv", "", 1, "empty"),
        arguments("t.csv", "\n,,\n", 1, "empty"),
        arguments("t.jsonl", " \n", 1, "empty"),
        arguments("t.csv", "\na,b, a\n", 2, "both named 'a'"),
        arguments("t.csv", "a,b\n1,2\n1\n", 3, "has 1 cell,"),
        arguments("t.csv", "a,b\n1,2\n1,2,3\n", 3, "has 3 cells"),
        arguments("t.csv", "a,b\n1,\n1,5,\n", 3, "has 3 cells"),
        arguments("t.csv", "a,b\n1,5,\n1,\n", 2, "has 3 cells"),
        arguments("t.csv", "Results,\na,b\n", 2, "title"),
        arguments("t.csv", "a,b\n1,2\na,b\n", 3, "header is repeated"),
        arguments("t.csv", "a,b\n1,\"2\n3,4\n", 2, "never closed"),
        arguments("t.csv", "a,b\n1,\"2\"x\n", 2, "after its closing quote"),
        arguments("t.csv", "a\r\n" + "1\r\n".repeat(9000) + "caf\351\r\n", 9002, "0xE9"),
        arguments("t.csv", "a\n\303", 2, "0xC3"),
        arguments("t.csv", "a\0,\0", 1, "NUL"),
        arguments("t.csv", "PK\003\004", 1, "workbook"),
        arguments("t.jsonl", "\037\213\010", 1, "gzip"),
        arguments("t.csv", "a,".repeat(Limits.COLUMNS), 1, "limit of 20000"),
        arguments("t.jsonl", "{}\n{\"a\":{\"b\":1,\"b\":2}}", 2, "'b' is in this object twice"),
        arguments("t.jsonl", "{}\n3", 2, "not a JSON object"),
        arguments("t.jsonl", "{}\n{\"a\":[1,\n", 2, "cut short"),
        arguments("t.jsonl", "{\"a\":1\n{}", 2, "starts on line 1"),
        arguments("t.jsonl", "{}\n{'a':1}", 2, "not valid JSON"),
        arguments("t.jsonl", "{\"a\":" + "[".repeat(5000), 1, "limit of 100 levels"),
        arguments("t.csv", "a;b\n" + ";".repeat(2_000_000), 2, "a million values"),
        arguments("t.jsonl", "{\"a\":[" + "1,".repeat(2_000_000), 1, "a million values"),
        arguments("t.json", "[{}", 1, "cut short"),
        arguments("t.json", "[{}]\n[{}]", 2, "more follows"),
        arguments("t.json", "{\"rows\":[{}]}", 1, "one object"));
  }

  @ParameterizedTest(name = "{0}: {3}")
  @MethodSource("faults")
  void aFaultIsRefusedAtItsLine(String name, String bytes, int line, String cause) {
    assertThatThrownBy(() -> read(name, new ByteArrayInputStream(bytes.getBytes(ISO_8859_1))))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(name + ":" + line + ": error [invalid]: ")
        .hasMessageContaining(cause);
  }

  static Stream<Arguments> endlessRecords() {
    return Stream.of(
        arguments("t.csv", "", 1),
        arguments("t.csv", "a\n1\n\"", 3),
        arguments("t.jsonl", "{}\n{\"a\":\"", 2));
  }

  @ParameterizedTest(name = "{0}, line {2}")
  @MethodSource("endlessRecords")
  void aRecordWithNoEndIsRefusedAtTheLimit(String name, String start, int line) {
    InputStream endless =
        new ByteArrayInputStream(start.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            Arrays.fill(into, offset, offset + length, (byte) 'x');
            return Math.max(super.read(into, offset, length), length);
          }
        };
    assertThatThrownBy(() -> read(name, endless))
        .hasMessageStartingWith(name + ":" + line + ":")
        .hasMessageContaining("16 MiB");
  }
}
