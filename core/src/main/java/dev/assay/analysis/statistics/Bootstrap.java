package dev.assay.analysis.statistics;

import dev.assay.study.estimate.Estimate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Computes the replicates of a paired bootstrap over tasks, or over whole clusters.
 *
 * <p>A replicate follows from the seed, its index and the sample's sorted units. It does not depend
 * on the block that it is computed in, on the other samples or on the order of the tasks.
 */
public final class Bootstrap implements Iterator<Replicates> {
  /** Every core may be working on a block of its own, and the rest of the run needs room too. */
  private static final int SHARES_OF_HEAP = 12 + 2 * Runtime.getRuntime().availableProcessors();

  private final Iterator<Sample> samples;
  private final long seed;
  private final int from;
  private final int size;
  private final long mostBytes;
  private final Map<Integer, Resampler> byUnitCount = new HashMap<>();
  private final Queue<Plan> ready = new ArrayDeque<>();

  /**
   * Gives each sample's replicates with indexes {@code from} to {@code to - 1}, in turn. It works
   * on as many samples at once as fit in a small share of the heap.
   */
  public Bootstrap(List<Sample> samples, long seed, int from, int to) {
    this(samples, seed, from, to, Runtime.getRuntime().maxMemory() / SHARES_OF_HEAP);
  }

  Bootstrap(List<Sample> samples, long seed, int from, int to, long mostBytes) {
    if (from < 0 || to < from) {
      throw new IllegalArgumentException("need 0 <= from <= to, got " + from + " and " + to);
    }
    this.samples = samples.iterator();
    this.seed = seed;
    this.from = from;
    this.size = to - from;
    this.mostBytes = mostBytes;
  }

  /** For each sample, the replicates with indexes {@code from} to {@code to - 1}. */
  public static List<Replicates> replicates(List<Sample> samples, long seed, int from, int to) {
    List<Replicates> all = new ArrayList<>();
    new Bootstrap(samples, seed, from, to).forEachRemaining(all::add);
    return all;
  }

  @Override
  public boolean hasNext() {
    return !ready.isEmpty() || samples.hasNext();
  }

  @Override
  public Replicates next() {
    if (ready.isEmpty()) {
      do {
        ready.add(plan(samples.next()));
      } while (samples.hasNext()
          && byUnitCount.values().stream().mapToLong(Resampler::bytes).sum() < mostBytes);
      Resampler.run(byUnitCount.values(), seed, from, size);
      byUnitCount.clear();
    }
    return ready.remove().replicates(from, size);
  }

  private Plan plan(Sample sample) {
    Units units = new Units(sample);
    Resampler resampler = byUnitCount.computeIfAbsent(units.count(), n -> new Resampler(n, size));
    List<IntToDoubleFunction> terms =
        IntStream.range(0, sample.columns().size())
            .mapToObj(term -> term(units, term, resampler))
            .toList();
    return new Plan(
        sample.estimate(),
        terms,
        MissingOutcomeBounds.of(sample).stream().map(this::plan).toList());
  }

  /** A term's value in each replicate, once the resampler has run. */
  private static IntToDoubleFunction term(Units units, int term, Resampler resampler) {
    Optional<double[]> quantiles = units.quantile(term).map(resampler::valuesOf);
    if (quantiles.isPresent()) {
      return replicate -> quantiles.get()[replicate];
    }
    Optional<Ranking> ranking = units.ranking(term);
    double[] weights = units.denominators(term);
    double[] numerators =
        ranking.isPresent()
            ? resampler.valuesOf(ranking.get()::precisions)
            : resampler.sumsOf(units.totals(term));
    double[] denominators =
        Arrays.stream(weights).allMatch(each -> each == 1)
            ? resampler.sumsOfOnes()
            : resampler.sumsOf(weights);
    return replicate -> numerators[replicate] / denominators[replicate];
  }

  /** Where one sample's sums will be, once the resamplers have run. */
  private record Plan(Estimate estimate, List<IntToDoubleFunction> terms, List<Plan> extremes) {
    Replicates replicates(int from, int size) {
      return new Replicates(
          from,
          evaluate(estimate, size),
          estimate.divisors().stream().map(divisor -> evaluate(divisor, size)).toList(),
          extremes.stream().map(plan -> plan.replicates(from, size)).toList());
    }

    private double[] evaluate(Estimate expression, int size) {
      double[] values = new double[size];
      double[] means = new double[terms.size()];
      for (int replicate = 0; replicate < size; replicate++) {
        for (int term = 0; term < means.length; term++) {
          means[term] = terms.get(term).applyAsDouble(replicate);
        }
        // Not every JSON reader keeps a negative zero, and adding zero removes it.
        values[replicate] = expression.evaluate(means) + 0.0;
      }
      return values;
    }
  }
}
