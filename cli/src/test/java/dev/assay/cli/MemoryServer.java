package dev.assay.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Studies whose model and embedder are one scripted server. */
final class MemoryServer {
  private MemoryServer() {}

  static boolean embeds(ChatServer.Asked asked) {
    return asked.path().equals("/v1/embeddings");
  }

  /**
   * Lists the vectors last to first, which the API allows, and counts seven tokens for each text.
   */
  static ChatServer.Answer vectors(ChatServer.Asked asked, Function<String, List<Double>> vector) {
    List<Object> data = new ArrayList<>();
    for (JsonNode text : asked.body().path("input")) {
      data.add(0, Map.of("index", data.size(), "embedding", vector.apply(text.asText())));
    }
    return ChatServer.status(
        200,
        Json.tree(Map.of("data", data, "usage", Map.of("prompt_tokens", 7 * data.size())))
            .toString());
  }

  static Lab lab(Path root, ChatServer server, String tasks, String arms) {
    String api = "provider: openai, base_url: '" + server.url() + "'";
    return new Lab(root)
        .registers(
            """
            format: 1
            question: How well does it do?
            analysis: {resamples: 1000}
            hypotheses:
              - {id: H1, statement: Its accuracy., estimate: accuracy(b)}
            """)
        .spec(
            """
            format: 1
            study: s
            prereg: ../prereg/s.yaml
            trials: 1
            tasks:
              - {%s}
            models:
              m: {%s, model: m, max_tokens: 50, concurrency: 1}
            %s
            arms:
              b: %s
            """
                .formatted(
                    tasks,
                    api,
                    arms.contains("embedder")
                        ? "embedders: {e: {%s, model: e, api: embeddings}}".formatted(api)
                        : "",
                    arms));
  }
}
