package dev.assay.table;

import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One record of a {@link Table}. It stays valid after the table has moved on. */
public abstract class Row {
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
  private static final Pattern WITH_COMMA = Pattern.compile("[+-]?[\\d.]*+,[\\d.,]++");
  private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");

  private final String file;
  private final long line;

  /** Spreadsheets put semicolons between cells where 1.234 means over a thousand. */
  private final boolean pointMayGroup;

  Row(String file, long line, boolean pointMayGroup) {
    this.pointMayGroup = pointMayGroup;
    this.file = file;
    this.line = line;
  }

  /** The line on which the record starts, counted from 1. */
  public final long line() {
    return line;
  }

  /**
   * A field as the file spells it: null when the row has no such field, and empty for an empty cell
   * or a JSON null. Nested JSON comes as compact JSON text. A dotted path such as {@code
   * meta.topic} or {@code choices.0} reaches into nested JSON when no field has that exact name.
   */
  public abstract @Nullable String text(String field);

  /** The names of this row's fields, in the file's order. */
  public abstract Collection<String> fields();

  /**
   * A field as a finite decimal number, with true and false as 1 and 0.
   *
   * @return NaN when the field is absent, empty, null or NaN
   * @throws Refusal when it is anything else
   */
  public final double number(String field) {
    String cell = text(field);
    if (cell == null) {
      return Double.NaN;
    }
    String value = Text.trim(cell);
    if (value.length() == 1 && value.charAt(0) >= '0' && value.charAt(0) <= '9') {
      return value.charAt(0) - '0';
    }
    if (pointMayGroup && GROUPED.matcher(value).matches()) {
      throw refusal(
          field,
          cell,
          "has a point that could mark decimals or thousands in a file with semicolons."
              + " Save the file with commas between cells, and no thousands separators.");
    }
    if (DECIMAL.matcher(value).matches()) {
      double number = Double.parseDouble(value);
      if (Double.isInfinite(number)) {
        throw refusal(field, cell, "is too large for a number. Keep it below 1e308.");
      }
      return number;
    }
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true" -> 1;
      case "false" -> 0;
      case "", "nan", "null" -> Double.NaN;
      default ->
          throw refusal(
              field,
              cell,
              WITH_COMMA.matcher(value).matches()
                  ? "has a comma that could mark decimals or thousands. Write numbers like 1234.5."
                  : "is not a plain finite number. Write one like -1234.5, in ASCII and with no"
                      + " spaces or units; or true or false; or leave it empty if it is missing.");
    };
  }

  private Refusal refusal(String field, String cell, String fault) {
    return Refusal.invalid(
        file,
        line,
        "column " + Problem.quote(field) + " holds " + Problem.quote(cell) + ", which " + fault);
  }
}
