package dev.assay.provider.simulated;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;

/**
 * Gives the chance that the simulated model recalls a statement. That is the product of a factor
 * for the context's length and a factor for the statement's position in it.
 *
 * @param recall the chance at the edge of a very short context
 * @param halfLength the context length, in tokens, at which the chance is halved
 * @param steepness how sharply the chance falls around that length
 * @param middle the chance in the middle of the context, as a share of that at its edges
 */
@JsonIgnoreProperties("preset") // The schema has already filled in its values.
record RecallCurve(double recall, double halfLength, double steepness, double middle) {
  double atLength(long tokens) {
    // Math.pow may differ between machines, and a run must not.
    return recall / (1 + StrictMath.pow(tokens / halfLength, steepness));
  }

  /** The factor for a position between 0, the start of the context, and 1, its end. */
  double atPosition(double position) {
    double fromMiddle = 2 * position - 1;
    return middle + (1 - middle) * fromMiddle * fromMiddle;
  }
}
