package dev.assay.analysis.verdict;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.statistics.AnytimeInterval;
import dev.assay.analysis.statistics.Estimation;
import dev.assay.analysis.statistics.ExactInterval;
import dev.assay.analysis.statistics.Inference;
import dev.assay.analysis.statistics.Method;
import dev.assay.analysis.statistics.MissingOutcomeBounds;
import dev.assay.analysis.statistics.PredictionPowered;
import dev.assay.analysis.statistics.QuantileInterval;
import dev.assay.analysis.statistics.Replicates;
import dev.assay.analysis.statistics.Sample;
import dev.assay.analysis.statistics.Schedule;
import dev.assay.study.Analysis;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prediction;
import dev.assay.study.SignalMetric;
import dev.assay.study.estimate.Range;
import dev.assay.study.estimate.Term;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Judges one row on its own, at whatever alpha the multiplicity correction gives it, and writes its
 * reason and statistical caveats.
 */
final class RowJudge {
  /** Below this many units, simulated error rates are well above their nominal level. */
  private static final int FEW_UNITS = 50;

  private static final int MILLION = 1_000_000;

  private final Analysis analysis;
  private final Hypothesis hypothesis;
  private final Sample sample;
  private final int effective;
  private final @Nullable Schedule schedule;
  private final double firstAlpha;

  /** The ruling, once no alpha can change it. */
  private @Nullable Ruling settled;

  private @Nullable Estimation inference;
  private List<? extends Estimation> extremes = List.of();
  private final boolean needsReplicates;
  private @Nullable BigDecimal p;

  /** Takes the row's alpha in the first round of the correction. */
  RowJudge(Analysis analysis, Case row, double firstAlpha) {
    this.analysis = analysis;
    this.firstAlpha = firstAlpha;
    hypothesis = row.hypothesis();
    sample = row.sample();
    schedule = row.schedule();
    effective = sample.effective();
    String refusal = row.fault() != null ? row.fault() : Shortfall.of(analysis, sample, effective);
    settled = refusal == null ? null : Ruling.unadjudicated(refusal);
    inference = refusal == null ? withoutReplicates(sample) : null;
    needsReplicates = refusal == null && inference == null;
    if (inference != null && hypothesis.predict() != null) {
      p = smallestAlpha(inference);
      extremes =
          MissingOutcomeBounds.of(sample).stream()
              .map(filled -> requireNonNull(withoutReplicates(filled)))
              .toList();
    }
  }

  /** The method that the plan and the estimate call for, unless it is the bootstrap's. */
  private @Nullable Estimation withoutReplicates(Sample data) {
    if (data.estimate().isLoneQuantile()) {
      return new QuantileInterval(data);
    }
    if (data.isLabelled()) {
      return new PredictionPowered(data);
    }
    if (data.boundedMean().isEmpty()) {
      return null;
    }
    if (schedule != null) {
      return new AnytimeInterval(data, schedule, firstAlpha);
    }
    return analysis.interval() == Analysis.Interval.EXACT ? new ExactInterval(data) : null;
  }

  /** Whether the row must be given its replicates before it is judged. */
  boolean needsReplicates() {
    return needsReplicates && settled == null;
  }

  /** Reads all of the row's replicates, and keeps what it needs for any alpha up to this one. */
  void read(Replicates replicates, double mostAlpha) {
    if (replicates.from() != 0 || replicates.values().length != analysis.resamples()) {
      throw new IllegalArgumentException(
          hypothesis.id() + " needs exactly the first " + analysis.resamples() + " replicates");
    }
    Analysis.Interval choice =
        analysis.interval() == Analysis.Interval.EXACT
            ? Analysis.Interval.AUTO
            : analysis.interval();
    Inference own = new Inference(sample, replicates, choice);
    if (hypothesis.predict() != null && own.hasIntervals()) {
      p = smallestAlpha(own);
      List<Inference> filled = Inference.extremes(sample, replicates, choice);
      filled.forEach(extreme -> extreme.limitTo(mostAlpha));
      extremes = filled;
    }
    own.limitTo(mostAlpha);
    inference = own;
  }

  /** Rules on a row whose alpha will not change, and keeps none of its replicates. */
  void settle(Replicates replicates, double alpha) {
    read(replicates, alpha);
    settled = ruling(alpha);
    inference = null;
    extremes = List.of();
  }

  Hypothesis hypothesis() {
    return hypothesis;
  }

  Sample sample() {
    return sample;
  }

  /** Absent when the row has no interval at any level, or is settled. */
  @Nullable Estimation estimation() {
    return inference;
  }

  Verdict verdict(double alpha) {
    return inference == null ? requireNonNull(settled).verdict() : verdict(inference, alpha);
  }

  private Verdict verdict(Estimation source, double alpha) {
    return Verdict.of(hypothesis.predict(), source, alpha);
  }

  Ruling ruling(double alpha) {
    if (inference == null) {
      return requireNonNull(settled);
    }
    Optional<String> obstacle = inference.whyNoInterval(alpha);
    if (obstacle.isPresent()) {
      return Ruling.unadjudicated(obstacle.get());
    }
    Range interval = inference.interval(alpha);
    BigDecimal low = Figures.round(interval.low());
    BigDecimal high = Figures.round(interval.high());
    Verdict verdict = Verdict.of(hypothesis.predict(), low, high);
    Figures figures =
        new Figures(
            Figures.round(inference.value()),
            low,
            high,
            Figures.round(1 - alpha),
            p,
            inference.method().word(),
            low.signum() > 0 ? "positive" : high.signum() < 0 ? "negative" : "unclear",
            robust(inference.method(), verdict, alpha));
    Prediction predict = hypothesis.predict();
    boolean futile =
        verdict == Verdict.INCONCLUSIVE
            && predict != null
            && inference instanceof AnytimeInterval bets
            && bets.isFutile(predict, analysis.mostAlpha(firstAlpha));
    String reason =
        reason(verdict, figures)
            + (futile
                ? " The tasks that were left were unlikely to decide it, so it was given up for"
                    + " futility."
                : "");
    return new Ruling(verdict, figures, reason, caveats(inference, verdict, alpha), futile);
  }

  private String robust(Method method, Verdict verdict, double alpha) {
    if (!verdict.decides()
        || (!method.isExact() && (method == Method.PPI || sample.boundedMean().isEmpty()))) {
      return "";
    }
    return method.isExact() || verdict(new ExactInterval(sample), alpha) == verdict ? "yes" : "no";
  }

  /** Bisects the alphas that six decimals can show. Intervals narrow as alpha grows. */
  private BigDecimal smallestAlpha(Estimation source) {
    int tooSmall = Math.max(1, (int) Math.ceil(source.resolution() * MILLION)) - 1;
    int enough = MILLION;
    while (enough - tooSmall > 1) {
      int middle = (tooSmall + enough) / 2;
      if (verdict(source, (double) middle / MILLION).decides()) {
        enough = middle;
      } else {
        tooSmall = middle;
      }
    }
    return BigDecimal.valueOf(enough, Estimation.DECIMALS);
  }

  private String reason(Verdict verdict, Figures figures) {
    String interval =
        "%s interval [%s, %s]"
            .formatted(
                Shortfall.percent(figures.level().doubleValue()),
                figures.low().toPlainString(),
                figures.high().toPlainString());
    Prediction prediction = hypothesis.predict();
    if (prediction == null) {
      return "Nothing was predicted, so the " + interval + " is only reported.";
    }
    String relation =
        switch (verdict) {
          case SUPPORTED -> "lies wholly inside";
          case REFUTED -> "lies wholly outside";
          default -> "touches or straddles a bound of";
        };
    return "The "
        + interval
        + " "
        + relation
        + " the predicted region, "
        + prediction.words()
        + ".";
  }

  private List<String> caveats(Estimation source, Verdict verdict, double alpha) {
    List<String> caveats = new ArrayList<>();
    if (source.constant()) {
      caveats.add("The terms of the estimate cancel, so no data could change its value.");
    }
    if (schedule != null && source.method() != Method.ANYTIME) {
      caveats.add("The interval ignores the stop, so it may miss more often than its level says.");
    }
    if (effective < FEW_UNITS && !source.method().isExact()) {
      caveats.add(
          "Few "
              + Shortfall.unit(sample)
              + "s: with "
              + effective
              + ", the interval may miss more often than its level says.");
    }
    for (int term = 0; term < sample.columns().size(); term++) {
      OptionalDouble rate = sample.baseRate(term);
      if (rate.isPresent()) {
        caveats.add(baseRate(sample.estimate().terms().get(term), rate.getAsDouble()));
      }
    }
    if (source.skewed()) {
      caveats.add(
          "The resampled estimate is skewed, so the interval may miss more often than its level"
              + " says.");
    }
    if (verdict != Verdict.REPORTED && MissingOutcomeBounds.unbounded(sample)) {
      caveats.add("The missing outcomes have no known range, so they could change the verdict.");
    }
    if (verdict != Verdict.REPORTED) {
      String others =
          extremes.stream()
              .map(extreme -> verdict(extreme, alpha))
              .filter(other -> other != verdict)
              .distinct()
              .map(Verdict::name)
              .collect(Collectors.joining(" or "));
      if (!others.isEmpty()) {
        caveats.add(
            "The worst values for the missing outcomes would change the verdict to "
                + others
                + ".");
      }
    }
    return caveats;
  }

  /** Says what a signal that knows nothing would score on a term. */
  private static String baseRate(Term term, double rate) {
    String shown = Figures.round(rate).toPlainString();
    return SignalMetric.of(term.metric()) == SignalMetric.ACCURACY
        ? "The base rate of failure behind %s is %s, so a signal that never fires would get %s."
            .formatted(term, shown, Figures.round(1 - rate).toPlainString())
        : "A constant score on the trajectories behind %s would get their base rate of failure, %s."
            .formatted(term, shown);
  }
}
