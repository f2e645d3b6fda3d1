package dev.assay.lock;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.digest.Sha256;
import dev.assay.io.file.Glob;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.problem.Refusal;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import dev.assay.study.Sweeps;
import dev.assay.study.schema.Format;
import dev.assay.study.schema.Resolved;
import dev.assay.study.schema.Revisions;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records a frozen study: its spec, its pre-registration, the revisions of its components and the
 * digests of its input files. It holds no time and no absolute path, so a study has the same digest
 * on every machine.
 *
 * @param sha256 over every field but itself and {@code earlier}, to which the amendment chains it
 * @param inputs each input file's digest, or null for a recorded file that did not exist yet
 * @param forbiddenClaims the workspace's list, as it was at the freeze and at each amendment
 * @param earlier the versions before this one, oldest first
 */
public record Lock(
    int format,
    String study,
    int version,
    String sha256,
    @Nullable Amendment amendment,
    JsonNode spec,
    JsonNode prereg,
    SortedMap<String, Integer> components,
    SortedMap<String, @Nullable String> inputs,
    List<JsonNode> forbiddenClaims,
    List<Lock> earlier) {

  /**
   * Why and how a version differs from the one before.
   *
   * @param previous that version's digest
   */
  public record Amendment(
      String reason, String previous, boolean outcomesExisted, List<Change> changes) {}

  /** The lock that freezing a study now would give. */
  public static Lock of(Study study) {
    Resolved spec = study.specPart().resolved();
    SortedMap<String, @Nullable String> inputs = new TreeMap<>();
    spec.inputs().stream()
        .flatMap(input -> study.files(input).stream())
        .forEach(path -> inputs.put(path, digestOf(study.resolve(path))));
    return new Lock(
            1,
            study.name(),
            1,
            "",
            null,
            frozen(study),
            study.preregPart().resolved().frozen(),
            components(spec),
            inputs,
            study.workspace().forbiddenClaims(),
            List.of())
        .sealed();
  }

  /** When a study has looks, {@code trials} only chooses one, so the lock holds the last look. */
  private static JsonNode frozen(Study study) {
    List<Integer> looks = study.prereg().analysis().looks();
    ObjectNode spec = study.specPart().resolved().frozen().deepCopy();
    return looks.isEmpty() ? spec : spec.put("trials", looks.get(looks.size() - 1));
  }

  /** The spec, with the path of each file whose digest is known replaced by that digest. */
  public JsonNode specByContent(Map<String, ? extends @Nullable String> digests) {
    Resolved resolved = Format.named("spec").resolve(spec);
    for (Resolved.Input input : resolved.inputs()) {
      JsonPointer at = JsonPointer.compile(input.pointer());
      String digest =
          input.glob().isPresent()
              ? ofMatches(input.glob().get(), digests)
              : digests.get(input.path());
      JsonNode parent = resolved.frozen().at(at.head());
      if (digest != null && parent instanceof ObjectNode map) {
        map.put(at.last().getMatchingProperty(), digest);
      } else if (digest != null && parent instanceof ArrayNode list) {
        list.set(at.last().getMatchingIndex(), digest);
      }
    }
    return resolved.frozen();
  }

  /** Digests the relative names and the contents of the files, so that their folder can move. */
  private static @Nullable String ofMatches(
      Glob glob, Map<String, ? extends @Nullable String> digests) {
    List<String> known =
        glob.among(digests.keySet()).stream()
            .filter(path -> digests.get(path) != null)
            .map(path -> path.substring(glob.base().length()) + " " + digests.get(path))
            .toList();
    return known.isEmpty() ? null : Sha256.ofJson(known);
  }

  /** The revision of each component and part of the engine that a spec uses. */
  private static SortedMap<String, Integer> components(Resolved spec) {
    SortedMap<String, Integer> components = new TreeMap<>(spec.components());
    Sweeps.all(spec.tree(), spec.revisions()).forEach(cell -> components.putAll(cell.components()));
    Stream.of(Revisions.METRICS, Revisions.INTERVAL, Revisions.LOOP)
        .filter(id -> spec.tree().has("tasks") || !id.equals(Revisions.LOOP))
        .forEach(id -> components.put(id, spec.revisions().of(id)));
    return components;
  }

  /** A file's digest, or null if there is no such file. */
  public static @Nullable String digestOf(Path file) {
    try {
      return Files.exists(file) ? Sha256.of(Files.newInputStream(file)) : null;
    } catch (IOException e) {
      throw Refusal.io(TextFiles.shown(file), "read this file", e);
    }
  }

  /**
   * Returns the next version, with the content of {@code now}. An amendment never removes a
   * forbidden claim.
   */
  public Lock amend(Lock now, String reason, boolean outcomesExisted, List<Change> changes) {
    List<JsonNode> claims =
        Stream.concat(forbiddenClaims.stream(), now.forbiddenClaims.stream()).distinct().toList();
    return new Lock(
            format,
            study,
            version + 1,
            "",
            new Amendment(reason, sha256, outcomesExisted, changes),
            now.spec,
            now.prereg,
            now.components,
            now.inputs,
            claims,
            versions())
        .sealed();
  }

  /** Every version, oldest first, each without those before it. */
  public List<Lock> versions() {
    Lock alone = with(sha256, inputs, List.of());
    return Stream.concat(earlier.stream(), Stream.of(alone)).toList();
  }

  /** Whether the seed derives from the timestamp of the first version. */
  public boolean seedsFromTimestamp() {
    return Spec.seedsFromTimestamp(spec);
  }

  /** Whether this version was made after outcomes existed. */
  public boolean isLate() {
    return amendment != null && amendment.outcomesExisted();
  }

  /** The last version that was made, so far as the workspace showed, before any outcome existed. */
  public Lock lastBeforeOutcomes() {
    return versions().stream().takeWhile(each -> !each.isLate()).reduce((a, b) -> b).orElse(this);
  }

  /** Whether this version changed the reference labels, or what is asked of them. */
  public boolean changesLabels() {
    return amendment != null
        && amendment.changes().stream()
            .anyMatch(change -> change.pointer().startsWith("/prereg/labels"));
  }

  /** Whether a key of the pre-registration was added or changed after outcomes existed. */
  public boolean changedLate(String key) {
    List<Lock> all = versions();
    return IntStream.range(1, all.size())
        .anyMatch(
            v ->
                all.get(v).isLate()
                    && !all.get(v).prereg.path(key).equals(all.get(v - 1).prereg.path(key)));
  }

  /** Returns this lock with other input digests. Its own digest then no longer matches. */
  public Lock withInputs(SortedMap<String, @Nullable String> pinned) {
    return with(sha256, pinned, earlier);
  }

  Lock withSpec(JsonNode other) {
    return new Lock(
        format,
        study,
        version,
        sha256,
        amendment,
        other,
        prereg,
        components,
        inputs,
        forbiddenClaims,
        earlier);
  }

  private Lock sealed() {
    return with(digest(Json.tree(this)), inputs, earlier);
  }

  private Lock with(String digest, SortedMap<String, @Nullable String> pinned, List<Lock> before) {
    return new Lock(
        format,
        study,
        version,
        digest,
        amendment,
        spec,
        prereg,
        components,
        pinned,
        forbiddenClaims,
        before);
  }

  /** The digest of one version of a lock, over its JSON as stored. */
  static String digest(JsonNode stored) {
    ObjectNode fields = Json.object().setAll((ObjectNode) stored);
    return Sha256.ofJson(fields.without(List.of("sha256", "earlier")));
  }

  /** The revisions that a run of this lock must use. */
  public Revisions revisions() {
    return new Revisions(components);
  }

  /** The pre-registration to judge: this version's, and the hypotheses dropped too late. */
  public Prereg judged() {
    ObjectNode tree = (ObjectNode) Format.named("prereg").resolve(prereg).tree();
    Set<String> ids = new HashSet<>(tree.path("hypotheses").findValuesAsText("id"));
    List<Lock> versions = versions();
    for (int v = versions.size() - 1; v > 0 && versions.get(v).isLate(); v--) {
      JsonNode before = Format.named("prereg").resolve(versions.get(v - 1).prereg()).tree();
      for (JsonNode hypothesis : before.path("hypotheses")) {
        String id = hypothesis.path("id").asText();
        if (ids.add(id)) {
          tree.withArray("hypotheses").add(hypothesis);
          tree.withObjectProperty("dropped")
              .put(id, requireNonNull(versions.get(v).amendment()).reason());
          before.path("metrics").forEachEntry(tree.withObjectProperty("metrics")::putIfAbsent);
        }
      }
    }
    return Json.bind(tree, Prereg.class);
  }

  /** The workspace's claims as frozen, and those of every version's pre-registration. */
  public List<JsonNode> claimsInForce() {
    return Stream.concat(
            forbiddenClaims.stream(),
            versions().stream()
                .flatMap(each -> each.prereg().path("forbidden_claims").valueStream()))
        .distinct()
        .toList();
  }
}
