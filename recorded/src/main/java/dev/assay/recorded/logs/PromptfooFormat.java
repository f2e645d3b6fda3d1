package dev.assay.recorded.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.json.Json;
import dev.assay.recorded.spi.LogFormat;
import dev.assay.study.Columns;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;

/** The JSON that promptfoo writes with {@code --output}. */
public final class PromptfooFormat implements LogFormat {
  private static final Pattern OPENING =
      Pattern.compile(
          "\\A[^\\[{]{0,9}\\{\\s*(\"evalId\"[^{]{0,200})?\"results\"\\s*:\\s*\\{\\s*\"version\"");

  @Override
  public String name() {
    return "promptfoo";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public boolean hasDates() {
    return true;
  }

  @Override
  public Optional<ObjectNode> recognise(String name, byte[] head) {
    ObjectNode settings = Json.object();
    settings.putObject("columns").put(Columns.ARM, "prompt");
    return OPENING.matcher(new String(head, UTF_8)).find()
        ? Optional.of(settings)
        : Optional.empty();
  }

  @Override
  public Collection<String> read(InputStream in, LogFormat.Reading reading, LogFormat.Sink sink)
      throws IOException {
    PromptfooLog log = new PromptfooLog(reading, sink);
    LogJson.read(
        in,
        reading.name(),
        "",
        json ->
            json.fields(
                key -> {
                  if (key.equals("results") && json.atObject()) {
                    log.read(json);
                  } else if (key.equals("config") && json.atObject()) {
                    log.readConfig(json);
                  }
                }));
    return log.finish();
  }
}
