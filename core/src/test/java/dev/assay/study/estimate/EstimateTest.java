package dev.assay.study.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.io.json.Json;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EstimateTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a(x)-b(y)                          | a(x) - b(y)
          1-a(x)                             | 1 - a(x)
          quantile( .950,t( x[m=1] ) )       | quantile(0.95, t(x[m=1]))
          quantile(0.5, t(x))-median (t(y))  | median(t(x)) - median(t(y))
          median(x)-quantile(0.5[a=1,b=2])   | median(x) - quantile(0.5[a=1, b=2])
          late-acc( gpt-4o )-late-acc(7b)    | late-acc(gpt-4o) - late-acc(7b)
          s(full[noise= 0.5 ,model=a b (c)]) | s(full[model=a b (c), noise=0.5])
          ((a(x))*2.50)/(1e2)                | a(x) * 2.5 / 100
          a(x)-(b(x)-c(on))                  | a(x) - (b(x) - c(on))
          -(a(x)+.5)*--b(y)                  | -(a(x) + 0.5) * --b(y)
          """)
  void spellsCanonically(String text, String canonical) throws EstimateException {
    assertThat(Estimate.parse(text)).hasToString(canonical);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                 | column 1: found the end, expected a number
          1 + 2              | column 1: found only numbers
          a(x) b(y)          | column 6: found 'b', expected an operator
          a(x) + 1e999       | column 8: found '1e999', expected a finite number
          a(x) + 1e-99999999999 | column 8: found '1e-99999999999'
          (a(x)              | column 6: found the end, expected an operator (+ - * /) or ')'
          accuracy           | column 9: found the end, expected '('
          a()                | column 3: found ')', expected the name of an arm
          quantile(95, t(x)) | column 10: found '95', expected a share between 0 and 1
          quantile(t(x))     | column 10: found 't', expected a share
          median(t(x)-t(y))  | column 12: found '-', expected ')' after the quantile's one term
          a(x[m=])           | column 7: found ']', expected a value for 'm'
          a(x[m=1, m=2])     | column 10: found 'm' again
          recall(clock on )  | column 17: found ')', expected the name of an arm after 'on'
          """)
  void saysWhereAndWhatWasExpected(String text, String message) {
    assertThatThrownBy(() -> Estimate.parse(text))
        .isInstanceOf(EstimateException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void refusesPastItsLimits() {
    assertThatThrownBy(() -> Estimate.parse(" ".repeat(2000) + "a(x)"))
        .hasMessageContaining("at most 2000");
    assertThatThrownBy(() -> Estimate.parse("(-".repeat(900))).hasMessageContaining("at most 32");
    assertThatThrownBy(() -> Estimate.parse("1+".repeat(201) + "a(x)"))
        .hasMessageContaining("at most 200");
  }

  @Test
  void evaluatesDistinctTermsInOrderOfAppearance() throws EstimateException {
    Estimate estimate = Estimate.parse("(b(y) - a(x)) / b(y) * 100 - 1 - 2");
    assertThat(estimate.terms()).map(Term::toString).containsExactly("b(y)", "a(x)");
    assertThat(estimate.evaluate(4, 3)).isEqualTo(22);
    assertThat(estimate.divisors()).map(Estimate::toString).containsExactly("b(y)");
  }

  @Test
  void isUndefinedAfterDividingByZeroOrByRoundingError() throws EstimateException {
    assertThat(Estimate.parse("1 / (1 / a(x))").evaluate(0)).isNaN();
    assertThat(Estimate.parse("1 / (a(x) - a(y))").evaluate(0.1 + 0.2, 0.3)).isNaN();
  }

  @ParameterizedTest
  @ValueSource(strings = {"(a(x)) - 1*a(y)", "-(-a(x) + a(y))", "(2*a(x) - a(y)*2 + 1)/2 - 0.5"})
  void findsTheLinearFormBehindAnySpelling(String text) throws EstimateException {
    assertThat(Estimate.parse(text).linear()).contains(new Linear(0, List.of(1.0, -1.0)));
  }

  @ParameterizedTest
  @CsvSource({
    "a(x) - a(y), -1, 1",
    "a(x) - a(x), 0, 0",
    "100 * (1 - a(x)), 0, 100",
    "a(x) * (a(y) - 2), -2, 0",
    "a(x) / (1 + a(y)), 0, 1",
    "a(x) / a(y), -Infinity, Infinity"
  })
  void derivesItsRange(String text, double low, double high) throws EstimateException {
    Range range = Estimate.parse(text).range(List.of(Range.UNIT, Range.UNIT));
    assertThat(range).isEqualTo(new Range(low, high));
  }

  @Property(seed = "1", tries = 300, edgeCases = EdgeCasesMode.NONE)
  void canonicalSpellingParsesToTheSameTree(@ForAll("estimates") String text)
      throws EstimateException, IOException {
    Estimate estimate = Estimate.parse(text);
    assertThat(Estimate.parse(estimate.toString())).isEqualTo(estimate);
    assertThat(Json.read(Json.bytes(estimate), Estimate.class)).isEqualTo(estimate);
  }

  @Property(seed = "2", tries = 300, edgeCases = EdgeCasesMode.NONE)
  void valueLiesInItsRange(
      @ForAll("estimates") String text, @ForAll @DoubleRange(min = 0, max = 1) double step)
      throws EstimateException {
    Estimate estimate = Estimate.parse(text);
    int n = estimate.terms().size();
    double value =
        estimate.evaluate(IntStream.range(0, n).mapToDouble(i -> (i + 1) * step % 1).toArray());
    Assume.that(!Double.isNaN(value));
    assertThat(estimate.range(Collections.nCopies(n, Range.UNIT)).clip(value))
        .isCloseTo(value, within(1e-9 * (1 + Math.abs(value))));
  }

  @Property(seed = "3", tries = 500, edgeCases = EdgeCasesMode.NONE)
  void damagedTextParsesOrIsRefusedWithAColumn(
      @ForAll("estimates") String text, @ForAll int place, @ForAll("symbols") char symbol) {
    StringBuilder damaged = new StringBuilder(text);
    damaged.setCharAt(Math.floorMod(place, text.length()), symbol);
    try {
      Estimate estimate = Estimate.parse(damaged.toString());
      assertThat(Estimate.parse(estimate.toString())).isEqualTo(estimate);
    } catch (EstimateException e) {
      assertThat(e).hasMessageMatching("column \\d+: found .+, expected .+");
    }
  }

  @Provide
  Arbitrary<Character> symbols() {
    return Arbitraries.of('(', ')', '[', ']', ',', '=', '-', '/', '.', 'e', '9', ' ', '\n', 'é');
  }

  @Provide
  Arbitrary<String> estimates() {
    return trees(4).filter(text -> text.contains("acc"));
  }

  private static Arbitrary<String> trees(int depth) {
    Arbitrary<String> leaves =
        Arbitraries.of(
            "acc(x)",
            "median(acc(x))",
            "quantile(1e-3,acc(y))",
            "acc(7b)",
            "late-acc(gpt-4o[t=0.5,m=a b])",
            "0",
            "2.50",
            "1e-3");
    if (depth == 0) {
      return leaves;
    }
    Arbitrary<String> inner = trees(depth - 1);
    Arbitrary<String> shapes = Arbitraries.of("%s+%s", "%s-%s", "%s*%s", "%s/%s", "(%s)*-(%s)");
    return Arbitraries.oneOf(
        leaves,
        inner.map(text -> "(" + text + ")"),
        Combinators.combine(shapes, inner, inner).as((shape, a, b) -> shape.formatted(a, b)));
  }

  @Test
  void aSignalIsPartOfItsTerm() throws EstimateException {
    Estimate estimate = Estimate.parse("f1( on  on on[model=m] )-f1(clock on on[model=m])");
    assertThat(estimate.terms()).map(Term::signal).containsExactly("on", "clock");
    assertThat(estimate).hasToString("f1(on on on[model=m]) - f1(clock on on[model=m])");
  }
}
