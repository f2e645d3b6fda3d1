package dev.assay.analysis.sensitivity;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.analysis.row.RecordCsv;
import dev.assay.analysis.verdict.Verdict;
import dev.assay.run.Stage;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code 5-verdict/sensitivity.csv}: one row, with the study judged without some tasks.
 *
 * @param leftOut the task or cluster; empty for the named tasks, which the lock lists
 * @param influence how it was found to be this row's most influential; absent when it is not
 * @param removed how many of the row's own tasks were left out
 * @param reason that of the verdict without them, to which the interval also belongs
 * @param amended whether {@code sensitivity} was added or changed after outcomes existed
 */
public record LeftOut(
    Scenario scenario,
    String leftOut,
    String hypothesis,
    String stratum,
    @Nullable Search influence,
    int removed,
    Verdict verdict,
    Verdict verdictWithout,
    boolean changed,
    @Nullable BigDecimal value,
    @Nullable BigDecimal valueWithout,
    @Nullable BigDecimal ciLow,
    @Nullable BigDecimal ciHigh,
    @Nullable BigDecimal ciLevel,
    String reason,
    boolean amended) {
  /** It has no rows in a run that registered no sensitivity. */
  public static final RecordCsv<LeftOut> TABLE =
      new RecordCsv<>(Stage.VERDICT.file("sensitivity.csv"), LeftOut.class);

  /** What was left out: the named tasks together, or the most influential unit of some row. */
  public enum Scenario {
    @JsonProperty("named")
    NAMED,
    @JsonProperty("task")
    TASK,
    @JsonProperty("cluster")
    CLUSTER
  }

  /** Whether every unit was tried on the whole row, or only a shortlist. */
  public enum Search {
    @JsonProperty("exhaustive")
    EXHAUSTIVE,
    @JsonProperty("shortlist")
    SHORTLIST
  }

  /** Whether the verdict changes or, in a row that only reports, the sign of the value. */
  public boolean matters() {
    return changed
        || (verdict == Verdict.REPORTED
            && value != null
            && valueWithout != null
            && value.signum() * valueWithout.signum() < 0);
  }

  /** Of a line that matters: the verdict, or the value where only its sign changes. */
  public String before() {
    return String.valueOf(changed ? verdict : value);
  }

  public String after() {
    return String.valueOf(changed ? verdictWithout : valueWithout);
  }
}
