package dev.assay.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.power.Population;
import dev.assay.analysis.power.Power;
import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.Sample;
import dev.assay.study.Analysis;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prediction;
import dev.assay.study.estimate.Estimate;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Counts what stopping early saves and costs, in simulated studies of paired 0/1 outcomes. The
 * planned effect has a power of 80% when all of 400 tasks are run.
 */
public final class StoppingBenchmark {
  private static final int TASKS = 400;
  private static final double PLANNED_EFFECT = 0.063;

  /** The share of tasks on which the arms differ. */
  private static final double DISCORDANT = 0.2;

  private static final int STUDIES = 10_000;
  private static final Hypothesis GAIN =
      Hypothesis.of("H1", "accuracy(b) - accuracy(a)", new Prediction(0.0, null, null));

  private StoppingBenchmark() {}

  public static void main(String[] args) throws IOException {
    for (double times : new double[] {0, 1, 1.5, 2, 3}) {
      compare(times, TASKS);
    }
    compare(1, 560);
  }

  private static void compare(double times, int allowed) throws IOException {
    Power.Size fixed = simulate(times * PLANNED_EFFECT, TASKS, null);
    Power.Size stopped = simulate(times * PLANNED_EFFECT, allowed, new Analysis.Stopping(20));
    double run = requireNonNull(stopped.expectedUnits());
    System.out.printf(
        Locale.ROOT,
        "%.1f times the effect, %d allowed: %.0f run, %.0f%% saved, SUPPORTED in %.1f%% against"
            + " %.1f%% of fixed studies%n",
        times,
        allowed,
        run,
        100 * (1 - run / TASKS),
        100 * stopped.supported(),
        100 * fixed.supported());
  }

  private static Power.Size simulate(double effect, int tasks, Analysis.@Nullable Stopping stopping)
      throws IOException {
    // Neither method reads the replicates, so the fewest will do.
    Analysis analysis =
        new Analysis(
            0.05,
            Analysis.Multiplicity.NONE,
            Analysis.Interval.AUTO,
            2,
            10,
            new Analysis.Missing(Analysis.Rule.DROP_TASK, 0),
            List.of(),
            null,
            stopping);
    Estimate estimate = GAIN.parsed();
    double gaining = (DISCORDANT + effect) / 2;
    Population pairs =
        new Population(
            effect,
            "task",
            false,
            (count, draws) -> {
              double[] u = draws.doubles(count).toArray();
              return new Sample(
                  estimate,
                  IntStream.range(0, count).mapToObj(Sample::drawnId).toList(),
                  List.of(),
                  List.of(
                      Column.complete(
                          DoubleStream.of(u).map(each -> each < gaining ? 1 : 0).toArray(), true),
                      Column.complete(
                          DoubleStream.of(u)
                              .map(each -> each >= gaining && each < DISCORDANT ? 1 : 0)
                              .toArray(),
                          true)),
                  0);
            });
    return new Power(analysis, analysis.alpha(), GAIN, pairs, effect, STUDIES).simulate(tasks);
  }
}
