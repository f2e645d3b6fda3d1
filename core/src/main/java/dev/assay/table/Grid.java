package dev.assay.table;

import java.io.Closeable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows of cells, before any is known to be the header. */
interface Grid extends Closeable {
  /**
   * One row.
   *
   * @param typed by column, the cells of a workbook that are more than their text
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy of each row is costly.
  record Cells(long line, String[] text, Map<Integer, Typed> typed) {
    String at(int column) {
      return column < text.length ? text[column] : "";
    }

    /** The number of cells up to the last that holds anything. */
    int filledWidth() {
      int width = text.length;
      while (width > 0 && Text.trim(text[width - 1]).isEmpty()) {
        width--;
      }
      return width;
    }
  }

  /** The next row that is not blank, or null at the end. */
  @Nullable Cells next();

  /** Refuses a row whose cells may not lie under their names. */
  void check(Cells row, Cells header);

  /** Refuses what only the end of the file shows. */
  default void finish(Cells header) {}

  /** Whether semicolons part the cells, as they do where 1.234 means over a thousand. */
  default boolean semicolons() {
    return false;
  }
}
