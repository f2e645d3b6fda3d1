package dev.assay.analysis.verdict;

import static dev.assay.analysis.statistics.Samples.clustered;
import static dev.assay.analysis.statistics.Samples.dropping;
import static dev.assay.analysis.statistics.Samples.free;
import static dev.assay.analysis.statistics.Samples.ones;
import static dev.assay.analysis.statistics.Samples.sample;
import static dev.assay.analysis.statistics.Samples.unit;
import static dev.assay.analysis.verdict.Verdict.INCONCLUSIVE;
import static dev.assay.analysis.verdict.Verdict.REFUTED;
import static dev.assay.analysis.verdict.Verdict.SUPPORTED;
import static dev.assay.analysis.verdict.Verdict.UNADJUDICATED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.analysis.statistics.Bootstrap;
import dev.assay.analysis.statistics.Column;
import dev.assay.analysis.statistics.Sample;
import dev.assay.study.Analysis;
import dev.assay.study.Analysis.Multiplicity;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prediction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdjudicatorTest {
  private static final int RESAMPLES = 1999;
  private static final Prediction MOST = above(0.5);

  private final Map<String, Hypothesis> hypotheses = new LinkedHashMap<>();
  private final List<Case> cases = new ArrayList<>();
  private int resamples = RESAMPLES;

  private static Prediction above(double bound) {
    return new Prediction(bound, null, null);
  }

  private Hypothesis register(
      String id, Prediction predict, List<String> requires, List<String> allOf) {
    List<String> none = List.of();
    boolean exploratory = id.startsWith("explore");
    hypotheses.put(
        id,
        new Hypothesis(
            id, id, null, predict, none, none, Map.of(), none, requires, allOf, null, exploratory));
    return hypotheses.get(id);
  }

  private void row(String id, Prediction predict, Sample sample, String... requires) {
    Hypothesis hypothesis = register(id, predict, List.of(requires), List.of());
    cases.add(new Case(hypothesis, sample, null));
  }

  /** A row that predicts a majority, with k passes in 100. */
  private void passes(String id, int k, String... requires) {
    row(id, MOST, sample("a(x)", ones(k, 100)), requires);
  }

  private void allOf(String id, String... parts) {
    register(id, null, List.of(), List.of(parts));
  }

  private Rulings rule(Multiplicity multiplicity) {
    Analysis.Missing missing = new Analysis.Missing(Analysis.Rule.DROP_TASK, 0.05);
    Analysis analysis =
        new Analysis(
            0.05,
            multiplicity,
            Analysis.Interval.AUTO,
            RESAMPLES,
            10,
            missing,
            List.of(),
            null,
            null);
    return Adjudicator.rule(
        analysis,
        List.copyOf(hypotheses.values()),
        cases,
        samples -> new Bootstrap(samples, 0, 0, resamples));
  }

  private List<String> outcomes(Multiplicity multiplicity) {
    return rule(multiplicity).rows().stream()
        .map(
            r -> r.verdict() + (r.figures() == null ? "" : " " + r.figures().level().doubleValue()))
        .toList();
  }

  private Ruling alone(Prediction predict, Sample sample) {
    cases.clear();
    row("h", predict, sample);
    return rule(Multiplicity.HOLM).rows().get(0);
  }

  // statsmodels: p = proportions_ztest(k, 100, 0.5, prop_var=0.5), then multipletests(p, 0.05, m),
  // which rejects three with m = "holm" and two with m = "bonferroni".
  @Test
  void correctionsAndPValuesMatchStatsmodels() {
    IntStream.of(70, 63, 38, 60, 55).forEach(k -> passes("h" + k, k));
    assertThat(outcomes(Multiplicity.HOLM))
        .containsExactly(
            "SUPPORTED 0.99",
            "SUPPORTED 0.99",
            "REFUTED 0.983333",
            "INCONCLUSIVE 0.975",
            "INCONCLUSIVE 0.975");
    assertThat(outcomes(Multiplicity.BONFERRONI))
        .containsExactly(
            "SUPPORTED 0.99",
            "SUPPORTED 0.99",
            "INCONCLUSIVE 0.99",
            "INCONCLUSIVE 0.99",
            "INCONCLUSIVE 0.99");
    assertThat(outcomes(Multiplicity.NONE)).endsWith("SUPPORTED 0.95", "INCONCLUSIVE 0.95");
    assertThat(
            rule(Multiplicity.HOLM).rows().stream()
                .mapToDouble(r -> r.figures().p().doubleValue())
                .toArray())
        .containsExactly(
            new double[] {0.0000633, 0.0093224, 0.0163951, 0.0455003, 0.3173105}, within(1e-5));
  }

  @Test
  void pStopsAtWhatTheBootstrapResolvesAndAtOne() {
    Sample sample = sample("a(x)", unit(60, i -> 0.8 + i / 600.0));
    assertThat(alone(MOST, sample).figures().p()).isEqualTo("0.001000");
    assertThat(alone(MOST, sample("a(x)", ones(50, 100))).figures().p()).isEqualTo("1.000000");
    assertThat(alone(null, sample).figures().p()).isNull();
  }

  @Test
  void unadjudicatedRowsKeepTheirShareAndOtherRowsTakeNone() {
    passes("sound", 60);
    passes("faulty", 90);
    Case faulty = cases.remove(1);
    cases.add(new Case(faulty.hypothesis(), faulty.sample(), "A key leaked."));
    passes("explore", 60);
    row("figure", null, sample("a(x)", ones(60, 100)));
    assertThat(outcomes(Multiplicity.HOLM))
        .containsExactly("INCONCLUSIVE 0.975", "UNADJUDICATED", "SUPPORTED 0.95", "REPORTED 0.95");
    assertThat(rule(Multiplicity.HOLM).rows().get(1).reason()).isEqualTo("A key leaked.");
  }

  @Test
  void aVoidedRowFreesNoAlpha() {
    passes("gated", 90, "control");
    passes("control", 60);
    assertThat(outcomes(Multiplicity.HOLM)).containsExactly("UNADJUDICATED", "INCONCLUSIVE 0.975");
    assertThat(rule(Multiplicity.HOLM).rows().get(0).reason()).contains("requires control");
  }

  @Test
  void aRowLeavesInTheRoundInWhichItsRequirementIsSupported() {
    passes("gated", 90, "control");
    passes("control", 62);
    passes("first", 90, "explore");
    passes("second", 90);
    passes("explore", 60);
    assertThat(outcomes(Multiplicity.HOLM))
        .containsExactly(
            "SUPPORTED 0.975",
            "SUPPORTED 0.975",
            "SUPPORTED 0.9875",
            "SUPPORTED 0.9875",
            "SUPPORTED 0.95");
  }

  @Test
  void requirementsReachThroughStrataChainsAndConjunctions() {
    passes("strata", 90);
    passes("strata", 50);
    passes("middle", 90, "strata");
    allOf("both", "middle");
    passes("last", 90, "both");
    assertThat(rule(Multiplicity.NONE).rows())
        .map(Ruling::verdict)
        .containsExactly(SUPPORTED, INCONCLUSIVE, UNADJUDICATED, UNADJUDICATED);
  }

  @Test
  void aConjunctionTakesTheGravestVerdictOfItsParts() {
    passes("yes", 90);
    passes("no", 10);
    passes("unsure", 50);
    row("small", MOST, sample("a(x)", ones(9, 9)));
    register("rowless", MOST, List.of(), List.of());
    allOf("a", "yes", "small", "no");
    allOf("b", "yes", "unsure", "small");
    allOf("c", "yes", "unsure");
    allOf("d", "yes");
    allOf("e", "yes", "rowless");
    register("f", null, List.of("unsure"), List.of("yes"));
    assertThat(rule(Multiplicity.HOLM).conjunctions().values())
        .map(Ruling::verdict)
        .containsExactly(
            REFUTED, UNADJUDICATED, INCONCLUSIVE, SUPPORTED, UNADJUDICATED, UNADJUDICATED);
  }

  // The interval is [0.58096517, 0.90336022], printed as [0.580965, 0.903360].
  @ParameterizedTest
  @CsvSource({
    "0.580964, 0.903361, SUPPORTED",
    "0.580965, 1, INCONCLUSIVE",
    "0, 0.90336, INCONCLUSIVE",
    "0, 0.580965, INCONCLUSIVE",
    "0, 0.580964, REFUTED",
    "0.9033601, 1, REFUTED"
  })
  void theVerdictIsReadFromThePrintedInterval(double low, double high, Verdict verdict) {
    Ruling ruling =
        alone(new Prediction(null, null, List.of(low, high)), sample("a(x)", ones(18, 23)));
    assertThat(ruling.verdict()).isEqualTo(verdict);
    assertThat(ruling.figures().sign()).isEqualTo("positive");
    assertThat(ruling.reason()).startsWith("The 95% interval [0.580965, 0.903360] ");
  }

  @ParameterizedTest
  @CsvSource({"0.0078125, 0.007812", "0.0234375, 0.023438", "-1e-9, 0.000000"})
  void roundsHalfEvenWithNoNegativeZero(double value, String printed) {
    assertThat(Figures.round(value).toPlainString()).isEqualTo(printed);
  }

  @Test
  void abstainsOnTooFewUnits() {
    assertThat(alone(MOST, sample("a(x)", ones(10, 10))).verdict()).isEqualTo(SUPPORTED);
    assertThat(alone(MOST, sample("a(x)", ones(0, 0))).verdict()).isEqualTo(UNADJUDICATED);
    assertThat(alone(null, clustered(sample("a(x)", ones(80, 90)), i -> i / 10)))
        .isEqualTo(
            Ruling.unadjudicated("The row has 9 usable clusters, fewer than the 10 required."));
  }

  @Test
  void abstainsWhenTooMuchIsMissing() {
    Column full = ones(90, 100);
    assertThat(alone(MOST, sample("a(x)", dropping(5, full))).verdict()).isEqualTo(SUPPORTED);
    assertThat(alone(MOST, sample("a(x)", dropping(6, full))).reason())
        .isEqualTo("Outcomes are missing for 6 of 100 tasks, more than the 5% allowed.");
    Column thin = new Column(full.values(), full.worst(), full.best(), true, 0.06);
    assertThat(alone(MOST, sample("a(x)", thin)).reason()).contains("a(x), 6% are missing");
  }

  @Test
  void warnsOnlyWhenMissingOutcomesCouldChangeTheVerdict() {
    Column baseline = dropping(15, ones(140, 300));
    Ruling fragile = alone(above(0), sample("a(x) - a(y)", ones(150, 300), baseline));
    assertThat(fragile.verdict()).isEqualTo(SUPPORTED);
    assertThat(fragile.caveats()).singleElement().asString().endsWith("verdict to INCONCLUSIVE.");
    assertThat(alone(above(0), sample("a(x) - a(y)", ones(220, 300), baseline)).caveats())
        .isEmpty();
    assertThat(alone(above(0), sample("t(x)", dropping(1, free(100, i -> i)))).caveats())
        .singleElement()
        .asString()
        .contains("no known range");
  }

  @Test
  void warnsWhenCountedFailuresMadeTheGain() {
    double[] counted = ones(140, 300).values();
    Column baseline = new Column(counted, counted, ones(150, 300).values(), true, 10 / 300.0);
    Ruling ruling = alone(above(0), sample("a(x) - a(y)", ones(150, 300), baseline));
    assertThat(ruling.verdict()).isEqualTo(SUPPORTED);
    assertThat(ruling.caveats()).singleElement().asString().contains("missing outcomes");
  }

  @Test
  void warnsOfFewTasksSkewAndCancellingTerms() {
    assertThat(alone(MOST, sample("t(x)", free(50, i -> i))).caveats()).isEmpty();
    assertThat(alone(MOST, sample("t(x)", free(49, i -> i))).caveats())
        .singleElement()
        .asString()
        .startsWith("Few tasks: with 49");
    assertThat(alone(MOST, sample("t(x)", free(60, i -> i < 2 ? 1000 : i))).caveats())
        .singleElement()
        .asString()
        .contains("skewed");
    assertThat(alone(MOST, sample("t(x) - t(x)", free(60, i -> i))).caveats())
        .singleElement()
        .asString()
        .contains("cancel");
  }

  @Test
  void aRowThatHolmLeavesAloneIsJudgedAsIfItWereTheOnlyOne() {
    Random random = new Random(1);
    row(
        "open",
        MOST,
        sample(
            "a(x) / b(y)",
            dropping(1, unit(60, i -> random.nextDouble() / 2)),
            unit(60, i -> random.nextDouble())));
    Ruling alone = rule(Multiplicity.NONE).rows().get(0);
    assertThat(alone.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(alone.figures().method()).isEqualTo("expanded");
    for (int i = 0; i < 200; i++) {
      passes("clear" + i, 95);
    }
    assertThat(rule(Multiplicity.HOLM).rows().get(0)).isEqualTo(alone);
  }

  @Test
  void refusesAnIncompleteSetOfReplicates() {
    Sample sample = sample("a(x)", ones(9, 20));
    cases.add(new Case(register("h", MOST, List.of(), List.of()), sample, null));
    resamples = 99;
    assertThatThrownBy(() -> rule(Multiplicity.HOLM)).hasMessageContaining("first 1999 replicates");
  }
}
