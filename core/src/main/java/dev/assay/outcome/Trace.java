package dev.assay.outcome;

import dev.assay.study.Columns;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One trajectory's measures, turn by turn.
 *
 * @param error why it has no outcome
 * @param turns the turn numbers; the one value {@link #WHOLE} when it was measured as a whole
 * @param measures a value for each turn, NaN where there is none
 */
public record Trace(
    TaskInfo task,
    Cell cell,
    String trial,
    @Nullable String error,
    int[] turns,
    Map<String, double[]> measures) {
  public static final int WHOLE = -1;

  /** Starts the error of a trajectory that was stopped because an answer key reached it. */
  public static final String LEAKED = "leakage: ";

  /** The order in which traces are stored, and so in which their figures are summed. */
  public static final Comparator<Trace> ORDER =
      Comparator.comparing((Trace trace) -> trace.task().key())
          .thenComparing(Trace::cell)
          .thenComparing(Trace::trial);

  /** A measure on the turn at an index; NaN where there is none. */
  public double value(String measure, int index) {
    if (measure.equals(Columns.TURN)) {
      return turns[index] == WHOLE ? Double.NaN : turns[index];
    }
    double[] values = measures.get(measure);
    return values == null ? Double.NaN : values[index];
  }
}
