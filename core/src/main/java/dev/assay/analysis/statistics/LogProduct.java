package dev.assay.analysis.statistics;

/**
 * Gives the logarithm of a long product of positive factors. Multiplying is many times faster than
 * adding logarithms, which are taken only when the product nears the limits of a double.
 */
final class LogProduct {
  private static final double LARGE = 1e100;

  private double earlier;
  private double earlierPeak = Double.NEGATIVE_INFINITY;
  private double product = 1;
  private double peak;

  void times(double factor) {
    product *= factor;
    peak = product > peak ? product : peak;
    if (product > LARGE || product < 1 / LARGE) {
      earlierPeak = highestLog();
      earlier = log();
      product = 1;
      peak = 0;
    }
  }

  double log() {
    return earlier + StrictMath.log(product);
  }

  /** The highest that the logarithm has been after any factor. */
  double highestLog() {
    return Math.max(earlierPeak, earlier + StrictMath.log(peak));
  }
}
