package dev.assay.provider.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.json.Json;
import dev.assay.provider.spi.Terms;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings of either provider, as their schemas describe them. Each lacks a few. */
record Options(
    String model,
    String baseUrl,
    String apiKeyEnv,
    Map<String, String> headersEnv,
    @JsonProperty("api") @Nullable String openAiApi,
    @Nullable Double temperature,
    @Nullable Integer maxTokens,
    @Nullable String maxTokensField,
    @Nullable JsonNode thinking,
    @Nullable JsonNode cache,
    Map<String, JsonNode> extra,
    boolean batch,
    int retries,
    double retryWait,
    double timeout,
    @Nullable Double requestsPerMinute,
    Terms.@Nullable Price price) {
  private static final double BATCH_SHARE = 0.5;

  /** What Anthropic charges for a write to the cache, as a multiple of the price of input. */
  private static final double CACHE_WRITE = 1.25;

  private static final double CACHE_WRITE_FOR_AN_HOUR = 2;

  Api wire() {
    if (openAiApi == null) {
      return Api.MESSAGES;
    }
    return Api.valueOf(openAiApi.toUpperCase(Locale.ROOT));
  }

  /** The fields that every request starts with, in which the API calls the token limit this. */
  ObjectNode fields(String limit) {
    ObjectNode fields = Json.object().put("model", model);
    if (temperature != null) {
      fields.put("temperature", temperature);
    }
    if (maxTokens != null) {
      fields.put(limit, maxTokens);
    }
    return fields.setAll(extra);
  }

  /** The mark that asks Anthropic to cache a prompt, if the settings ask for that. */
  Optional<JsonNode> cacheControl() {
    if (cache == null || !(cache.isTextual() || cache.asBoolean())) {
      return Optional.ofNullable(extra.get("cache_control"));
    }
    ObjectNode control = Json.object().put("type", "ephemeral");
    return Optional.of(cache.isTextual() ? control.set("ttl", cache) : control);
  }

  /** The price that is paid, given the list price in the settings. */
  Terms.@Nullable Price charged() {
    if (price == null) {
      return null;
    }
    double write = 1;
    if (wire() == Api.MESSAGES) {
      write =
          cacheControl()
              .map(
                  control ->
                      control.path("ttl").asText().equals("1h")
                          ? CACHE_WRITE_FOR_AN_HOUR
                          : CACHE_WRITE)
              .orElse(write);
    }
    double share = batch ? BATCH_SHARE : 1;
    return new Terms.Price(
        share * price.input(),
        share * price.output(),
        share * requireNonNullElse(price.cachedInput(), price.input()),
        share * requireNonNullElse(price.cacheWrite(), write * price.input()),
        share * requireNonNullElse(price.reasoning(), price.output()));
  }
}
