package dev.assay.provider.spi;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where a study is being run.
 *
 * @param folder the spec's, against which its relative paths resolve
 * @param secrets a variable's value, from the environment or else the workspace's {@code .env}
 */
public record Site(Path folder, Function<String, Optional<String>> secrets) {}
