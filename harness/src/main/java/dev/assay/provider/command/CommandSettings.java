package dev.assay.provider.command;

import dev.assay.process.Launch;
import dev.assay.provider.spi.Site;
import dev.assay.provider.spi.Terms;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The settings of the {@code command} provider, which its schema describes. */
record CommandSettings(
    List<String> command,
    List<String> files,
    List<String> env,
    @Nullable Integer maxTokens,
    int retries,
    double retryWait,
    double timeout,
    @Nullable Double requestsPerMinute,
    Terms.@Nullable Price price,
    boolean stateless) {

  Launch launch(Site site) {
    Map<String, String> secrets = new TreeMap<>();
    env.forEach(name -> site.secrets().apply(name).ifPresent(value -> secrets.put(name, value)));
    return new Launch(command, site.folder(), secrets);
  }
}
