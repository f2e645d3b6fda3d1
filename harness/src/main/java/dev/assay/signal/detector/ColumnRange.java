package dev.assay.signal.detector;

import dev.assay.signal.spi.Reading;
import dev.assay.signal.spi.Signal;
import dev.assay.signal.spi.SignalKind;
import dev.assay.spi.Settings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;

/**
 * Implements the {@code range} signal, whose score is the highest minus the lowest of several
 * measures, averaged over the latest turns.
 */
public final class ColumnRange implements SignalKind {
  private record Mean(Set<String> columns, int window, double atLeast) implements Signal {
    @Override
    public Set<String> measures() {
      return columns;
    }

    @Override
    public Watch start() {
      Deque<Double> ranges = new ArrayDeque<>();
      return turn -> {
        DoubleSummaryStatistics values =
            columns.stream().mapToDouble(turn::value).summaryStatistics();
        double range = values.getMax() - values.getMin();
        if (Double.isNaN(range)) {
          // The absent value might have been the highest or lowest, so no window may include this
          // turn.
          ranges.clear();
          return Reading.ABSENT;
        }
        ranges.add(range);
        if (ranges.size() > window) {
          ranges.remove();
        }
        return ranges.size() < window
            ? Reading.UNEVALUATED
            : Reading.of(ranges.stream().reduce(0.0, Double::sum) / window, atLeast);
      };
    }
  }

  @Override
  public String name() {
    return "range";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Signal configure(Settings settings, List<Signal> parts) {
    return settings.as(Mean.class);
  }
}
