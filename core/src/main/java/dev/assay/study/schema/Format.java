package dev.assay.study.schema;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.Document;
import dev.assay.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Validates a document against the JSON Schema of a file format or a component, and fills in its
 * defaults.
 */
public final class Format {
  private static final Map<String, Format> LOADED = new ConcurrentHashMap<>();

  private final JsonNode schema;
  private @Nullable Schema validator;

  private Format(String name) {
    schema = load(URI.create("/schemas/" + name + ".schema.json"));
  }

  private static JsonNode load(URI path) {
    String resource = path.toString();
    try (InputStream in = requireNonNull(Format.class.getResourceAsStream(resource), resource)) {
      return inline(Json.read(in.readAllBytes(), JsonNode.class), path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Merges in each other schema that a part refers to. Such a schema has no references to itself.
   */
  private static JsonNode inline(JsonNode part, URI base) {
    part.forEach(member -> inline(member, base));
    String target = part.path("$ref").asText("#");
    if (part instanceof ObjectNode map && !target.startsWith("#")) {
      map.remove("$ref");
      ObjectNode other =
          (ObjectNode)
              load(base.resolve(target.split("#")[0]))
                  .at(requireNonNullElse(URI.create(target).getFragment(), ""));
      other.remove("$schema");
      other.forEachEntry(map::putIfAbsent);
    }
    return part;
  }

  /** A file's format, such as {@code spec}, or a component's, such as {@code family/registers}. */
  public static Format named(String name) {
    return LOADED.computeIfAbsent(name, Format::new);
  }

  /**
   * Checks a document, adding what is wrong to {@code problems}.
   *
   * @return the document with its defaults, less any optional setting that was at fault, so that
   *     further checks can add their problems too; empty if what remains is still not valid
   */
  public Optional<Resolved> check(Document document, List<Problem> problems) {
    return check(document, problems, Revisions.NEWEST);
  }

  /** Checks a document against the settings that these revisions of its components read. */
  public Optional<Resolved> check(Document document, List<Problem> problems, Revisions revisions) {
    JsonNode tree = document.root().deepCopy();
    List<Violation> violations = new Resolver(true, revisions).violations(this, tree.deepCopy());
    violations.stream()
        .map(violation -> violation.problem(document))
        .sorted(Comparator.comparingLong(Problem::line))
        .forEach(problems::add);
    if (!violations.isEmpty()) {
      violations.forEach(violation -> violation.prune(tree));
      if (!new Resolver(true, revisions).violations(this, tree.deepCopy()).isEmpty()) {
        return Optional.empty();
      }
    }
    return Optional.of(resolve(tree, revisions));
  }

  /** Fills in the defaults of a tree that was checked before, as one in a lock was. */
  public Resolved resolve(JsonNode tree) {
    return resolve(tree, Revisions.NEWEST);
  }

  /** Fills in the defaults of the settings that these revisions of the components read. */
  public Resolved resolve(JsonNode tree, Revisions revisions) {
    return new Resolver(false, revisions).resolve(this, tree.deepCopy());
  }

  /** The keys that the object described at a pointer into this schema may have. */
  public List<String> keys(String pointer) {
    return keys(schema.at(pointer));
  }

  static List<String> keys(JsonNode schema) {
    return schema.path("properties").properties().stream().map(Map.Entry::getKey).toList();
  }

  JsonNode schema() {
    return schema;
  }

  /** A part of this schema with its {@code $ref}, if any, merged in. */
  JsonNode expand(JsonNode part) {
    if (!part.has("$ref")) {
      return part;
    }
    ObjectNode merged = Json.object();
    merged.setAll((ObjectNode) expand(schema.at(part.path("$ref").asText().substring(1))));
    merged.setAll((ObjectNode) part);
    return merged;
  }

  synchronized Schema validator() {
    if (validator == null) {
      validator =
          SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(schema);
    }
    return validator;
  }

  /** The whole schema, with the other files that it refers to merged in. */
  public JsonNode tree() {
    return schema.deepCopy();
  }

  /** The settings at the top level, in the schema's order. */
  public List<Setting> settings() {
    List<String> required = schema.path("required").valueStream().map(JsonNode::asText).toList();
    return schema
        .path("properties")
        .propertyStream()
        .map(
            each ->
                Setting.of(
                    each.getKey(), expand(each.getValue()), required.contains(each.getKey())))
        .toList();
  }
}
