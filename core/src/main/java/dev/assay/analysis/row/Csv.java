package dev.assay.analysis.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.io.json.Json;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Formats CSV cells and records as RFC 4180 with LF line ends. Text that a spreadsheet would run as
 * a formula gets a leading apostrophe.
 */
public final class Csv {
  private static final Pattern NUMBER = Pattern.compile("-[0-9]+(\\.[0-9]+)?");
  private static final Pattern FORMULA = Pattern.compile(" *+[-=+@\t\r]");

  private Csv() {}

  /** One record, with its line end. */
  public static String record(List<String> cells) {
    return cells.stream().map(Csv::cell).collect(Collectors.joining(",", "", "\n"));
  }

  public static String cell(String text) {
    String safe = isFormula(text) ? "'" + text : text;
    boolean plain = safe.chars().noneMatch(c -> c == ',' || c == '"' || c == '\n' || c == '\r');
    return plain ? safe : '"' + safe.replace("\"", "\"\"") + '"';
  }

  /** The text that {@link #cell} was given. */
  public static String unescapeFormula(String cell) {
    return cell.startsWith("'") && isFormula(cell.substring(1)) ? cell.substring(1) : cell;
  }

  /** A measure at full precision; empty for NaN. */
  public static String number(double value) {
    if (Double.isNaN(value)) {
      return "";
    }
    return value == Math.rint(value) && Math.abs(value) < 1e15
        ? Long.toString((long) value)
        : new String(Json.bytes(value), UTF_8);
  }

  /** Appends what {@link #number} gives. Most measures are whole, and need no text of their own. */
  public static void append(StringBuilder row, double value) {
    if (value == (int) value) {
      row.append((int) value);
    } else {
      row.append(number(value));
    }
  }

  private static boolean isFormula(String text) {
    return FORMULA.matcher(text).lookingAt() && !NUMBER.matcher(text).matches();
  }
}
