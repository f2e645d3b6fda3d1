package dev.assay.grader.spi;

import java.util.Optional;

/** A grader with its settings applied: it marks a reply itself, or has a model do so. */
public sealed interface Marking permits Marker, Referee {
  /** Why a key cannot be graded against, and what to do, as words that follow "the key". */
  default Optional<String> fault(String key) {
    return Optional.empty();
  }
}
