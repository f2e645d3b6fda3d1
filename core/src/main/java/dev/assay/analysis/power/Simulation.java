package dev.assay.analysis.power;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.statistics.AnytimeInterval;
import dev.assay.analysis.statistics.Bootstrap;
import dev.assay.analysis.statistics.Estimation;
import dev.assay.analysis.statistics.Method;
import dev.assay.analysis.statistics.Sample;
import dev.assay.analysis.statistics.Schedule;
import dev.assay.analysis.verdict.Adjudicator;
import dev.assay.analysis.verdict.Case;
import dev.assay.analysis.verdict.Figures;
import dev.assay.analysis.verdict.Verdict;
import dev.assay.io.digest.Draws;
import dev.assay.run.Parallel;
import dev.assay.study.Analysis;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prediction;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Draws studies of one size from a population, and judges each with the functions that a real run
 * uses.
 */
final class Simulation {
  private static final int STUDIES_AT_ONCE = 50;

  private final Analysis analysis;
  private final double mostAlpha;
  private final Hypothesis reported;
  private final Prediction predict;
  private final Population population;
  private final int studies;

  /**
   * Takes the rules for the row alone.
   *
   * @param mostAlpha by which futility is forecast
   */
  Simulation(
      Analysis analysis,
      double mostAlpha,
      Hypothesis hypothesis,
      Population population,
      int studies) {
    this.analysis = analysis;
    this.mostAlpha = mostAlpha;
    this.reported = Hypothesis.of(hypothesis.id(), requireNonNull(hypothesis.estimate()), null);
    this.predict = requireNonNull(hypothesis.predict());
    this.population = population;
    this.studies = studies;
  }

  /** What comes of studies of so many units, if the population is taken as shifted to an effect. */
  Power.Size of(int units, double effect) throws IOException {
    // Moving the prediction one way gives the verdicts of moving every interval the other.
    List<Prediction> moved =
        DoubleStream.of(effect, predict.low(), predict.high())
            .filter(Double::isFinite)
            .mapToObj(truth -> predict.moved(Figures.round(population.truth() - truth)))
            .toList();
    SimulatedStudy[][] ends = new SimulatedStudy[moved.size()][studies];
    double[] widths = new double[studies];
    Parallel.forEach(
        IntStream.iterate(0, from -> from < studies, from -> from + STUDIES_AT_ONCE)
            .boxed()
            .toList(),
        from -> {
          List<Case> cases =
              IntStream.range(from, Math.min(studies, from + STUDIES_AT_ONCE))
                  .mapToObj(study -> draw(study, units))
                  .toList();
          List<@Nullable Estimation> estimations =
              Adjudicator.estimate(
                  analysis,
                  cases,
                  samples -> new Bootstrap(samples, from, 0, analysis.resamples()));
          for (int i = 0; i < cases.size(); i++) {
            Estimation estimation = estimations.get(i);
            for (int truth = 0; truth < ends.length; truth++) {
              ends[truth][from + i] =
                  estimation instanceof AnytimeInterval bets
                      ? SimulatedStudy.stopping(
                          bets,
                          usable(cases.get(i).sample()),
                          moved.get(truth),
                          analysis,
                          mostAlpha)
                      : SimulatedStudy.whole(estimation, moved.get(truth), analysis.alpha(), units);
            }
            // An exact interval's limits take far longer to find than its verdict, and vary little.
            boolean measured =
                estimation != null
                    && ends[0][from + i].verdict() != Verdict.UNADJUDICATED
                    && (i == 0 || estimation.method() != Method.EXACT);
            widths[from + i] =
                measured
                    ? requireNonNull(estimation).interval(analysis.alpha()).width()
                    : Double.NaN;
          }
        });
    return new Power.Size(
        units,
        share(ends[0], Verdict.SUPPORTED),
        share(ends[0], Verdict.REFUTED),
        share(ends[0], Verdict.INCONCLUSIVE),
        share(ends[0], Verdict.UNADJUDICATED),
        Stream.of(ends)
            .skip(1)
            .mapToDouble(onBound -> share(onBound, Verdict.SUPPORTED))
            .max()
            .orElseThrow(),
        DoubleStream.of(widths).filter(Double::isFinite).average().orElse(0) / 2,
        analysis.stopping() == null
            ? null
            : Stream.of(ends[0]).mapToInt(SimulatedStudy::units).average().orElseThrow());
  }

  private Case draw(int study, int units) {
    Sample sample = population.source().draw(units, Draws.of(study, "power"));
    if (analysis.stopping() == null) {
      return new Case(reported, sample, null);
    }
    long largest =
        Collections.max(
            sample.units().stream()
                .collect(Collectors.groupingBy(unit -> unit, Collectors.counting()))
                .values());
    return new Case(reported, sample, null, new Schedule(units, (int) largest, 0));
  }

  private static int[] usable(Sample sample) {
    Map<String, Boolean> units = new LinkedHashMap<>();
    for (int task = 0; task < sample.tasks().size(); task++) {
      units.merge(sample.units().get(task), sample.uses(task), Boolean::logicalOr);
    }
    int[] usable =
        IntStream.concat(IntStream.of(0), units.values().stream().mapToInt(used -> used ? 1 : 0))
            .toArray();
    Arrays.parallelPrefix(usable, Integer::sum);
    return usable;
  }

  private double share(SimulatedStudy[] ends, Verdict verdict) {
    return (double) Stream.of(ends).filter(end -> end.verdict() == verdict).count() / studies;
  }
}
