package dev.assay.analysis.stage;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.statistics.Sample;
import dev.assay.outcome.Cell;
import dev.assay.run.Run;
import dev.assay.study.Hypothesis;
import dev.assay.study.Metric;
import dev.assay.study.estimate.Term;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Shows a term of a finished run at other values of its k or its quantile, for the report's plots.
 *
 * @param quantity what the points' values are
 */
public record TermCurve(String quantity, String name, SortedMap<Double, Double> points) {
  public static final int MOST = 24;

  private static final int MOST_TRIALS = 100;

  /** The curve of each quantile's metric. */
  public static List<TermCurve> quantiles(Run run) throws IOException {
    Predicate<Term> wanted = term -> term.quantile() != null;
    if (terms(run).noneMatch(wanted)) {
      return List.of();
    }
    HypothesisTable table = HypothesisTable.read(run);
    List<Sample> samples = table.samples();
    return curves(
        table.estimated(),
        wanted,
        Term::metric,
        (row, term) -> {
          SortedMap<Double, Double> points = new TreeMap<>();
          IntStream.rangeClosed(1, 20)
              .mapToDouble(step -> Math.min(0.99, step / 20.0))
              .forEach(share -> points.put(share, samples.get(row).quantile(term, share)));
          return points;
        });
  }

  /** The curve of each metric over trials, as far as every task that has its own k allows. */
  public static List<TermCurve> overTrials(Run run) throws IOException {
    Predicate<Term> wanted =
        term -> !term.scoresSignal() && run.prereg().metric(term.metric()).overTrials() != null;
    if (terms(run).noneMatch(wanted)) {
      return List.of();
    }
    HypothesisTable table = HypothesisTable.read(run);
    List<PlannedRow> rows = table.estimated();
    List<Sample> samples = table.samples();
    Tallies tallies = Tallies.of(run, table.taskIndex().layout());
    Function<Term, Metric.OverTrials> trials =
        term -> requireNonNull(run.prereg().metric(term.metric()).overTrials());
    return curves(
        rows,
        wanted,
        trials.andThen(own -> (own.all() ? "pass^k of " : "pass@k of ") + own.of()),
        (row, position) -> {
          Sample sample = samples.get(row);
          Term term = sample.estimate().terms().get(position);
          Metric.OverTrials own = trials.apply(term);
          List<List<Tally>> tasks =
              tallies.tallies(
                  term.metric(),
                  rows.get(row).cells().get(position),
                  IntStream.range(0, sample.tasks().size())
                      .filter(sample::uses)
                      .mapToObj(sample.tasks()::get)
                      .toList());
          SortedMap<Double, Double> points = new TreeMap<>();
          double mean = 0;
          for (int k = 1; k <= MOST_TRIALS && !Double.isNaN(mean); k++) {
            mean =
                DoubleStream.of(
                            tallies
                                .column(
                                    run.prereg()
                                        .metric(term.metric())
                                        .over(new Metric.OverTrials(own.of(), k, own.all())),
                                    tasks)
                                .values())
                        .reduce(0, Double::sum)
                    / tasks.size();
            points.put((double) k, mean);
          }
          return points;
        });
  }

  private static Stream<Term> terms(Run run) {
    return run.prereg().hypotheses().stream().flatMap(hypothesis -> hypothesis.terms().stream());
  }

  /**
   * Takes the points from the positions of a row and its term. The first row to show an arm is the
   * one drawn.
   */
  private static List<TermCurve> curves(
      List<PlannedRow> rows,
      Predicate<Term> wanted,
      Function<Term, String> quantity,
      BiFunction<Integer, Integer, SortedMap<Double, Double>> points) {
    Map<List<String>, TermCurve> curves = new LinkedHashMap<>();
    for (int row = 0; row < rows.size(); row++) {
      Hypothesis hypothesis = rows.get(row).hypothesis();
      List<Term> terms = hypothesis.terms();
      for (int i = 0; i < terms.size() && curves.size() < MOST; i++) {
        Term term = terms.get(i);
        String name =
            Stream.concat(
                    Stream.of(new Cell(term.arm(), term.selector()), rows.get(row).stratum()),
                    new TreeMap<>(hypothesis.where())
                        .entrySet().stream()
                            .map(is -> is.getKey() + "=" + String.join(" or ", is.getValue())))
                .map(Object::toString)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        if (wanted.test(term) && !curves.containsKey(List.of(quantity.apply(term), name))) {
          SortedMap<Double, Double> own = points.apply(row, i);
          own.values().removeIf(value -> !Double.isFinite(value));
          curves.put(
              List.of(quantity.apply(term), name), new TermCurve(quantity.apply(term), name, own));
        }
      }
    }
    return curves.values().stream().filter(curve -> !curve.points.isEmpty()).toList();
  }
}
