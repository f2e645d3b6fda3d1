package dev.assay.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.csv.CSVFormat;

class TablePropertiesTest {
  @Provide
  Arbitrary<List<String>> cells() {
    return Arbitraries.strings().withChars("a1 ,;\t\"\r\né").ofMaxLength(6).list().ofMaxSize(8);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "{", "}", "[", "]", "\"a\":", "\"", ",", ";", "\n", "\r", "1", "sep=", "\\")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 200)
  void cellsWrittenAsCsvOrJsonComeBackUnchanged(@ForAll("cells") List<String> cells)
      throws IOException {
    StringBuilder csv = new StringBuilder("id,cell\n");
    for (String cell : cells) {
      CSVFormat.RFC4180.printRecord(csv, 1, cell);
    }
    String json = Json.pretty(cells.stream().map(cell -> Map.of("cell", cell)).toList());
    assertThat(TableTest.read("t.csv", csv.toString()))
        .map(row -> row.text("cell"))
        .isEqualTo(cells);
    assertThat(TableTest.read("t.json", json)).map(row -> row.text("cell")).isEqualTo(cells);
  }

  @Property(seed = "2", tries = 500)
  void anyTextIsReadOrRefusedAtOneOfItsLines(@ForAll("noise") String content) throws IOException {
    long lines = content.lines().count() + 1;
    for (String name : List.of("t.csv", "t.tsv", "t.json", "t.jsonl")) {
      List<Long> named;
      try {
        named = TableTest.read(name, content).stream().map(Row::line).toList();
      } catch (Refusal refusal) {
        named = refusal.problems().stream().map(Problem::line).toList();
      }
      assertThat(named).allSatisfy(line -> assertThat(line).isBetween(1L, lines));
    }
  }

  @Provide
  Arbitrary<String> digits() {
    return Arbitraries.strings().numeric().ofMinLength(1).ofMaxLength(14);
  }

  @Property(seed = "3", tries = 200)
  void aWholeNumberLeavesTheDecimalMarkOpen(@ForAll("digits") String digits) throws IOException {
    for (String half : List.of("0,5", "0.5")) {
      assertThat(TableTest.read("t.csv", "id;n\na;" + digits + "\nb;" + half + "\n"))
          .map(row -> row.number("n"))
          .containsExactly(Double.parseDouble(digits), 0.5);
    }
  }
}
