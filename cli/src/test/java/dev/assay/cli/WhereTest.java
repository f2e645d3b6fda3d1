package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhereTest {
  @TempDir Path root;

  /** Levels 1, 2 and 3 have twenty tasks each, of which 5, 10 and 15 are solved. */
  private Lab lab(String... conditions) {
    return new Lab(root)
        .spec(Lab.RECORDED.replace("  b: {factors: {help: yes}}\n", ""))
        .write(
            "data/t.csv",
            Lab.table(
                "task,arm,level,even,correct",
                60,
                i ->
                    "t%d,a,%d,%b,%d"
                        .formatted(i, i / 20 + 1, i % 2 == 0, i % 20 < 5 * (i / 20 + 1) ? 1 : 0)))
        .registers(
            "format: 1\nquestion: How often?\nanalysis: {resamples: 1000}\nhypotheses:\n"
                + IntStream.range(0, conditions.length)
                    .mapToObj(
                        i ->
                            "  - {id: H%d, statement: S., estimate: accuracy(a), where: {%s}}\n"
                                .formatted(i, conditions[i]))
                    .collect(Collectors.joining()));
  }

  @Test
  void aTaskMatchesAnyListedValue() {
    Lab lab =
        lab(
            "",
            "level: [3, '1', 2], even: [true, false]",
            "level: [2, 3]",
            "level: [2, 3], even: true",
            "level: [1]",
            "level: 1");
    LiveStudy.assertAudited(lab.frozen().ran());
    assertThat(lab.show(Field.VALUE, Field.N_TASKS))
        .containsExactly(
            "0.500000 60",
            "0.500000 60",
            "0.625000 40",
            "0.650000 20",
            "0.250000 20",
            "0.250000 20");
    List<String> figures = lab.show(Field.CI_LOW, Field.CI_HIGH, Field.CAVEATS);
    assertThat(figures.get(1)).isEqualTo(figures.get(0));
    // A single value is frozen as it was before lists were allowed.
    assertThat(lab.read("prereg/s.lock.json")).contains("\"level\": 1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[1, 4]|no task has level '4'",
        "[]|expected at least 1",
        "[1, 1]|appears twice",
        "[[1]]|found a list",
        "[1, null]|found nothing"
      })
  void aFaultyListIsRefused(String list, String message) {
    lab("level: " + list).on("check").fails(2, "s.yaml:5", message);
  }
}
