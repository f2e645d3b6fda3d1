package dev.assay.problem;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Lists the kinds of problem. Each has a word that users see and an exit code that it causes. */
public enum Code {
  INVALID(2),
  NOT_FROZEN(1),
  DRIFT(1),
  LEAKAGE(1),
  UNMATCHED(1),
  FORBIDDEN_CLAIM(1),
  UNSUPPORTED_CLAIM(1),
  MISSING_CAVEAT(1),
  NOT_JUDGED(1),
  TAMPERED(1),
  NOT_REDERIVED(1),
  /** The run stopped early, and running it again resumes it. */
  STOPPED(3),
  /** A run that was required to support its predictions did not. */
  NOT_SUPPORTED(4);

  private final int exitCode;

  Code(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }

  @JsonValue
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
