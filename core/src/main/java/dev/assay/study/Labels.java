package dev.assay.study;

import java.nio.file.Path;

/**
 * Asks for reference labels on a random part of the tasks, by which a judge's marks are corrected.
 *
 * @param file where the labels will be, relative to the pre-registration
 * @param measure what the judge gives, and the labels stand in for
 * @param count how many tasks, or clusters, are drawn
 */
public record Labels(String file, String measure, int count) {
  /** With fewer labelled tasks or clusters, the interval's level is not known. */
  public static final int FEWEST = 20;

  /**
   * The name under which each trajectory's mean of the measure is kept. No user's metric has it.
   */
  public static final String JUDGED = "(judged)";

  /** Where the file is, given the folder of the spec. */
  public Path path(Path specs, Spec spec) {
    return specs.resolve(spec.prereg()).resolveSibling(file).normalize();
  }
}
