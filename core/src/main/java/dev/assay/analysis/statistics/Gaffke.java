package dev.assay.analysis.statistics;

import java.util.Arrays;

/** Computes Gaffke's p-value for the hypothesis that values in 0..1 have a mean of at most m. */
final class Gaffke {
  /**
   * The recursion takes quadratic time, so a saddlepoint formula serves for more units than this.
   */
  private static final int MOST_BY_RECURSION = 2000;

  /** Processors are slow on smaller numbers, and no level comes near this one. */
  private static final double NEGLIGIBLE = 1e-200;

  private static final int MOST_STEPS = 100;

  private Gaffke() {}

  static double tail(double[] values, double[] weights, double m) {
    double[] d = new double[values.length + 1];
    for (int i = 0; i < values.length; i++) {
      d[i] = weights[i] * (values[i] - m);
    }
    d[values.length] = -m;
    return values.length <= MOST_BY_RECURSION ? recursion(d) : saddlepoint(d);
  }

  /** The chance that a sum of independent exponentials, with these factors, is at most zero. */
  private static double recursion(double[] d) {
    Arrays.sort(d);
    int negatives = 0;
    while (negatives < d.length && d[negatives] < 0) {
      negatives++;
    }
    double[] chances = Units.ones(negatives);
    double last = 1;
    for (double gain : d) {
      if (gain > 0) {
        last = 0;
        for (int j = negatives - 1; j >= 0; j--) {
          double share = 1 / (gain - d[j]);
          last = -d[j] * share * chances[j] + gain * share * last;
          chances[j] = last < NEGLIGIBLE ? 0 : last;
        }
      }
    }
    return last;
  }

  private static double saddlepoint(double[] d) {
    double sum = 0;
    double least = 0;
    for (double each : d) {
      sum += each;
      least = each < least ? each : least;
    }
    if (sum <= 0 || least >= 0) {
      return sum <= 0 ? 1 : 0;
    }
    double t = root(d, -1 / least);
    LogProduct product = new LogProduct();
    double squares = 0;
    for (double each : d) {
      product.times(1 + t * each);
      double ratio = each / (1 + t * each);
      squares += ratio * ratio;
    }
    double r = Math.sqrt(Math.max(0, 2 * product.log()));
    return r < 0.01 ? 1 : Formulas.normalTail(r + StrictMath.log(t * Math.sqrt(squares) / r) / r);
  }

  /** Solves sum(d / (1 + t d)) = 0 by Newton's method, halving whenever a step would overshoot. */
  private static double root(double[] d, double most) {
    double low = 0;
    double high = most;
    double t = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
      double sum = 0;
      double slope = 0;
      for (double each : d) {
        double ratio = each / (1 + t * each);
        sum += ratio;
        slope += ratio * ratio;
      }
      low = sum > 0 ? t : low;
      high = sum > 0 ? high : t;
      double next = t + sum / slope;
      if (Math.abs(next - t) <= 1e-11 * t) {
        return next;
      }
      t = next > low && next < high ? next : (low + high) / 2;
    }
    return low;
  }
}
