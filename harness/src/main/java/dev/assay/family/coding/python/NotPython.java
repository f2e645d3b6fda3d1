package dev.assay.family.coding.python;

/** Ends the reading of code at its first syntax error. */
final class NotPython extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotPython() {
    super(null, null, false, false);
  }

  static void unless(boolean valid) {
    if (!valid) {
      throw new NotPython();
    }
  }
}
