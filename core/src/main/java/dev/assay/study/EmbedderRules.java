package dev.assay.study;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.yaml.Document;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Checks that a spec's embedders are embedding models, that arms use each, and that no other model
 * is one.
 */
final class EmbedderRules {
  private static final String API = "embeddings";

  private EmbedderRules() {}

  static void check(Spec spec, Document document, List<Problem> problems) {
    BiConsumer<String, String> refuse = (at, why) -> problems.add(document.invalid(at, why));
    spec.arms()
        .forEach(
            (name, arm) -> {
              String embedder = arm.embedder();
              if (embedder != null && !spec.embedders().containsKey(embedder)) {
                refuse.accept(
                    Document.child("/arms", name) + "/embedder",
                    "unknown embedder "
                        + Problem.quote(embedder)
                        + ". "
                        + (spec.embedders().isEmpty()
                            ? "Describe it under 'embedders', as a model is described."
                            : Suggestions.forWord(embedder, spec.embedders().keySet())));
              }
            });
    spec.embedders()
        .forEach(
            (name, model) ->
                fault(spec, name, model)
                    .ifPresent(why -> refuse.accept(Document.child("/embedders", name), why)));
    for (String section : List.of("models", "judges")) {
      document
          .root()
          .path(section)
          .forEachEntry(
              (name, model) -> {
                if (model.path("api").asText().equals(API)) {
                  refuse.accept(
                      Document.child("/" + section, name),
                      "an embedding model writes no replies. Move it under 'embedders'.");
                }
              });
    }
  }

  private static Optional<String> fault(Spec spec, String name, ModelSpec model) {
    JsonNode settings = model.settings().tree();
    if (spec.models().containsKey(name) || spec.judges().containsKey(name)) {
      return Optional.of(Problem.quote(name) + " also names a model or a judge. Rename one.");
    }
    if (!settings.path("api").asText().equals(API)) {
      return Optional.of("an embedder needs 'provider: openai' and 'api: embeddings'.");
    }
    if (settings.has("temperature")
        || settings.has("max_tokens")
        || settings.path("batch").asBoolean()) {
      return Optional.of("an embedder takes no 'temperature', 'max_tokens' or 'batch'. Remove it.");
    }
    return spec.arms().values().stream().anyMatch(arm -> name.equals(arm.embedder()))
        ? Optional.empty()
        : Optional.of(
            "nothing uses this embedder. Give an arm 'embedder: " + name + "', or remove it.");
  }
}
