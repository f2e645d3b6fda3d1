package dev.assay.grader.spi;

/** Marks by rule. The same key and reply always get the same mark. */
@FunctionalInterface
public non-sealed interface Marker extends Marking {
  /** Whether a reply is right, given a key that has no {@link #fault}. */
  boolean accepts(String key, String reply);
}
