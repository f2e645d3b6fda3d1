package dev.assay.provider.api;

import dev.assay.io.json.Json;
import dev.assay.provider.batch.BatchClient;
import dev.assay.provider.batch.BatchProvider;
import dev.assay.provider.http.Address;
import dev.assay.provider.http.Connection;
import dev.assay.provider.spi.CallFailure;
import dev.assay.provider.spi.Model;
import dev.assay.provider.spi.Site;
import dev.assay.provider.spi.Terms;
import dev.assay.spi.Settings;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.net.ssl.SSLSocketFactory;

/**
 * What the {@code openai} and {@code anthropic} providers share, which is all but their schemas.
 */
abstract class ApiProvider implements BatchProvider {
  /** The origins that have answered this process, which tells a lost server from a wrong URL. */
  private static final Set<String> REPLIED_ORIGINS = ConcurrentHashMap.newKeySet();

  @Override
  public int revision() {
    return 1;
  }

  @Override
  public boolean simulated() {
    return false;
  }

  @Override
  public Optional<String> whyLocal(Settings settings) {
    Optional<Address> address = Address.parse(settings.as(Options.class).baseUrl());
    if (address.filter(Address::loopback).isPresent()) {
      return Optional.of("base_url is a loopback address");
    }
    return address
        .filter(found -> !found.query().matches("(\\?api-version=[\\w.-]*)?"))
        .map(
            found ->
                "base_url has a query, which may hold a secret and would be sent with the job");
  }

  @Override
  public Terms terms(Settings settings) {
    Options options = settings.as(Options.class);
    return new Terms(
        Address.parse(options.baseUrl()).map(Address::origin).orElse("invalid"),
        options.retries(),
        options.retryWait(),
        options.requestsPerMinute(),
        options.charged(),
        options.wire() == Api.EMBEDDINGS ? Integer.valueOf(0) : options.maxTokens(),
        options.extra().isEmpty() ? 0 : Json.bytes(options.extra()).length,
        true);
  }

  @Override
  public List<String> lacks(Settings settings, Site site) {
    List<String> faults = new ArrayList<>();
    Access.resolve(settings.as(Options.class), site, faults);
    return faults;
  }

  @Override
  public Model open(Settings settings, Site site) {
    return open(settings, site, Connection::defaultTls, REPLIED_ORIGINS);
  }

  static ApiModel open(
      Settings settings, Site site, Supplier<SSLSocketFactory> tls, Set<String> repliedOrigins) {
    Options options = settings.as(Options.class);
    List<String> faults = new ArrayList<>();
    Access access =
        Access.resolve(options, site, faults)
            .orElseThrow(
                () ->
                    new CallFailure(CallFailure.Kind.FATAL, String.join(" ", faults), false, null));
    return new ApiModel(
        options,
        access,
        new Connection(
            access.server(),
            access.proxy(),
            access.headers(options.wire()),
            options.timeout(),
            tls),
        new FailureClassifier(options, access, repliedOrigins, Clock.systemUTC()));
  }

  @Override
  public boolean sendsBatches(Settings settings) {
    return settings.as(Options.class).batch();
  }

  @Override
  public BatchClient openBatches(Settings settings, Site site) {
    ApiModel model = open(settings, site, Connection::defaultTls, REPLIED_ORIGINS);
    return model.api() == Api.MESSAGES ? new AnthropicBatches(model) : new OpenAiBatches(model);
  }
}
