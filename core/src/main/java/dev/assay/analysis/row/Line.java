package dev.assay.analysis.row;

import dev.assay.io.json.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds one line of hypotheses.csv. A field stays empty until a stage fills it in. */
public record Line(Map<Field, String> fields) {

  public static Line empty() {
    return new Line(Map.of());
  }

  /** The field's text; empty when it is not known. */
  public String get(Field field) {
    return fields.getOrDefault(field, "");
  }

  /** A copy with one more field. A constant is written as its word. */
  public Line with(Field field, @Nullable Object value) {
    Map<Field, String> more = new EnumMap<>(Field.class);
    more.putAll(fields);
    more.put(
        field,
        value instanceof Enum<?>
            ? Json.tree(value).asText()
            : value instanceof BigDecimal figure
                ? figure.toPlainString()
                : Objects.toString(value, ""));
    return new Line(more);
  }

  /** The interval's level, such as 97.5%. It is rounded down, so that it never claims too much. */
  public String level() {
    return new BigDecimal(get(Field.CI_LEVEL))
            .movePointRight(2)
            .setScale(2, RoundingMode.DOWN)
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }

  /** The hypothesis and stratum, as a message names them. */
  public String shown() {
    return get(Field.HYPOTHESIS)
        + (get(Field.STRATUM).isEmpty() ? "" : "[" + get(Field.STRATUM) + "]");
  }
}
