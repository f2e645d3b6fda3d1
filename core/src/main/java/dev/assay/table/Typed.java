package dev.assay.table;

import org.jspecify.annotations.Nullable;

/**
 * A workbook's cell.
 *
 * @param number NaN when it is none
 * @param doubt why its text may not be what was typed, if so
 * @param fault why it has no value at all, if so
 */
record Typed(String text, double number, @Nullable String doubt, @Nullable String fault) {
  static Typed faulty(String text, String fault) {
    return new Typed(text, Double.NaN, null, fault);
  }
}
