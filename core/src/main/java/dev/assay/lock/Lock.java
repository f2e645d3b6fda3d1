package dev.assay.lock;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.digest.Sha256;
import dev.assay.file.TextFiles;
import dev.assay.json.Json;
import dev.assay.problem.Refusal;
import dev.assay.schema.Format;
import dev.assay.schema.Resolved;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A frozen study. It holds no time and no absolute path, so one study has one digest everywhere.
 *
 * @param inputs each input file's digest, or null for a recorded file that did not exist yet
 */
public record Lock(
    int format,
    String study,
    String sha256,
    JsonNode spec,
    JsonNode prereg,
    SortedMap<String, Integer> components,
    SortedMap<String, @Nullable String> inputs) {

  /** The revisions of the parts that every study uses. Raise one when its results would change. */
  private static final Map<String, Integer> ANALYSIS =
      Map.of("analysis/metrics", 1, "analysis/interval", 1);

  private static final Map<String, Integer> HARNESS = Map.of("harness/loop", 1);

  /** The lock that freezing a study now would give. */
  public static Lock of(Study study) {
    SortedMap<String, Integer> components = revisions(study.specPart().resolved());
    SortedMap<String, @Nullable String> inputs = new TreeMap<>();
    for (Resolved.Input input : study.specPart().resolved().inputs()) {
      inputs.put(input.path(), digestOf(study.resolve(input.path())));
    }
    return new Lock(
            1,
            study.name(),
            "",
            study.specPart().resolved().frozen(),
            study.preregPart().resolved().frozen(),
            components,
            inputs)
        .sealed();
  }

  /** This release's revision of each component that a spec uses. */
  public static SortedMap<String, Integer> revisions(Resolved spec) {
    SortedMap<String, Integer> components = new TreeMap<>(spec.components());
    components.putAll(ANALYSIS);
    if (spec.tree().has("tasks")) {
      components.putAll(HARNESS);
    }
    return components;
  }

  private static @Nullable String digestOf(Path file) {
    try {
      return Files.exists(file) ? Sha256.of(Files.newInputStream(file)) : null;
    } catch (IOException e) {
      throw Refusal.io(TextFiles.shown(file), "read this file", e);
    }
  }

  /** This lock as if it had pinned other files: for comparing, never for storing. */
  public Lock withInputs(SortedMap<String, @Nullable String> pinned) {
    return new Lock(format, study, sha256, spec, prereg, components, pinned);
  }

  private Lock sealed() {
    return new Lock(format, study, digest(), spec, prereg, components, inputs);
  }

  /** The digest of what the lock holds now, which is {@code sha256} unless it was edited. */
  String digest() {
    return Sha256.ofJson(((ObjectNode) Json.tree(this)).without("sha256"));
  }

  public Spec frozenSpec() {
    return Json.bind(Format.named("spec").resolve(spec).tree(), Spec.class);
  }

  public Prereg frozenPrereg() {
    return Json.bind(Format.named("prereg").resolve(prereg).tree(), Prereg.class);
  }
}
