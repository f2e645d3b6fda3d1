package dev.assay.grader.spi;

import java.util.Optional;

/** A grader with its settings applied. The same key and reply always get the same mark. */
@FunctionalInterface
public interface Marker {
  /** Whether a reply is right, given a key that has no {@link #fault}. */
  boolean accepts(String key, String reply);

  /** Why a key cannot be graded against, and what to do, as words that follow "the key". */
  default Optional<String> fault(String key) {
    return Optional.empty();
  }
}
