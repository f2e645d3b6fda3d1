package dev.assay.table;

import static java.util.Objects.requireNonNullElse;

import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.study.Columns;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One record of a {@link Table}. It stays valid after the table has moved on. */
public abstract class Row {
  /** How a spreadsheet writes a long number of which it has kept only the first digits. */
  private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d++E\\+\\d{2,3}");

  private static final String AS_TEXT = " Format the column as text, and enter its values again.";

  private final String file;
  private final long line;
  private final Decimals numbers;

  Row(String file, long line, Decimals numbers) {
    this.file = file;
    this.line = line;
    this.numbers = numbers;
  }

  /** A name as it is matched: case, and spaces or hyphens for underscores, do not matter. */
  public static String folded(String name) {
    return Columns.folded(
        Normalizer.normalize(DecodingReader.trim(name), Normalizer.Form.NFC)
            .replace('\u00a0', ' '));
  }

  /** The line on which the record starts, counted from 1. */
  public final long line() {
    return line;
  }

  /**
   * A field as the file spells it: null when the row has no such field, and empty for an empty cell
   * or a JSON null. Nested JSON comes as compact JSON text. A dotted path such as {@code
   * meta.topic} or {@code choices.0} reaches into nested JSON when no field has that exact name.
   *
   * @throws Refusal for a workbook's cell that holds an error, or a formula with no result
   */
  public abstract @Nullable String text(String field);

  /** The names of this row's fields, in the file's order. */
  public abstract Collection<String> fields();

  @Nullable TypedCell typed(String field) {
    return null;
  }

  /** The same field in the file's first rows. */
  Stream<String> neighbours(String field) {
    return Stream.empty();
  }

  /** As {@link #text} without the spaces around it, and empty when absent. */
  public final String trimmed(String field) {
    return DecodingReader.trim(requireNonNullElse(text(field), ""));
  }

  /** Refuses a field that a workbook has turned into a date, or a number of too many digits. */
  public final void requireAsTyped(String field) {
    TypedCell typed = typed(field);
    if (typed != null && typed.startFailure() != null) {
      throw refusal(
          field, typed.text(), typed.startFailure() + ", and may not be what was typed." + AS_TEXT);
    }
  }

  /** As {@link #trimmed}, refusing an id that a spreadsheet has rewritten. */
  public final String id(String field) {
    requireAsTyped(field);
    String id = trimmed(field);
    if (id.contains("E+") && ROUNDED.matcher(id).matches()) {
      throw refusal(field, id, "looks like an id that a spreadsheet has rounded." + AS_TEXT);
    }
    return id;
  }

  /** As {@link #trimmed}, but a number in a file that may have decimal commas gets a point. */
  public final String withPoint(String field) {
    String value = trimmed(field);
    return numbers.mayBeLocal() && typed(field) == null
        ? requireNonNullElse(plain(field, value), value)
        : value;
  }

  /**
   * A field as a finite decimal number, with true and false as 1 and 0.
   *
   * @return NaN when the field is absent, empty, null or NaN
   * @throws Refusal when it is anything else
   */
  public final double number(String field) {
    String value = trimmed(field);
    TypedCell typed = typed(field);
    if (typed != null) {
      if (Double.isNaN(typed.number())) {
        throw refusal(
            field, value, "is a date or time. Format the column as numbers, and check its values.");
      }
      return typed.number();
    }
    if (isSmallInteger(value)) {
      return Integer.parseInt(value);
    }
    String plain = plain(field, value);
    if (plain != null) {
      double number = Double.parseDouble(plain);
      if (Double.isInfinite(number)) {
        throw refusal(field, value, "is too large for a number. Keep it below 1e308.");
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
              value,
              "is not a plain finite number. Write one like -1234.5, in ASCII and with no units; or"
                  + " true or false; or leave it empty if it is missing.");
    };
  }

  /** Most numbers in a large table are such, and they read the same with any decimal mark. */
  private static boolean isSmallInteger(String value) {
    for (int i = 0; i < value.length(); i++) {
      if (value.charAt(i) < '0' || value.charAt(i) > '9') {
        return false;
      }
    }
    return !value.isEmpty() && value.length() < 10;
  }

  private @Nullable String plain(String field, String value) {
    try {
      return numbers.plain(value, line, () -> neighbours(field));
    } catch (IllegalArgumentException unclear) {
      throw refusal(field, value, String.valueOf(unclear.getMessage()));
    }
  }

  final Refusal refusal(String field, String cell, String fault) {
    return Refusal.invalid(
        file,
        line,
        "column " + Problem.quote(field) + " holds " + Problem.quote(cell) + ", which " + fault);
  }
}
