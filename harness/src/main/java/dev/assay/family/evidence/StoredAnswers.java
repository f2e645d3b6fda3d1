package dev.assay.family.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.digest.Sha256;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.spi.Inputs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads and writes the file that holds a domain program's answers, one on each line. */
final class StoredAnswers {
  private static final int MOST_BYTES = 256 << 20;
  static final String REMEDY =
      "Run 'assay domain SPEC', which starts the program, and then 'assay amend' if the study is"
          + " frozen.";

  /**
   * One answer.
   *
   * @param key the digest of the program and the request
   * @param about what was asked, for people who read the file
   * @param sha256 of the key and the answer, so that an accidental edit is not blamed on the
   *     program
   */
  record Entry(String key, String about, JsonNode answer, String sha256) {
    static Entry of(String key, String about, JsonNode answer) {
      return new Entry(key, about, answer, Sha256.ofJson(List.of(key, answer)));
    }
  }

  private StoredAnswers() {}

  /** Answers each request from the file, and so starts no program. */
  static DomainProtocol.Source source(Inputs inputs, DomainProgram program) throws IOException {
    String file = inputs.shown(program.answers());
    if (inputs.matching(program.answers()).isEmpty()) {
      throw Refusal.invalid(
          file,
          1,
          "the answers of the domain's program are not stored yet. Run 'assay domain SPEC', which"
              + " starts the program.");
    }
    Map<String, Entry> stored = read(inputs, program.answers());
    Function<JsonNode, String> keys = program.keys(inputs);
    return (request, field, about) -> {
      Entry entry = stored.get(keys.apply(request));
      if (entry == null) {
        throw new Refusal(
            new Problem(
                file,
                1,
                Code.DRIFT,
                "no answer for "
                    + about
                    + " is stored here. The domain's program, the cases or 'controls' have changed"
                    + " since it was asked. "
                    + REMEDY));
      }
      return entry.answer();
    };
  }

  /** The answers by key. */
  static Map<String, Entry> read(Inputs inputs, String path) throws IOException {
    String file = inputs.shown(path);
    List<String> lines;
    try (InputStream in = inputs.open(path)) {
      lines = TextFiles.read(in, file, MOST_BYTES).lines().toList();
    }
    Map<String, Entry> entries = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isBlank()) {
        Entry entry = parse(lines.get(i)).orElse(null);
        if (entry == null
            || !entries
                .computeIfAbsent(entry.key(), key -> entry)
                .answer()
                .equals(entry.answer())) {
          throw Refusal.invalid(
              file,
              i + 1,
              "this line is not as 'assay domain' wrote it. Restore the file, or move it away and"
                  + " run that command again.");
        }
      }
    }
    return entries;
  }

  private static Optional<Entry> parse(String line) {
    try {
      JsonNode fields = Json.read(line.getBytes(UTF_8), JsonNode.class);
      return Optional.of(
              Entry.of(
                  fields.path("key").asText(),
                  fields.path("about").asText(),
                  fields.path("answer")))
          .filter(entry -> entry.sha256().equals(fields.path("sha256").asText()));
    } catch (IOException | IllegalArgumentException notJson) {
      return Optional.empty();
    }
  }

  static void write(Path file, Collection<Entry> entries) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    entries.forEach(entry -> lines.writeBytes(Json.line(entry)));
    if (lines.size() > MOST_BYTES) {
      throw Refusal.invalid(
          TextFiles.shown(file),
          1,
          "the answers pass the limit of "
              + (MOST_BYTES >> 20)
              + " MiB. Split the cases among task sets, each with its own 'answers'.");
    }
    TextFiles.replace(file, lines.toString(UTF_8));
  }
}
