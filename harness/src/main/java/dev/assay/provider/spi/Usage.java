package dev.assay.provider.spi;

/** The tokens that one call took. */
public record Usage(long promptTokens, long completionTokens) {}
