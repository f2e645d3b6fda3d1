package dev.assay.reducer.spi;

/**
 * A statement, and where its message has it.
 *
 * @param start the index of its first character
 * @param end the index after its last
 */
public record Passage<S>(S statement, int start, int end) {}
