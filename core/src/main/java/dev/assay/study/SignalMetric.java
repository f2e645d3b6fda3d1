package dev.assay.study;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Lists the metrics that evaluate a signal, as in {@code recall(signal on arm)}. */
public enum SignalMetric {
  RECALL,
  PRECISION,
  ALARM_PRECISION,
  F1,
  FALSE_POSITIVE_RATE,
  FIRE_RATE,
  LEAD,
  AUPRC,
  ACCURACY;

  /** The names that an estimate may use. */
  public static List<String> words() {
    return Stream.of(values()).map(metric -> metric.name().toLowerCase(Locale.ROOT)).toList();
  }

  /** The metric that one of the {@link #words} names. */
  public static SignalMetric of(String word) {
    return valueOf(word.toUpperCase(Locale.ROOT));
  }
}
