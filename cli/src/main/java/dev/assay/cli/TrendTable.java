package dev.assay.cli;

import dev.assay.analysis.standing.BuildVerdict;
import dev.assay.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Lays out the trend over a recurring study's builds, for the terminal and the job summary. */
final class TrendTable {
  private static final int MOST_ROWS = 30;

  private TrendTable() {}

  /**
   * The latest rows, without any column that is blank throughout; empty if there are none.
   *
   * @param layout turns the headings and the rows into a table
   */
  static String of(List<BuildVerdict> trend, Function<List<List<String>>, String> layout) {
    if (trend.isEmpty()) {
      return "";
    }
    List<List<String>> table = new ArrayList<>(List.of(BuildVerdict.HEADINGS));
    trend.stream().limit(MOST_ROWS).map(BuildVerdict::cells).forEach(table::add);
    List<Integer> filled =
        IntStream.range(0, BuildVerdict.HEADINGS.size())
            .filter(i -> table.stream().skip(1).anyMatch(row -> !row.get(i).isEmpty()))
            .boxed()
            .toList();
    return "\nBuilds, latest first:\n"
        + layout.apply(
            table.stream()
                .map(row -> filled.stream().map(row::get).map(Problem::printable).toList())
                .toList())
        + (trend.size() > MOST_ROWS ? "--format json lists the earlier ones too.\n" : "")
        + "\n";
  }
}
