package dev.assay.provider.command;

import dev.assay.process.Program;
import dev.assay.provider.spi.Terms;
import java.util.List;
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

  Program program() {
    return new Program(command, files, env);
  }
}
