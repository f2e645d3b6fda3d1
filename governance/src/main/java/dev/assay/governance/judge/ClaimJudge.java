package dev.assay.governance.judge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.io.yaml.Document;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.provider.Models;
import dev.assay.provider.batch.BatchProvider;
import dev.assay.provider.spi.Provider;
import dev.assay.study.ModelSpec;
import dev.assay.study.schema.Format;
import dev.assay.study.schema.Resolved;
import dev.assay.study.schema.Revisions;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The judge that a workspace's list of forbidden claims names.
 *
 * @param identity what its rulings depend on: the settings that a lock would freeze, less those for
 *     retries and timeouts, and a digest of each of its files
 */
public record ClaimJudge(Document list, Path folder, ModelSpec model, JsonNode identity) {
  private static final String POINTER = "/judge";

  /** Reads the judge's settings and files, and starts nothing. */
  public static Optional<ClaimJudge> of(Workspace workspace) {
    return workspace
        .claimList()
        .filter(list -> list.root().has("judge"))
        .map(list -> of(list, workspace.root().resolve("governance")));
  }

  private static ClaimJudge of(Document list, Path folder) {
    Resolved resolved = Format.named("forbidden-claims").resolve(list.root());
    ModelSpec model = Json.bind(resolved.tree().at(POINTER), ModelSpec.class, Revisions.NEWEST);
    Provider provider = Models.provider(model);
    if (provider.simulated()) {
      throw new Refusal(
          list.invalid(
              POINTER + "/provider",
              "a simulated model cannot read a sentence. Use command, openai or anthropic."));
    }
    if (provider instanceof BatchProvider batching && batching.sendsBatches(model.settings())) {
      throw new Refusal(
          list.invalid(POINTER + "/batch", "a check cannot wait for a batch. Remove 'batch'."));
    }
    ObjectNode identity = (ObjectNode) ModelSpec.withoutPolicy(resolved.frozen().at(POINTER));
    for (Resolved.Input input : resolved.inputs()) {
      try {
        identity
            .withObjectProperty("sha256")
            .put(input.path(), Sha256.of(Files.newInputStream(folder.resolve(input.path()))));
      } catch (IOException e) {
        throw new Refusal(
            list.invalid(
                input.pointer(),
                "cannot read %s, whose path is relative to this file: %s"
                    .formatted(Problem.quote(input.path()), Refusal.explain(e))));
      }
    }
    return new ClaimJudge(list, folder, model, identity);
  }

  String digest() {
    return Sha256.ofJson(identity);
  }

  Problem problem(Code code, String message) {
    return list.problem(POINTER, code, message);
  }
}
