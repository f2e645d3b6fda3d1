package dev.assay.governance.citation;

import static java.util.Objects.requireNonNullElse;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.TermMean;
import dev.assay.analysis.verdict.Verdict;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.estimate.EstimateException;
import dev.assay.study.estimate.Linear;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Wraps a cited line of hypotheses.csv, and gives the verdict, figures and direction that a
 * sentence is checked against.
 */
record CitedRow(String study, Line line, List<TermMean> means) {
  private static final Pattern NUMBER = Pattern.compile("-?\\d++(?:\\.\\d++)?");
  private static final Pattern RATIO = Pattern.compile("(\\w++)\\([^()]++\\) ?/ ?\\1\\([^()]++\\)");
  private static final Pattern MORE_IS_BETTER = Pattern.compile("(?:accuracy|success)\\(");

  String verdict() {
    return line.get(Field.VERDICT);
  }

  boolean is(Verdict verdict) {
    return verdict().equals(verdict.name());
  }

  boolean undecided() {
    return is(Verdict.INCONCLUSIVE) || is(Verdict.UNADJUDICATED);
  }

  String statement() {
    return line.get(Field.STATEMENT);
  }

  Optional<BigDecimal> figure(Field field) {
    String text = line.get(field);
    return NUMBER.matcher(text).matches() ? Optional.of(new BigDecimal(text)) : Optional.empty();
  }

  /** The bounds of the predicted region. */
  List<BigDecimal> bounds() {
    return NUMBER
        .matcher(line.get(Field.PREDICT))
        .results()
        .map(number -> new BigDecimal(number.group()))
        .toList();
  }

  /** 1 or -1 when the interval lies on one side of zero, and otherwise 0. */
  int sign() {
    boolean positive = figure(Field.CI_LOW).filter(low -> low.signum() > 0).isPresent();
    boolean negative = figure(Field.CI_HIGH).filter(high -> high.signum() < 0).isPresent();
    return positive ? 1 : negative ? -1 : 0;
  }

  /** 1 for a prediction of "above", -1 for "below", and otherwise 0. */
  int predicted() {
    String predict = line.get(Field.PREDICT);
    return predict.startsWith("above") ? 1 : predict.startsWith("below") ? -1 : 0;
  }

  /**
   * The name of the arm or cell, and of the one subtracted from it, when the estimate is just that;
   * else none.
   */
  List<String> arms() {
    Optional<Estimate> estimate = estimate();
    List<Double> weights =
        estimate.flatMap(Estimate::linear).map(Linear::weights).orElse(List.of());
    List<String> names = termNames();
    if (names.stream().distinct().count() != 2
        || weights.size() != 2
        || weights.get(0) + weights.get(1) != 0) {
      return List.of();
    }
    return weights.get(0) > 0 ? names : List.of(names.get(1), names.get(0));
  }

  /** What a sentence would call each term: the first of its signal, arm and cell that differs. */
  List<String> termNames() {
    List<List<String>> parts =
        estimate().map(Estimate::terms).orElse(List.of()).stream()
            .map(
                term ->
                    Stream.concat(
                            Stream.of(requireNonNullElse(term.signal(), term.arm()), term.arm()),
                            term.selector().values().stream())
                        .toList())
            .toList();
    return parts.stream()
        .map(
            own ->
                IntStream.range(0, own.size())
                    .filter(
                        i ->
                            parts.stream()
                                .anyMatch(
                                    other -> i >= other.size() || !other.get(i).equals(own.get(i))))
                    .mapToObj(own::get)
                    .findFirst()
                    .orElse(own.get(0)))
        .toList();
  }

  /** Empty for a conjunction. */
  private Optional<Estimate> estimate() {
    try {
      return Optional.of(Estimate.parse(line.get(Field.ESTIMATE)));
    } catch (EstimateException none) {
      return Optional.empty();
    }
  }

  /** Each term's mean, as a row that only reports it. */
  List<CitedRow> meanRows() {
    return means.stream()
        .map(
            mean ->
                new CitedRow(
                    study,
                    line.with(Field.ESTIMATE, mean.term())
                        .with(Field.PREDICT, "")
                        .with(Field.MATCHING, "")
                        .with(Field.P, null)
                        .with(Field.VERDICT, Verdict.REPORTED)
                        .with(Field.HYPOTHESIS, line.get(Field.HYPOTHESIS) + "'s " + mean.term())
                        .with(Field.VALUE, mean.value())
                        .with(Field.CI_LOW, mean.ciLow())
                        .with(Field.CI_HIGH, mean.ciHigh())
                        .with(Field.CI_LEVEL, mean.ciLevel()),
                    List.of()))
        .toList();
  }

  /** Whether the estimate is a change, so that "rose" and "fell" speak of its sign. */
  boolean isChange() {
    return line.get(Field.ESTIMATE).matches("(?s).*\\)\\s*-.*")
        || (line.get(Field.MATCHING).equals("paired") && !line.get(Field.ESTIMATE).contains("/"))
        || figure(Field.VALUE).filter(value -> value.signum() < 0).isPresent();
  }

  /** A ratio of two arms as the change that it implies, so that 1.42 is "42% more". */
  Optional<CitedRow> asChange() {
    String estimate = line.get(Field.ESTIMATE).strip();
    if (!RATIO.matcher(estimate).matches()) {
      return Optional.empty();
    }
    Line change = line.with(Field.ESTIMATE, estimate + " - 1").with(Field.PREDICT, "");
    for (Field field : List.of(Field.VALUE, Field.CI_LOW, Field.CI_HIGH)) {
      change =
          change.with(
              field, figure(field).map(ratio -> ratio.subtract(BigDecimal.ONE)).orElse(null));
    }
    return Optional.of(new CitedRow(study, change, means));
  }

  boolean moreIsBetter() {
    return MORE_IS_BETTER.matcher(line.get(Field.ESTIMATE)).find();
  }

  /** Whether the figures may be percentages already. */
  boolean mayBePercent() {
    return line.get(Field.ESTIMATE).matches("(?s).*(?:100\\s*\\*|\\*\\s*100).*")
        || (!line.get(Field.ESTIMATE).contains("/")
            && figure(Field.VALUE).filter(v -> v.abs().compareTo(BigDecimal.ONE) > 0).isPresent());
  }

  String name() {
    String stratum = line.get(Field.STRATUM);
    return study + "/" + line.get(Field.HYPOTHESIS) + (stratum.isEmpty() ? "" : "@" + stratum);
  }

  /** The row's verdict and estimate, as a message gives them. */
  String summary() {
    String figures =
        figure(Field.VALUE).isEmpty()
            ? "no estimate"
            : shown(Field.VALUE)
                + (figure(Field.CI_LOW).isEmpty()
                    ? ""
                    : " [" + shown(Field.CI_LOW) + ", " + shown(Field.CI_HIGH) + "]");
    String predict = line.get(Field.PREDICT);
    return "%s is %s, with %s%s"
        .formatted(name(), verdict(), figures, predict.isEmpty() ? "" : " against " + predict);
  }

  String shown(Field field) {
    return figure(field).map(f -> f.stripTrailingZeros().toPlainString()).orElse("none");
  }
}
