package dev.assay.analysis.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LabelTableTest {
  /** Reads the labels of some tasks' arm a, in a study that also has other tasks. */
  private static Set<String> labelled(String rows, List<String> needed, String... others)
      throws IOException {
    Cell cell = Cell.of("a", "");
    Layout layout =
        new Layout(
            List.of(
                new Layout.Source(
                    cell, Layout.Evidence.RECORDED, new TreeSet<>(), new TreeSet<>())),
            List.of(),
            List.of(),
            1,
            new TreeMap<>(),
            null);
    LabelTable table =
        LabelTable.of(
            new TaskIndex(
                layout,
                Stream.concat(needed.stream(), Stream.of(others))
                    .map(
                        id ->
                            new TaskIndex.Member(new TaskInfo("", id, null, Map.of()), List.of(0)))
                    .toList()));
    return table
        .read(
            new ByteArrayInputStream(("task,arm,trial,label\n" + rows).getBytes(UTF_8)),
            "labels.csv",
            needed.stream().map(id -> List.of(id, "a", "1")).toList())
        .keySet()
        .stream()
        .map(name -> name.get(0))
        .collect(Collectors.toSet());
  }

  @Test
  void namesThatASpreadsheetRespeltAreFound() throws IOException {
    assertThat(
            labelled(
                "7,A,1.0,1\nZu\u0308rich,a,1,0\n'=x,a,1,TRUE\n", List.of("007", "Zürich", "=x")))
        .containsExactlyInAnyOrder("007", "Zürich", "=x");
  }

  @Test
  void anotherTasksLabelIsNeverTaken() throws IOException {
    assertThat(labelled("7,a,1,1\nQ,a,1,1\n", List.of("007", "q"), "7", "Q")).isEmpty();
    assertThat(labelled("7,a,1,1\n", List.of("007", "07"))).isEmpty();
  }
}
