package dev.assay.provider.spi;

import org.jspecify.annotations.Nullable;

/**
 * A model's answer.
 *
 * @param usage absent when the model did not say: unknown, never zero
 */
public record Reply(String content, @Nullable Usage usage) {}
