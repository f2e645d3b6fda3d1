package dev.assay.analysis.statistics;

import java.util.Locale;

/** The methods by which a confidence interval can be computed. */
public enum Method {
  WILSON,
  BONETT_PRICE,
  NO_VARIATION,
  EXPANDED,
  PERCENTILE,
  EXACT,
  ANYTIME,
  PPI;

  /** The name that users see. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether its level holds however few the tasks, and however skewed their values. */
  public boolean isExact() {
    return this == EXACT || this == ANYTIME;
  }

  /** Whether the interval is read from the replicates. */
  public boolean resamples() {
    return this == EXPANDED || this == PERCENTILE;
  }
}
