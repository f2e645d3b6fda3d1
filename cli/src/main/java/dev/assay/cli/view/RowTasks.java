package dev.assay.cli.view;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.Pool;
import dev.assay.analysis.statistics.Sample;
import dev.assay.cli.report.Numerals;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskInfo;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.Term;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The tasks behind one row, each with its value in every term.
 *
 * @param sample absent until the run has finished
 */
record RowTasks(PlannedRow planned, @Nullable Sample sample) {
  int size() {
    return planned.tasks().size();
  }

  TaskInfo task(int position) {
    return planned.tasks().get(position).task();
  }

  List<Term> terms() {
    return planned.hypothesis().terms();
  }

  List<Cell> cells() {
    return planned.sources().stream().map(Layout.Source::cell).toList();
  }

  /**
   * A term's value on a task; NaN where it has none. A signal's score is its ratio on that task
   * alone.
   */
  double value(int term, int task) {
    if (sample == null) {
      return Double.NaN;
    }
    Column column = sample.columns().get(term);
    Pool pool = column.pool();
    return pool == null
        ? column.values()[task]
        : pool.kind() == Pool.Kind.RANKING
            ? Double.NaN
            : column.values()[task] / pool.denominators()[task];
  }

  /**
   * The weight of each term in a task's difference. An estimate that is no weighted sum, such as a
   * ratio, is shown as its first term less its second.
   */
  double[] weights() {
    Estimate estimate = planned.hypothesis().parsed();
    int terms = estimate.terms().size();
    return estimate
        .linear()
        .filter(sum -> terms > 1)
        .map(sum -> sum.weights().stream().mapToDouble(weight -> weight))
        .orElseGet(() -> IntStream.range(0, terms).mapToDouble(i -> i == 0 ? 1 : i == 1 ? -1 : 0))
        .toArray();
  }

  /** Each task's difference, or its value if the row has one term. */
  double[] differences() {
    double[] weights = weights();
    double[] differences = new double[size()];
    for (int task = 0; task < differences.length; task++) {
      double sum = 0;
      for (int term = 0; term < weights.length; term++) {
        sum += weights[term] == 0 ? 0 : weights[term] * value(term, task);
      }
      differences[task] = Math.abs(sum) < Estimate.TOLERANCE ? 0 : sum;
    }
    return differences;
  }

  /** What {@link #differences} holds, such as {@code accuracy(b) − accuracy(a)}. */
  String formula() {
    double[] weights = weights();
    List<Term> terms = terms();
    return IntStream.range(0, weights.length)
        .filter(i -> weights[i] != 0)
        .mapToObj(
            i ->
                (weights[i] < 0 ? " − " : " + ")
                    + (Math.abs(weights[i]) == 1
                        ? ""
                        : Numerals.brief(Math.abs(weights[i])) + " × ")
                    + terms.get(i))
        .collect(Collectors.joining())
        .replaceFirst("^ \\+", "")
        .strip();
  }

  /** What it means that a task's difference has this sign. */
  String meaning(int sign) {
    double[] weights = weights();
    return weights.length == 2 && weights[0] == -weights[1] && weights[0] != 0
        ? terms().get(weights[0] * sign > 0 ? 0 : 1) + " is higher"
        : sign > 0 ? "Above zero" : "Below zero";
  }
}
