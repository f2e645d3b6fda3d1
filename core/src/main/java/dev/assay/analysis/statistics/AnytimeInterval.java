package dev.assay.analysis.statistics;

import dev.assay.study.Prediction;
import dev.assay.study.estimate.Range;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Waudby-Smith and Ramdas's betting interval for a bounded mean, which holds at every look
 * together. A mean is rejected once bets against it have multiplied their stake enough.
 */
public final class AnytimeInterval extends InvertedInterval {
  /** The largest share of its wealth that one bet can lose. */
  private static final double MOST_STAKED = 0.9;

  private final UnitMeans units;
  private final Schedule schedule;
  private final double firstAlpha;
  private final double[] weights;
  private final Bets upward;
  private final Bets downward;

  /** The bets that the scaled values, or their mirror images, have a mean above some m. */
  private final class Bets {
    private final double[] values;

    /** The size of the bet after each number of units. */
    private final double[] sizes;

    private final double estimate;
    private double mean = 0.5;
    private double variance = 0.25;

    Bets(double[] values) {
      this.values = values;
      sizes = new double[values.length + 1];
      double scale = 2 * StrictMath.log(2 / firstAlpha) / schedule.planned();
      double total = 0;
      double weight = 0;
      double squares = 0;
      for (int i = 0; i < values.length; i++) {
        sizes[i] = Math.sqrt(scale / variance);
        total += weights[i] * values[i];
        weight += weights[i];
        mean = (0.5 + total) / (1 + weight);
        double deviation = weights[i] * (values[i] - mean);
        squares += deviation * deviation;
        variance = (0.25 + squares) / (i + 2);
      }
      sizes[values.length] = Math.sqrt(scale / variance);
      estimate = total / weight;
    }

    LogProduct wealth(double m) {
      LogProduct wealth = new LogProduct();
      double most = MOST_STAKED / m;
      for (int i = 0; i < values.length; i++) {
        wealth.times(1 + (sizes[i] < most ? sizes[i] : most) * weights[i] * (values[i] - m));
      }
      return wealth;
    }

    /**
     * Whether a mean above m is shown, or would be if the units left went two deviations better
     * than forecast.
     */
    boolean inReach(double m, double alpha) {
      LogProduct wealth = wealth(m);
      double bet = Math.min(sizes[values.length], MOST_STAKED / m);
      double weight = 0;
      for (double each : weights) {
        weight += each;
      }
      double left = schedule.left();
      double growth = bet * weight / values.length * (mean - m) - bet * bet * variance / 2;
      double forecast =
          wealth.log()
              + left * growth
              + 2 * bet * Math.sqrt(variance * left * (1 + left / values.length));
      return Math.max(wealth.highestLog(), forecast) >= StrictMath.log(2 / alpha);
    }
  }

  /**
   * Takes a sample whose estimate is a {@linkplain Sample#boundedMean bounded mean}.
   *
   * @param firstAlpha the row's alpha in the first round of multiplicity, which sizes the bets
   */
  public AnytimeInterval(Sample sample, Schedule schedule, double firstAlpha) {
    this(UnitMeans.of(sample), sample.boundedMean().orElseThrow(), schedule, firstAlpha);
  }

  private AnytimeInterval(UnitMeans units, Range range, Schedule schedule, double firstAlpha) {
    super(units, range);
    this.units = units;
    this.schedule = schedule;
    this.firstAlpha = firstAlpha;
    weights = new UnitMeans(units.means(), units.sizes(), schedule.largest()).weights();
    upward = new Bets(units.scaled(range, false));
    downward = new Bets(units.scaled(range, true));
  }

  /** The interval as it was when so many usable units had been run, and so many were left. */
  public AnytimeInterval earlier(int usable, int left) {
    return new AnytimeInterval(
        units.only(IntStream.range(0, usable).toArray()),
        range,
        new Schedule(schedule.planned(), schedule.largest(), left),
        firstAlpha);
  }

  @Override
  public Method method() {
    return Method.ANYTIME;
  }

  @Override
  double tail(boolean mirrored, double m) {
    Bets bets = mirrored ? downward : upward;
    // An early run of luck can reject the estimate itself, which the interval must still hold.
    return m > bets.estimate ? 1 : StrictMath.exp(-bets.wealth(m).highestLog());
  }

  /** Whether units are left, and yet are not forecast to support or refute the prediction. */
  public boolean isFutile(Prediction predict, double alpha) {
    double[] marks =
        DoubleStream.of(predict.low(), predict.high())
            .filter(Double::isFinite)
            .map(bound -> Range.UNIT.clip((bound - range.low()) / range.width()))
            .toArray();
    double low = marks[0];
    double high = marks[marks.length - 1];
    return schedule.left() > 0
        && !upward.inReach(high, alpha)
        && !downward.inReach(1 - low, alpha)
        && !(upward.inReach(low, alpha) && downward.inReach(1 - high, alpha));
  }
}
