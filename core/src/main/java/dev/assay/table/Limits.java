package dev.assay.table;

/** The bounds on one record, which keep memory bounded whatever the file holds. */
final class Limits {
  static final int RECORD_CHARACTERS = 16 << 20;
  static final int COLUMNS = 20_000;
  static final int NESTING = 100;

  private Limits() {}
}
