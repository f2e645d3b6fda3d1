package dev.assay.casework;

import com.fasterxml.jackson.databind.JsonNode;

/** A rule's {@code when}: tests, by field, that a record and its observation must all pass. */
public final class Criteria {
  private static final String OBSERVATION = "observation.";

  private Criteria() {}

  public static boolean hold(JsonNode when, JsonNode record, JsonNode observation) {
    return when.propertyStream()
        .allMatch(
            field -> {
              JsonNode value = value(field.getKey(), record, observation);
              JsonNode tests = field.getValue();
              return tests.isObject()
                  ? tests
                      .propertyStream()
                      .allMatch(
                          test ->
                              passes(value, test.getKey(), test.getValue(), record, observation))
                  : same(value, tests);
            });
  }

  /** A field of the record or, after {@code observation.}, of what it was observed in. */
  public static JsonNode value(String field, JsonNode record, JsonNode observation) {
    return field.startsWith(OBSERVATION)
        ? at(observation, field.substring(OBSERVATION.length()))
        : at(record, field);
  }

  /** The value at a dotted path. */
  public static JsonNode at(JsonNode root, String path) {
    return root.has(path)
        ? root.path(path)
        : root.at("/" + path.replace("~", "~0").replace("/", "~1").replace('.', '/'));
  }

  /** An absent or null field passes no test but {@code present: false}. */
  private static boolean passes(
      JsonNode value, String test, JsonNode operand, JsonNode record, JsonNode observation) {
    boolean present = !value.isMissingNode() && !value.isNull();
    return switch (test) {
      case "present" -> operand.asBoolean() == present;
      case "not" -> value.getNodeType() == operand.getNodeType() && !same(value, operand);
      case "one_of" -> operand.valueStream().anyMatch(each -> same(value, each));
      case "among" ->
          present
              && value(operand.asText(), record, observation)
                  .valueStream()
                  .anyMatch(each -> same(value, each));
      case "above" -> value.isNumber() && value.asDouble() > operand.asDouble();
      case "below" -> value.isNumber() && value.asDouble() < operand.asDouble();
      default -> throw new IllegalArgumentException("unknown test " + test);
    };
  }

  private static boolean same(JsonNode value, JsonNode wanted) {
    return (value.isNumber() && wanted.isNumber())
        ? value.decimalValue().compareTo(wanted.decimalValue()) == 0
        : value.equals(wanted);
  }
}
