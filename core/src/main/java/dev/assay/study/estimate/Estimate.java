package dev.assay.study.estimate;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Represents the arithmetic expression that a hypothesis measures, such as {@code spend(clock) /
 * spend(plain) - 1}. Two estimates are equal when they parse to the same tree.
 */
public final class Estimate {
  /** How far apart two numbers may be and still count as equal. */
  public static final double TOLERANCE = 1e-12;

  private final Node root;
  private final List<Term> terms;
  private final LinearForm form;

  Estimate(Node root, List<Term> terms) {
    this.root = root;
    this.terms = List.copyOf(terms);
    this.form = LinearForm.of(root);
  }

  @JsonCreator
  public static Estimate parse(String text) throws EstimateException {
    return new Parser(text).estimate();
  }

  /** The distinct terms, in order of first appearance. */
  public List<Term> terms() {
    return terms;
  }

  /** The value, given one for each of {@link #terms}; NaN where it is undefined or overflows. */
  public double evaluate(double... values) {
    if (values.length != terms.size()) {
      throw new IllegalArgumentException(values.length + " values for the terms " + terms);
    }
    double value = root.evaluate(values);
    return Double.isFinite(value) ? value : Double.NaN;
  }

  /** The values that the estimate can take, given a range for each of {@link #terms}. */
  public Range range(List<Range> ranges) {
    return form.range(ranges);
  }

  /** The estimate as a weighted sum of its terms, however it was spelled, if it is one. */
  public Optional<Linear> linear() {
    List<Double> weights = new ArrayList<>(Collections.nCopies(terms.size(), 0.0));
    for (Map.Entry<Node, Double> entry : form.weights().entrySet()) {
      if (!(entry.getKey() instanceof Node.Reference reference)) {
        return Optional.empty();
      }
      weights.set(reference.index(), entry.getValue());
    }
    return Optional.of(new Linear(form.constant(), List.copyOf(weights)));
  }

  /**
   * The estimate's range, if it is the mean over tasks of a value that is bounded. Exact, anytime
   * and prediction-powered intervals need that.
   */
  public Optional<Range> boundedMean(List<Range> ranges) {
    return linear()
        .filter(
            sum -> terms.stream().allMatch(term -> !term.scoresSignal() && term.quantile() == null))
        .map(sum -> range(ranges))
        .filter(range -> range.bounded() && range.low() < range.high());
  }

  /** Whether it is one quantile, with no arithmetic. */
  public boolean isLoneQuantile() {
    return root instanceof Node.Reference reference && reference.term().quantile() != null;
  }

  /** Each divisor that depends on the data, innermost first, over this estimate's whole terms. */
  public List<Estimate> divisors() {
    Set<Node> found = new LinkedHashSet<>();
    collectDivisors(root, found);
    return found.stream().map(divisor -> new Estimate(divisor, terms)).toList();
  }

  private static void collectDivisors(Node node, Set<Node> found) {
    if (node instanceof Node.Negation negation) {
      collectDivisors(negation.operand(), found);
    } else if (node instanceof Node.Operation operation) {
      collectDivisors(operation.left(), found);
      collectDivisors(operation.right(), found);
      if (operation.operator() == '/' && !LinearForm.of(operation.right()).isConstant()) {
        found.add(operation.right());
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Estimate estimate && root.equals(estimate.root);
  }

  @Override
  public int hashCode() {
    return root.hashCode();
  }

  /** A canonical spelling, which parses back to the same tree. */
  @JsonValue
  @Override
  public String toString() {
    return root.spelling();
  }
}
