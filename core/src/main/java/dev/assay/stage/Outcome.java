package dev.assay.stage;

import dev.assay.outcome.Cell;
import dev.assay.outcome.Reducing;
import dev.assay.outcome.Trace;
import dev.assay.study.Metric;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One trajectory reduced to its metrics.
 *
 * @param values by metric: absent where the trajectory is missing, NaN where the metric is
 *     undefined
 */
record Outcome(
    String task,
    Cell cell,
    String trial,
    @Nullable String error,
    SortedMap<String, Double> values) {

  static Outcome of(Trace trace, Map<String, Metric> metrics) {
    SortedMap<String, Double> values = new TreeMap<>();
    metrics.forEach(
        (name, metric) ->
            Reducing.value(metric, trace).ifPresent(value -> values.put(name, value)));
    return new Outcome(trace.task().key(), trace.cell(), trace.trial(), trace.error(), values);
  }
}
