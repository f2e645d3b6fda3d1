package dev.assay.analysis.statistics;

import dev.assay.study.Analysis;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Range;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a row's point estimate and its interval at any level, from its sample and bootstrap
 * replicates, or says why there is no interval. It keeps nothing that grows with the sample.
 */
public final class Inference implements Estimation {
  private static final double MOST_UNDEFINED = 0.01;

  /** Cochran's rule, n > 25 g² for data of skewness g, as a bound on the skewness of their mean. */
  private static final double MOST_SKEW = 0.2;

  private final int resamples;

  private final Map<Estimate, Intervals> divisors = new LinkedHashMap<>();
  private final @Nullable Intervals intervals;
  private final @Nullable String obstacle;

  /** A verdict reads one interval several times, and its quantiles are slow to find. */
  private Range last = Range.ALL;

  private double lastAlpha = Double.NaN;

  /** Takes every replicate of the sample, at least two. */
  public Inference(Sample sample, Replicates replicates, Analysis.Interval choice) {
    List<Estimate> divisorEstimates = sample.estimate().divisors();
    int all = replicates.values().length;
    if (all < 2 || replicates.divisors().size() != divisorEstimates.size()) {
      throw new IllegalArgumentException("need two or more replicates of " + sample.estimate());
    }
    resamples = all;

    Units units = new Units(sample);
    ReplicateDistribution spread = new ReplicateDistribution(replicates.values());
    if (Double.isNaN(sample.estimate().evaluate(units.means()))) {
      intervals = null;
      obstacle = "The estimate is undefined on these data: it divides by zero or overflows.";
    } else if (all - spread.size() > MOST_UNDEFINED * all) {
      intervals = null;
      obstacle =
          "The estimate is undefined in "
              + (all - spread.size())
              + " of "
              + all
              + " resamples, which is over 1%.";
    } else {
      intervals = new Intervals(sample.estimate(), units, spread, choice);
      obstacle =
          intervals.hasNoInterval()
              ? "The estimate does not vary between resamples and has no known range, so nothing"
                  + " bounds it."
              : null;
      for (int i = 0; i < divisorEstimates.size(); i++) {
        Estimate divisor = divisorEstimates.get(i);
        ReplicateDistribution own = new ReplicateDistribution(replicates.divisors().get(i));
        if (own.size() > 0) {
          divisors.put(divisor, new Intervals(divisor, units, own, choice));
        }
      }
    }
  }

  /** Whether any level could have an interval. */
  public boolean hasIntervals() {
    return obstacle == null;
  }

  /** Frees most of the replicates. Afterwards, ask for no interval at a larger alpha than this. */
  public void limitTo(double alpha) {
    Stream.concat(Stream.ofNullable(intervals), divisors.values().stream())
        .forEach(each -> each.spread().keepTails(alpha / 2));
  }

  @Override
  public Optional<String> whyNoInterval(double alpha) {
    if (obstacle != null) {
      return Optional.of(obstacle);
    }
    for (Map.Entry<Estimate, Intervals> divisor : divisors.entrySet()) {
      // A divisor that never varies is not zero, or the estimate would be undefined.
      if (!divisor.getValue().hasNoInterval() && divisor.getValue().at(alpha).clip(0) == 0) {
        return Optional.of("The interval of the divisor " + divisor.getKey() + " includes zero.");
      }
    }
    return interval(alpha).bounded()
        ? Optional.empty()
        : Optional.of("The values are too large for an interval to be computed.");
  }

  @Override
  public Range interval(double alpha) {
    if (alpha != lastAlpha) {
      last = defined().at(alpha);
      lastAlpha = alpha;
    }
    return last;
  }

  @Override
  public double value() {
    return defined().value();
  }

  @Override
  public Method method() {
    return defined().method();
  }

  @Override
  public double resolution() {
    return method().resamples() ? 2.0 / (resamples + 1) : 0;
  }

  @Override
  public boolean skewed() {
    ReplicateDistribution spread = defined().spread();
    double chance = 3 * Math.sqrt(6.0 / spread.size());
    return method().resamples() && Math.abs(spread.skewness()) > Math.max(MOST_SKEW, chance);
  }

  @Override
  public boolean constant() {
    return defined().constant();
  }

  /** The same analysis with the missing outcomes at their two extremes, where they have any. */
  public static List<Inference> extremes(
      Sample sample, Replicates replicates, Analysis.Interval choice) {
    List<Sample> filled = MissingOutcomeBounds.of(sample);
    if (filled.size() != replicates.extremes().size()) {
      throw new IllegalArgumentException("the replicates are not those of " + sample.estimate());
    }
    return IntStream.range(0, filled.size())
        .mapToObj(i -> new Inference(filled.get(i), replicates.extremes().get(i), choice))
        .toList();
  }

  private Intervals defined() {
    if (intervals == null) {
      throw new IllegalStateException(obstacle);
    }
    return intervals;
  }
}
