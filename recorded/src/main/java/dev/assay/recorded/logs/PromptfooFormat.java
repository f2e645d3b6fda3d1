package dev.assay.recorded.logs;

/** The JSON that promptfoo writes with {@code --output}. */
public final class PromptfooFormat implements LogFormat {
  private static final Pattern OPENING = Pattern.compile("\\A[^\\[{]{0,9}\\{\\s*(\"evalId\"[^{]{0,200})?\"results\"\\s*:\\s*\\{\\s*\"version\"");

  @Override
  public String name() {
    return "promptfoo";
  }

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public Optional<ObjectNode> recognise(String name, byte[] head) {
    ObjectNode settings = Json.object();
    settings.putObject("columns").put(Columns.ARM, "prompt");
    return OPENING.matcher(new String(head, UTF_8)).find() ? Optional.of(settings) : Optional.empty();
  }

  @Override
  public Collection<String> read(InputStream in, LogFormat.Reading reading, LogFormat.Sink sink) throws IOException {
    PromptfooLog log = new PromptfooLog(reading, sink);
    LogJson.read(in, reading.name(), "", json -> json.fields(key -> {
      if (key.equals("results") && json.atObject()) {
        log.read(json);
      }
    }));
    return log.finish();
  }
}
