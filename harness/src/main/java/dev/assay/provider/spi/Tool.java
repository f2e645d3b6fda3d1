package dev.assay.provider.spi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;

/**
 * A function that a model may call.
 *
 * @param parameters a JSON Schema of its arguments
 */
public record Tool(String name, String description, JsonNode parameters) {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");

  /** Whether the chat completions API allows a tool this name. */
  public static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }
}
