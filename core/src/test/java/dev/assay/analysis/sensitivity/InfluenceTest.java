package dev.assay.analysis.sensitivity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.Sample;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.EstimateException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class InfluenceTest {
  private static Sample sample(
      String estimate, int tasks, int perCluster, IntToDoubleFunction... terms)
      throws EstimateException {
    return new Sample(
        Estimate.parse(estimate),
        IntStream.range(0, tasks).mapToObj(i -> "t" + (10_000 + i)).toList(),
        perCluster == 1
            ? List.of()
            : IntStream.range(0, tasks).mapToObj(i -> "c" + i / perCluster).toList(),
        Stream.of(terms)
            .map(
                term ->
                    Column.complete(IntStream.range(0, tasks).mapToDouble(term).toArray(), false))
            .toList(),
        0);
  }

  @Test
  void aClusterOutweighsTheMostExtremeTask() throws EstimateException {
    double[] values = {5, -5, 3, 3, 0, 0, 0, 0};
    assertThat(Influence.of(sample("m(a)", 8, 1, i -> values[i])))
        .contains(new Influence("t10001", true));
    assertThat(Influence.of(sample("m(a)", 8, 2, i -> values[i])))
        .contains(new Influence("c1", true));
  }

  @Test
  void theOnlyTaskBehindADivisorIsTheMostInfluential() throws EstimateException {
    assertThat(Influence.of(sample("m(a) / m(b)", 5, 1, i -> i, i -> i == 2 ? 1 : 0)))
        .contains(new Influence("t10002", true));
  }

  @Test
  void anEstimateThatNothingMovesHasNone() throws EstimateException {
    assertThat(Influence.of(sample("m(a)", 9, 1, i -> 0.1))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theShortlistOfTenThousandTasksHoldsTheMostInfluentialOfARatio(int seed)
      throws EstimateException {
    Random random = new Random(seed);
    double[] x = random.doubles(10_000).toArray();
    double[] y = random.doubles(10_000).toArray();
    double top = Arrays.stream(x).sum();
    double bottom = Arrays.stream(y).sum();
    int most =
        IntStream.range(0, x.length)
            .boxed()
            .max(
                Comparator.comparingDouble(
                    i -> Math.abs((top - x[i]) / (bottom - y[i]) - top / bottom)))
            .orElseThrow();
    assertThat(Influence.of(sample("m(a) / m(b)", x.length, 1, i -> x[i], i -> y[i])))
        .contains(new Influence("t" + (10_000 + most), false));
  }
}
