package dev.assay.provider.openai;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.provider.spi.Terms;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The provider's settings, as its schema describes them. */
record Options(
    String model,
    String baseUrl,
    String apiKeyEnv,
    @Nullable Double temperature,
    @Nullable Integer maxTokens,
    String maxTokensField,
    Map<String, JsonNode> extra,
    int retries,
    double retryWait,
    double timeout,
    @Nullable Double requestsPerMinute,
    Terms.@Nullable Price price) {

  String otherTokensField() {
    return maxTokensField.equals("max_tokens") ? "max_completion_tokens" : "max_tokens";
  }
}
