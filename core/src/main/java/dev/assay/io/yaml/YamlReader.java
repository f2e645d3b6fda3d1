package dev.assay.io.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Reads one YAML document, with YAML 1.2 typing and text in NFC.
 *
 * <p>It works on the parser's events, so that nothing is ever constructed from a tag, and aliases
 * are counted at their expanded size before they are copied.
 */
public final class YamlReader {
  static final int MOST_BYTES = 2 << 20;
  static final int MOST_VALUES = 200_000;
  static final int MOST_DEPTH = 50;
  private static final long MOST_EXPANDED_CHARS = 16L << 20;

  private final String file;
  private final Parser parser;
  private final List<Problem> problems;
  private final Map<String, Integer> lines = new HashMap<>();
  private final Map<String, JsonNode> anchors = new HashMap<>();
  private int values;
  private long chars;

  private YamlReader(String file, String text, List<Problem> problems) {
    this.file = file;
    this.parser = new ParserImpl(new StreamReader(text), new LoaderOptions());
    this.problems = problems;
  }

  /**
   * Reads a file. Faults that leave the rest readable are added to {@code problems}.
   *
   * @throws Refusal when the file cannot be read to its end
   */
  public static Document read(Path file, List<Problem> problems) {
    return parse(TextFiles.shown(file), TextFiles.read(file, MOST_BYTES), problems);
  }

  /** As {@link #read}, for text that is already in memory. */
  public static Document parse(String file, String text, List<Problem> problems) {
    try {
      return new YamlReader(file, text, problems).document();
    } catch (MarkedYAMLException e) {
      Mark mark = e.getProblemMark();
      Mark start = e.getContextMark();
      String context =
          start == null ? "" : " (" + e.getContext() + " from line " + (start.getLine() + 1) + ")";
      throw Refusal.invalid(
          file,
          mark.getLine() + 1L,
          "this is not valid YAML: "
              + e.getProblem()
              + context
              + ". Indent with spaces, close every bracket, and quote text that holds ': ' or"
              + " starts with '{'.");
    } catch (ReaderException e) {
      int at = Math.max(0, text.indexOf(e.getCodePoint()));
      throw Refusal.invalid(
          file,
          TextFiles.lineAt(text, at),
          "YAML does not allow the character U+%04X. Remove it.".formatted(e.getCodePoint()));
    } catch (NumberFormatException e) {
      throw Refusal.invalid(
          file,
          1,
          "a quoted text has an escape that is no character. Mend it, or use single quotes.");
    }
  }

  private Document document() {
    parser.getEvent();
    if (parser.checkEvent(Event.ID.StreamEnd)) {
      throw Refusal.invalid(
          file,
          1,
          "the file is empty. It should start with 'format: 1'; see docs/reference/formats.md.");
    }
    parser.getEvent();
    JsonNode root = value("", 0);
    parser.getEvent();
    if (!parser.checkEvent(Event.ID.StreamEnd)) {
      throw refuse(
          parser.peekEvent(), "a second YAML document starts here. Keep one document in a file.");
    }
    return new Document(file, root, lines);
  }

  private JsonNode value(String pointer, int depth) {
    Event event = parser.getEvent();
    lines.putIfAbsent(pointer, line(event));
    if (event instanceof AliasEvent alias) {
      JsonNode target = anchors.get(alias.getAnchor());
      if (target == null) {
        throw refuse(
            event,
            "the alias *"
                + alias.getAnchor()
                + " has no finished anchor before it. Define it first, or quote the text.");
      }
      countAll(target, event, depth);
      return target.deepCopy();
    }
    count(event, depth, event instanceof ScalarEvent scalar ? scalar.getValue().length() : 0);
    JsonNode node;
    if (event instanceof ScalarEvent scalar) {
      node = scalar(scalar);
    } else {
      refuseTag(event, ((CollectionStartEvent) event).getTag());
      node = event.is(Event.ID.MappingStart) ? mapping(pointer, depth) : sequence(pointer, depth);
    }
    String anchor = ((NodeEvent) event).getAnchor();
    if (anchor != null) {
      anchors.put(anchor, node);
    }
    return node;
  }

  private JsonNode scalar(ScalarEvent scalar) {
    String text = scalar.getValue();
    if (!UTF_8.newEncoder().canEncode(text)) {
      throw refuse(scalar, "this text has half of a surrogate pair. Write the whole character.");
    }
    if ("tag:yaml.org,2002:str".equals(scalar.getTag())) {
      return Scalars.text(text);
    }
    refuseTag(scalar, scalar.getTag());
    return scalar.isPlain()
        ? Scalars.typed(text, message -> problems.add(Problem.invalid(file, line(scalar), message)))
        : Scalars.text(text);
  }

  private JsonNode mapping(String pointer, int depth) {
    ObjectNode map = Json.object();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      Event event = parser.getEvent();
      if (!(event instanceof ScalarEvent scalar)) {
        throw refuse(
            event,
            "a key must be plain text. If this is a template such as {{question}}, put it in"
                + " quotes.");
      }
      String key = Scalars.text(scalar.getValue()).asText();
      count(event, depth, key.length());
      String at = Document.child(pointer, key);
      Integer first = lines.putIfAbsent(at, line(event));
      if (map.has(key)) {
        problems.add(
            Problem.invalid(
                file,
                line(event),
                "duplicate key "
                    + Problem.quote(key)
                    + ", on line "
                    + first
                    + " and line "
                    + line(event)
                    + ". Keep one."));
      }
      map.putIfAbsent(key, value(at, depth + 1));
    }
    parser.getEvent();
    return map;
  }

  private JsonNode sequence(String pointer, int depth) {
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      list.add(value(Document.child(pointer, list.size()), depth + 1));
    }
    parser.getEvent();
    return list;
  }

  private void countAll(JsonNode node, Event alias, int depth) {
    count(alias, depth, node.isTextual() ? node.asText().length() : 0);
    node.fieldNames().forEachRemaining(key -> count(alias, depth, key.length()));
    node.forEach(member -> countAll(member, alias, depth + 1));
  }

  private void count(Event event, int depth, int length) {
    if (depth > MOST_DEPTH) {
      throw refuse(event, "values nest deeper than the limit of " + MOST_DEPTH + ". Flatten them.");
    }
    chars += length;
    if (++values > MOST_VALUES || chars > MOST_EXPANDED_CHARS) {
      throw refuse(
          event,
          "with its aliases expanded, the file passes the limit of "
              + MOST_VALUES
              + " values or 16 MiB of text. Use fewer aliases, and keep data in files of its own.");
    }
  }

  private void refuseTag(Event event, @Nullable String tag) {
    if (tag != null) {
      throw refuse(
          event,
          "the tag " + Problem.quote(tag) + " is not supported. Remove it, or quote the text.");
    }
  }

  private Refusal refuse(Event event, String message) {
    return Refusal.invalid(file, line(event), message);
  }

  private static int line(Event event) {
    return event.getStartMark().getLine() + 1;
  }
}
