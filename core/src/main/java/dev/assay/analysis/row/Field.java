package dev.assay.analysis.row;

import java.util.Locale;

/** The columns of hypotheses.csv, in order. */
public enum Field {
  STUDY,
  HYPOTHESIS,
  STRATUM,
  VERDICT,
  STANDING,
  VALUE,
  CI_LOW,
  CI_HIGH,
  CI_LEVEL,
  P,
  METHOD,
  SIGN,
  N_TASKS,
  N_EFFECTIVE,
  N_MISSING,
  MATCHING,
  EVIDENCE,
  STATEMENT,
  ESTIMATE,
  PREDICT,
  REASON,
  CAVEATS,
  ATTEMPT,
  LOOK,
  SEED,
  LOCK_SHA256,
  ROBUST;

  public String header() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isNumber() {
    return switch (this) {
      case VALUE,
          CI_LOW,
          CI_HIGH,
          CI_LEVEL,
          P,
          N_TASKS,
          N_EFFECTIVE,
          N_MISSING,
          ATTEMPT,
          LOOK,
          SEED ->
          true;
      default -> false;
    };
  }
}
