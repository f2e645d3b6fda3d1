package dev.assay.cli.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.analysis.power.Population;
import dev.assay.analysis.power.Power;
import dev.assay.analysis.row.MethodInputs;
import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.row.Rows;
import dev.assay.analysis.stage.HypothesisTable;
import dev.assay.analysis.statistics.Sample;
import dev.assay.execution.generation.TaskSets;
import dev.assay.governance.Preflight;
import dev.assay.outcome.MeasureRanges;
import dev.assay.outcome.TaskIndex;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.problem.Suggestions;
import dev.assay.run.Checksums;
import dev.assay.run.LocalStore;
import dev.assay.run.Manifest;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.study.Analysis;
import dev.assay.study.Hypothesis;
import dev.assay.study.Labels;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.schema.Revisions;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Does the work of {@code assay power}. It chooses the rows to simulate, the alpha of each and the
 * population to draw tasks from, and passes them to {@link Power}.
 */
public final class PowerPlanning {
  /** A pilot has no labels, so the judge's agreement with them can only be assumed. */
  public static final double ASSUMED_KAPPA = 0.7;

  private final Study study;
  private final Request request;

  /** What is known of the measures. A generated study knows more, once its tasks are made. */
  private MeasureRanges ranges = MeasureRanges.OF_ANY_TABLE;

  /**
   * The study's units, or else its pilot's, among which labels are drawn; 0 if neither is known.
   */
  private long allUnits;

  /**
   * What is asked.
   *
   * @param pilot a pilot's run folder; absent for the study's latest
   * @param hypotheses empty for all that predict something
   * @param kappa how well a judge is assumed to agree with the reference labels
   */
  public record Request(
      @Nullable Path pilot,
      List<String> hypotheses,
      @Nullable Double effect,
      @Nullable Double spread,
      @Nullable Double kappa,
      List<Integer> sizes,
      int studies) {}

  /**
   * One row's chances.
   *
   * @param pilot the units behind them; absent when the spread was assumed
   * @param planned the units that the spec gives the row, where that is known
   * @param curve absent when the pilot has no estimate for the row
   */
  public record Plan(
      String row,
      String predict,
      @Nullable Integer pilot,
      @Nullable Integer planned,
      Power.@Nullable Curve curve) {}

  private PowerPlanning(Study study, Request request) {
    this.study = study;
    this.request = request;
  }

  /** Gives each row's plan as soon as it is known. */
  public static void plan(Study study, Request request, Consumer<Plan> out) throws IOException {
    PowerPlanning planning = new PowerPlanning(study, request);
    List<String> predicting =
        study.prereg().hypotheses().stream()
            .filter(each -> each.predict() != null)
            .map(Hypothesis::id)
            .toList();
    for (String id : request.hypotheses) {
      if (!predicting.contains(id)) {
        throw Refusal.invalid(
            "assay",
            1,
            "no hypothesis "
                + Problem.quote(id)
                + " predicts something. "
                + Suggestions.forWord(id, predicting));
      }
    }
    if (predicting.isEmpty()) {
      throw planning.refusal(
          "no hypothesis predicts anything, so there is no verdict to plan for. Add a 'predict'.");
    }
    if (request.effect != null && request.hypotheses.isEmpty() && predicting.size() > 1) {
      throw Refusal.invalid(
          "assay",
          1,
          "say which hypothesis the effect is of, with --hypothesis. Choose from: "
              + String.join(", ", predicting)
              + ".");
    }
    if (request.kappa != null && study.prereg().labels() == null) {
      throw planning.refusal("--kappa has an effect only on a study with 'labels'. Leave it out.");
    }
    List<PlannedRow> planned = planning.planned();
    if (request.spread == null) {
      planning.fromPilot(planned, out);
    } else {
      planning.assumed(requireNonNull(request.effect), request.spread, planned, out);
    }
  }

  /** The real run's rows; none for a recorded study, whose files are not to be looked at yet. */
  private List<PlannedRow> planned() throws IOException {
    if (study.spec().isRecorded()) {
      Refusal.ifAny(
          study.locate(
              MethodInputs.unbounded(
                  study.prereg(), ranges, study.specPart().resolved().revisions())));
      return List.of();
    }
    Refusal.ifAny(Preflight.check(study, false));
    TaskIndex index =
        new TaskSets(study.spec(), study.prereg())
            .generate(false, study.inputs(), (task, key) -> {});
    ranges = index.layout().knownRanges();
    allUnits = index.units().count();
    return Rows.of(study.spec(), study.prereg(), index);
  }

  private Population assumed(Hypothesis hypothesis, double effect, double spread) {
    Estimate estimate = hypothesis.parsed();
    if (MethodInputs.needsBounds(study.prereg(), hypothesis) == null) {
      if (!estimate.isLoneQuantile()
          && estimate.terms().stream().anyMatch(term -> term.quantile() != null)) {
        throw refusal(
            "a spread does not say how the quantiles of "
                + hypothesis.id()
                + " vary together. Run a pilot, and leave out --spread.");
      }
      return Population.normal(estimate, effect, spread);
    }
    Revisions revisions = study.specPart().resolved().revisions();
    return Population.bounded(
            estimate,
            estimate.terms().stream()
                .map(term -> ranges.forIntervals(study.prereg().metric(term.metric()), revisions))
                .toList(),
            effect,
            spread)
        .orElseThrow(
            () ->
                refusal(
                    "no values in the range of "
                        + hypothesis.id()
                        + " have that --effect and --spread. Give smaller ones."));
  }

  private void assumed(double effect, double spread, List<PlannedRow> planned, Consumer<Plan> out)
      throws IOException {
    List<Hypothesis> family =
        planned.isEmpty()
            ? study.prereg().hypotheses()
            : planned.stream().map(PlannedRow::hypothesis).toList();
    for (Hypothesis hypothesis : study.prereg().hypotheses()) {
      if (isWanted(hypothesis)) {
        out.accept(
            plan(
                hypothesis.id(),
                hypothesis,
                family,
                assumed(hypothesis, effect, spread),
                null,
                units(planned, row -> row.hypothesis().equals(hypothesis))));
      }
    }
  }

  private void fromPilot(List<PlannedRow> planned, Consumer<Plan> out) throws IOException {
    RunStore store =
        new LocalStore(
            requireNonNullElse(
                request.pilot, study.workspace().runs().resolve(study.name() + ".pilot")));
    Manifest manifest =
        RunFolder.manifest(store)
            .filter(found -> found.pilot() && found.finished() != null)
            .orElseThrow(
                () ->
                    refusal(
                        "there is no finished pilot in "
                            + store.shown("")
                            + ". Run 'assay run --pilot', or assume an --effect and a --spread."));
    Refusal.ifAny(Checksums.of(store, "").against(store));
    Run pilot =
        Run.of(
            store,
            RunFolder.lock(store),
            requireNonNull(RunFolder.ledger(store).last(manifest::isIn).orElseThrow().attempt()));
    HypothesisTable table = HypothesisTable.read(pilot);
    allUnits = planned.isEmpty() ? table.taskIndex().units().count() : allUnits;
    Iterator<Sample> samples = table.samples().iterator();
    List<Hypothesis> family =
        (planned.isEmpty() ? table.rows() : planned)
            .stream()
                .map(row -> study.prereg().hypothesis(row.hypothesis().id()))
                .flatMap(Optional::stream)
                .toList();
    study.prereg().hypotheses().stream()
        .filter(this::isWanted)
        .forEach(hypothesis -> requirePiloted(hypothesis, pilot));
    for (PlannedRow row : table.estimated()) {
      Sample sample = samples.next();
      Optional<Hypothesis> hypothesis =
          study.prereg().hypothesis(row.hypothesis().id()).filter(this::isWanted);
      if (hypothesis.isPresent()) {
        out.accept(
            plan(
                row.shown(),
                hypothesis.get(),
                family,
                Population.of(sample).orElse(null),
                units(List.of(row), any -> true),
                units(planned, real -> real.shown().equals(row.shown()))));
      }
    }
  }

  /** The prediction and the analysis may change after a pilot; what is estimated may not. */
  private void requirePiloted(Hypothesis hypothesis, Run pilot) {
    Function<Hypothesis, List<?>> measured =
        each -> List.of(each.parsed(), each.by(), each.where(), each.pool());
    if (pilot
            .prereg()
            .hypothesis(hypothesis.id())
            .filter(
                then ->
                    then.estimate() != null
                        && measured.apply(then).equals(measured.apply(hypothesis)))
            .isEmpty()
        || hypothesis.terms().stream()
            .anyMatch(
                term ->
                    !term.scoresSignal()
                        && !pilot
                            .prereg()
                            .metric(term.metric())
                            .equals(study.prereg().metric(term.metric())))) {
      throw refusal(
          "the pilot did not estimate "
              + hypothesis.id()
              + " as it now stands. Run the pilot again.");
    }
    if (pilot.spec().trials() != study.spec().trials()
        || !Stream.of("arms", "models", "signals")
            .allMatch(
                part ->
                    pilot
                        .lock()
                        .spec()
                        .path(part)
                        .equals(study.specPart().resolved().frozen().path(part)))) {
      throw refusal(
          "the pilot had other arms, models, signals or trials than the spec has now. Run it"
              + " again.");
    }
  }

  private Plan plan(
      String row,
      Hypothesis hypothesis,
      List<Hypothesis> family,
      @Nullable Population population,
      @Nullable Integer pilot,
      @Nullable Integer planned)
      throws IOException {
    Analysis analysis = study.prereg().analysis().atOneLook();
    long shares =
        hypothesis.exploratory() || analysis.multiplicity() == Analysis.Multiplicity.NONE
            ? 1
            : family.stream().filter(each -> each.predict() != null && !each.exploratory()).count();
    Set<Integer> sizes = new TreeSet<>(request.sizes);
    if (planned != null && planned <= Power.MOST_UNITS) {
      sizes.add(planned);
    }
    return new Plan(
        row,
        requireNonNull(hypothesis.predict()).words(),
        pilot,
        planned,
        population == null
            ? null
            : new Power(
                    analysis,
                    analysis.alpha() / shares,
                    hypothesis,
                    withLabels(population, hypothesis, planned != null ? planned : pilot),
                    requireNonNullElse(request.effect, population.truth()),
                    request.studies)
                .curve(sizes));
  }

  /** A row that has only some of the study's units gets that share of the labels. */
  private Population withLabels(
      Population population, Hypothesis hypothesis, @Nullable Integer units) {
    Labels labels = study.prereg().labels();
    if (labels == null || hypothesis.terms().stream().noneMatch(study.prereg()::isLabelled)) {
      return population;
    }
    long count = units == null ? labels.count() : (long) labels.count() * units / allUnits;
    return population.withLabels(
        (int) count, requireNonNullElse(request.kappa, ASSUMED_KAPPA), study.prereg()::isLabelled);
  }

  /** The tasks, or clusters, of the smallest of some rows. */
  private static @Nullable Integer units(List<PlannedRow> rows, Predicate<PlannedRow> wanted) {
    return rows.stream()
        .filter(wanted)
        .map(
            row ->
                (int) row.tasks().stream().map(member -> member.task().unit()).distinct().count())
        .min(Integer::compare)
        .orElse(null);
  }

  private boolean isWanted(Hypothesis hypothesis) {
    return hypothesis.predict() != null
        && (request.hypotheses.isEmpty() || request.hypotheses.contains(hypothesis.id()));
  }

  private Refusal refusal(String message) {
    return new Refusal(study.problem("/spec/study", Code.INVALID, message));
  }
}
