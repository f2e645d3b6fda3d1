package dev.assay.study.estimate;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One metric of one arm, such as {@code accuracy(plain)} or {@code spend(full[model=mini])}.
 *
 * @param signal the signal that is scored, as in {@code recall(clock on plain)}
 * @param selector the model or swept values that pick one cell of the arm; often empty
 * @param quantile which quantile of the trajectories is meant; absent for the mean
 */
public record Term(
    String metric,
    @Nullable String signal,
    String arm,
    SortedMap<String, String> selector,
    @Nullable Double quantile) {
  public Term {
    SortedMap<String, String> copy = new TreeMap<>();
    copy.putAll(selector);
    selector = Collections.unmodifiableSortedMap(copy);
  }

  public boolean scoresSignal() {
    return signal != null;
  }

  @Override
  public String toString() {
    StringJoiner cell = new StringJoiner(", ", "[", "]").setEmptyValue("");
    selector.forEach((key, value) -> cell.add(key + "=" + value));
    String mean = metric + "(" + (signal == null ? "" : signal + " on ") + arm + cell + ")";
    if (quantile == null) {
      return mean;
    }
    return quantile == 0.5
        ? "median(" + mean + ")"
        : "quantile("
            + BigDecimal.valueOf(quantile).stripTrailingZeros().toPlainString()
            + ", "
            + mean
            + ")";
  }
}
