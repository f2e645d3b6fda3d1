package dev.assay.analysis.stage;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.row.Rows;
import dev.assay.analysis.standing.Standings;
import dev.assay.analysis.statistics.Sample;
import dev.assay.analysis.verdict.Verdict;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.Window;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.Stage;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prediction;
import dev.assay.study.estimate.Term;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a run's planned rows, and builds the lines of hypotheses.csv that each stage writes. It
 * fills in what is known before any outcome, such as the standing and registered caveats.
 */
public final class HypothesisTable {
  private final Run run;
  private final TaskIndex taskIndex;
  private final Standings standings;
  private final List<PlannedRow> rows;
  private final Map<String, Integer> places;
  private final @Nullable Window window;
  private final Map<String, List<String>> added = new HashMap<>();

  private HypothesisTable(Run run, TaskIndex taskIndex, @Nullable Window window) {
    this.run = run;
    this.taskIndex = taskIndex;
    this.window = window;
    this.standings = new Standings(run);
    boolean ordered = run.prereg().analysis().stopping() != null;
    this.places = ordered ? Window.places(run, taskIndex) : Map.of();
    this.rows =
        Rows.of(run.spec(), run.prereg(), taskIndex).stream()
            .map(row -> ordered ? row.upTo(end(), places) : row)
            .toList();
  }

  public static HypothesisTable read(Run run) throws IOException {
    return new HypothesisTable(run, TaskIndex.read(run.store()), Window.read(run).orElse(null));
  }

  private int end() {
    return window == null ? Integer.MAX_VALUE : window.to();
  }

  /** The index without the tasks that an early stop left out. */
  public TaskIndex tasksRun() {
    return new TaskIndex(
        taskIndex.layout(),
        taskIndex.tasks().stream()
            .filter(member -> places.getOrDefault(member.task().unit(), 0) < end())
            .toList());
  }

  /** Rewrites the run's own hypotheses.csv, with the reason why it has no verdicts yet. */
  String publishPending(String reason) throws IOException {
    String text =
        HypothesesCsv.text(run.attempt(), rows.stream().map(row -> pending(row, reason)).toList());
    run.store().write(RunFolder.HYPOTHESES, text);
    return text;
  }

  /** Ends the first stage, and writes the pending hypotheses.csv that the last stage replaces. */
  public static void publish(Run run, TaskIndex taskIndex) throws IOException {
    (run.attempt().isStrict() ? taskIndex : taskIndex.asFirstReleased()).write(run.store());
    run.store()
        .write(
            Stage.TASKS.hypotheses(),
            new HypothesisTable(run, taskIndex, null)
                .publishPending("The arms have not finished."));
  }

  /** Ends the second stage. */
  public void armsFinished() throws IOException {
    write(
        Stage.ARMS,
        rows.stream().map(row -> pending(row, "The turns have not been scored.")).toList());
  }

  /** Gives a row the caveats that governance found, in the lines that are built from now on. */
  public void addCaveats(PlannedRow row, List<String> caveats) {
    added.put(row.shown(), caveats);
  }

  public TaskIndex taskIndex() {
    return taskIndex;
  }

  public List<PlannedRow> rows() {
    return rows;
  }

  /** The rows that have an estimate. Samples and replicates are stored in this order. */
  public List<PlannedRow> estimated() {
    return rows.stream().filter(row -> !row.isConjunction()).toList();
  }

  /** Once the turns are scored, the sample of each row that has an estimate. */
  public List<Sample> samples() throws IOException {
    return StoredSample.read(run);
  }

  /** Every row's line, with its counts where it has a sample. */
  List<Line> counted(List<Sample> samples, String reason) {
    Iterator<Sample> next = samples.iterator();
    List<Line> lines = new ArrayList<>();
    for (PlannedRow row : rows) {
      Line line = pending(row, reason);
      if (!row.isConjunction()) {
        Sample sample = next.next();
        line =
            line.with(Field.N_TASKS, sample.usedTasks())
                .with(Field.N_EFFECTIVE, sample.effective())
                .with(Field.N_MISSING, sample.missingTasks());
      }
      lines.add(line);
    }
    return lines;
  }

  void write(Stage stage, List<Line> lines) throws IOException {
    run.store().write(stage.hypotheses(), HypothesesCsv.text(run.attempt(), lines));
  }

  private Line pending(PlannedRow row, String reason) {
    Hypothesis hypothesis = row.hypothesis();
    List<PlannedRow> basis =
        (row.isConjunction() ? rows.stream() : Stream.<PlannedRow>empty())
            .filter(part -> hypothesis.allOf().contains(part.hypothesis().id()))
            .collect(Collectors.toCollection(ArrayList::new));
    basis.add(row);
    Prediction predict = hypothesis.predict();
    return Line.empty()
        .with(Field.STUDY, run.spec().study())
        .with(Field.HYPOTHESIS, hypothesis.id())
        .with(Field.STRATUM, row.stratum())
        .with(Field.VERDICT, Verdict.PENDING)
        .with(Field.STANDING, Collections.max(basis.stream().map(standings::of).toList()))
        .with(Field.MATCHING, matching(row))
        .with(
            Field.EVIDENCE,
            basis.stream()
                .flatMap(part -> part.sources().stream())
                .map(Layout.Source::evidence)
                .min(Comparator.naturalOrder())
                .orElse(null))
        .with(Field.STATEMENT, hypothesis.statement())
        .with(
            Field.ESTIMATE,
            row.isConjunction()
                ? "all_of(" + String.join(", ", hypothesis.allOf()) + ")"
                : hypothesis.estimate())
        .with(Field.PREDICT, predict == null ? null : predict.words())
        .with(Field.REASON, reason)
        .with(
            Field.CAVEATS,
            basis.stream()
                .flatMap(part -> caveats(part).stream())
                .distinct()
                .collect(Collectors.joining(" ")))
        .with(Field.ATTEMPT, run.attempt().number())
        .with(Field.LOOK, run.attempt().look())
        .with(Field.SEED, run.spec().seed())
        .with(Field.LOCK_SHA256, run.lock().sha256());
  }

  /** What is registered about a row, each as a sentence. */
  private List<String> caveats(PlannedRow row) {
    Hypothesis hypothesis = row.hypothesis();
    List<String> caveats = new ArrayList<>();
    run.prereg().caveats().stream()
        .filter(caveat -> caveat.hypotheses().contains(hypothesis.id()))
        .forEach(caveat -> caveats.add(caveat.text()));
    for (Layout.Source source : row.sources()) {
      String reason = requireNonNull(run.spec().arms().get(source.cell().arm())).privileged();
      if (reason != null) {
        caveats.add("The arm " + source.cell().arm() + " is privileged: " + reason);
      }
      if (run.attempt().isStrict() && source.evidence() == Layout.Evidence.LIVE) {
        List<String> simulated = source.cell().settings(run.spec()).simulatedParts();
        if (!simulated.isEmpty()) {
          caveats.add(
              "These parts of the arm "
                  + source.cell().arm()
                  + " are simulated: "
                  + String.join(", ", simulated));
        }
      }
    }
    if (hypothesis.ecological() != null) {
      caveats.add("The comparison is ecological: " + hypothesis.ecological());
    }
    caveats.addAll(standings.caveats(row));
    if (window != null && window.endsEarly()) {
      caveats.add(
          "The run stopped early, so a value is biased away from the bound that decided it. Go by"
              + " the interval.");
    }
    caveats.addAll(added.getOrDefault(row.shown(), List.of()));
    return caveats.stream()
        .map(String::strip)
        .map(text -> text.matches("(?s).*[.!?]") ? text : text + ".")
        .toList();
  }

  private static String matching(PlannedRow row) {
    if (row.isConjunction()) {
      return "";
    }
    if (row.hypothesis().ecological() != null) {
      return "ecological";
    }
    List<Term> terms = row.hypothesis().terms();
    if (terms.stream().map(term -> List.of(term.arm(), term.selector())).distinct().count() > 1) {
      return "paired";
    }
    return terms.stream().anyMatch(Term::scoresSignal) ? "same-trajectory" : "single-arm";
  }
}
