package dev.assay.analysis.power;

import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.Sample;
import dev.assay.study.Hypothesis;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Range;
import dev.assay.study.estimate.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * The population from which a power simulation draws its tasks. It is either a pilot's sample or an
 * assumed distribution.
 *
 * @param truth the value of the estimate over all of it
 * @param unit what is drawn: a task or a cluster
 * @param labelled whether a fixed number of the units drawn have reference labels
 */
public record Population(double truth, String unit, boolean labelled, Source source) {
  /** Draws a sample of so many units. */
  @FunctionalInterface
  public interface Source {
    Sample draw(int units, UniformRandomProvider draws);
  }

  /** A pilot's own tasks or clusters, missing outcomes and all; empty when it has no estimate. */
  public static Optional<Population> of(Sample pilot) {
    List<String> ids = pilot.units();
    List<List<Integer>> units =
        List.copyOf(
            IntStream.range(0, ids.size())
                .boxed()
                .collect(Collectors.groupingBy(ids::get, TreeMap::new, Collectors.toList()))
                .values());
    return pilot.value().stream()
        .mapToObj(
            truth ->
                new Population(
                    truth,
                    pilot.clusters().isEmpty() ? "task" : "cluster",
                    false,
                    (count, draws) ->
                        pilot.redrawn(
                            draws.ints(count, 0, units.size()).mapToObj(units::get).toList())))
        .findFirst();
  }

  /**
   * Tasks whose values are normal, with this standard deviation, and this mean or lone quantile.
   */
  public static Population normal(Estimate estimate, double effect, double spread) {
    Double share = estimate.isLoneQuantile() ? estimate.terms().get(0).quantile() : null;
    Estimate drawn = share != null ? estimate : Hypothesis.of("", "mean(tasks)", null).parsed();
    double mean =
        effect
            - (share == null
                ? 0
                : spread * NormalDistribution.of(0, 1).inverseCumulativeProbability(share));
    return new Population(
        effect,
        "task",
        false,
        (count, draws) -> {
          Random normal = new Random(draws.nextLong());
          double[] values =
              DoubleStream.generate(() -> mean + spread * normal.nextGaussian())
                  .limit(count)
                  .toArray();
          double[][] each =
              share == null
                  ? null
                  : DoubleStream.of(values)
                      .mapToObj(value -> new double[] {value})
                      .toArray(double[][]::new);
          return sample(drawn, List.of(Column.complete(values, false).with(null, each, null)));
        });
  }

  /**
   * Tasks whose values follow a beta distribution over the range of a bounded mean.
   *
   * @param ranges of its terms
   * @return empty if no values in that range have this mean and standard deviation
   */
  public static Optional<Population> bounded(
      Estimate estimate, List<Range> ranges, double effect, double spread) {
    Range range = estimate.boundedMean(ranges).orElseThrow();
    double mean = (effect - range.low()) / range.width();
    double weight = (effect - range.low()) * (range.high() - effect) / (spread * spread) - 1;
    if (weight <= 0) {
      return Optional.empty();
    }
    BetaDistribution beta = BetaDistribution.of(mean * weight, (1 - mean) * weight);
    List<Double> signs = estimate.linear().orElseThrow().weights();
    return Optional.of(
        new Population(
            effect,
            "task",
            false,
            (count, draws) -> {
              double[] shares = beta.createSampler(draws).samples(count).toArray();
              List<Column> columns = new ArrayList<>();
              for (Range own : ranges) {
                // Each term goes the same share of its way, so their sum does too.
                double sign = signs.get(columns.size());
                double[] values =
                    DoubleStream.of(shares)
                        .map(
                            share ->
                                sign > 0
                                    ? own.low() + share * own.width()
                                    : sign < 0 ? own.high() - share * own.width() : 0)
                        .toArray();
                columns.add(
                    Column.complete(values, false)
                        .with(new Column.Declared(own, null), null, null));
              }
              return sample(estimate, columns);
            }));
  }

  private static Sample sample(Estimate estimate, List<Column> columns) {
    return new Sample(
        estimate,
        IntStream.range(0, columns.get(0).values().length).mapToObj(Sample::drawnId).toList(),
        List.of(),
        columns,
        0);
  }

  /**
   * The same population, with labels on the first units. A task's label is its own value with the
   * chance {@code kappa}, and otherwise a random task's. That keeps the truth, and gives that
   * kappa.
   */
  public Population withLabels(int count, double kappa, Predicate<Term> isLabelled) {
    return new Population(
        truth,
        unit,
        true,
        (units, draws) -> {
          Sample sample = source.draw(units, draws);
          Set<String> drawn =
              sample.units().stream().distinct().limit(count).collect(Collectors.toSet());
          int[] used = IntStream.range(0, sample.tasks().size()).filter(sample::uses).toArray();
          int[] from =
              IntStream.range(0, sample.tasks().size())
                  .map(
                      task ->
                          used.length == 0 || draws.nextDouble() < kappa
                              ? task
                              : used[draws.nextInt(used.length)])
                  .toArray();
          List<Column> columns = new ArrayList<>();
          for (Column column : sample.columns()) {
            double[] labels =
                IntStream.range(0, from.length)
                    .mapToDouble(
                        task ->
                            drawn.contains(sample.units().get(task))
                                ? column.values()[from[task]]
                                : Double.NaN)
                    .toArray();
            columns.add(
                isLabelled.test(sample.estimate().terms().get(columns.size()))
                    ? column.with(
                        column.declared(), null, Column.complete(labels, column.unitRange()))
                    : column);
          }
          return sample.with(columns);
        });
  }
}
