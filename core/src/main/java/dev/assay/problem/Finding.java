package dev.assay.problem;

/**
 * A problem with a study, not yet tied to a file: it may be shown against the YAML or the lock.
 *
 * @param pointer a JSON pointer that starts with /spec or /prereg
 */
public record Finding(String pointer, Code code, String message) {
  public static Finding invalid(String pointer, String message) {
    return new Finding(pointer, Code.INVALID, message);
  }
}
