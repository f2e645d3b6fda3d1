package dev.assay.analysis.row;

import dev.assay.run.Stage;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code 5-verdict/means.csv}: one term of a row's estimate, such as an arm's accuracy,
 * on the tasks that the row used.
 *
 * @param note why there is no interval, or else the interval's caveats
 */
public record TermMean(
    String hypothesis,
    String stratum,
    String term,
    @Nullable BigDecimal value,
    @Nullable BigDecimal ciLow,
    @Nullable BigDecimal ciHigh,
    @Nullable BigDecimal ciLevel,
    String method,
    int tasks,
    String note) {
  public static final RecordCsv<TermMean> TABLE =
      new RecordCsv<>(Stage.VERDICT.file("means.csv"), TermMean.class);

  public boolean isOf(Line row) {
    return hypothesis.equals(row.get(Field.HYPOTHESIS)) && stratum.equals(row.get(Field.STRATUM));
  }

  /** The lines for a reader, who needs a term that several rows share only once. */
  public static List<TermMean> distinct(List<TermMean> lines) {
    Set<List<?>> seen = new HashSet<>();
    return lines.stream()
        .filter(line -> seen.add(Arrays.asList(line.term, line.stratum, line.value, line.tasks)))
        .toList();
  }
}
