package dev.assay.analysis.row;

import dev.assay.run.Stage;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code 5-verdict/ranking.csv}: an entry with its rank or, if {@code versus} names
 * another, the first minus the second.
 *
 * @param reason why a pair has no figures, or what weakens the whole ranking
 */
public record RankingLine(
    String entry,
    String versus,
    @Nullable BigDecimal value,
    @Nullable BigDecimal ciLow,
    @Nullable BigDecimal ciHigh,
    @Nullable BigDecimal ciLevel,
    String method,
    int nTasks,
    @Nullable Integer rank,
    @Nullable Integer rankLow,
    @Nullable Integer rankHigh,
    String reason) {
  /** It has no rows in a run that registered no ranking. */
  public static final RecordCsv<RankingLine> TABLE =
      new RecordCsv<>(Stage.VERDICT.file("ranking.csv"), RankingLine.class);

  public boolean isPair() {
    return !versus.isEmpty();
  }

  /** The ranks that an entry may have, as people read them. */
  public String ranks() {
    return Objects.equals(rankLow, rankHigh)
        ? String.valueOf(rankLow)
        : rankLow + " to " + rankHigh;
  }
}
