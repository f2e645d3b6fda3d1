package dev.assay.governance;

import dev.assay.analysis.row.MethodInputs;
import dev.assay.analysis.row.Rows;
import dev.assay.analysis.row.UtilityAndSensitivityInputs;
import dev.assay.call.Answer;
import dev.assay.execution.generation.ArmCheck;
import dev.assay.execution.generation.MemoryCheck;
import dev.assay.execution.generation.TaskSetCheck;
import dev.assay.execution.generation.TaskSets;
import dev.assay.execution.leakage.TemplateCheck;
import dev.assay.io.file.Glob;
import dev.assay.io.file.TextFiles;
import dev.assay.io.yaml.Document;
import dev.assay.ledger.Ledger;
import dev.assay.outcome.TaskIndex;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.provider.Models;
import dev.assay.provider.spi.Provider;
import dev.assay.recorded.Recorded;
import dev.assay.reducer.Reducers;
import dev.assay.signal.Signals;
import dev.assay.study.Columns;
import dev.assay.study.RecordedFile;
import dev.assay.study.Spec;
import dev.assay.study.schema.Revisions;
import dev.assay.trajectory.CallTotal;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks a study's tasks or recorded files for problems before anything is frozen or run. It
 * reveals no outcome.
 */
public final class Preflight {
  private final List<Finding> found;

  /** One pass over the study serves several checks, since generating its tasks takes time. */
  private Preflight(List<Finding> found) {
    this.found = found;
  }

  List<Finding> invalid() {
    return found.stream()
        .filter(each -> each.code() != Code.UNMATCHED && each.code() != Code.LEAKAGE)
        .toList();
  }

  List<Finding> unmatched() {
    return found.stream().filter(each -> each.code() == Code.UNMATCHED).toList();
  }

  List<Finding> leaking() {
    return found.stream().filter(each -> each.code() == Code.LEAKAGE).toList();
  }

  /**
   * What would stop a pilot, or the real run. Recorded files that do not exist yet are left out.
   *
   * @throws Refusal when an input file is invalid
   */
  public static List<Problem> check(Study study, boolean pilot) {
    return check(study, pilot, false, taskIndex -> {});
  }

  /**
   * Checks the real run in advance, when more files may yet match a glob that no run has read.
   *
   * @param warn takes a line for each doubt that the tasks raise, which {@link #warnings} cannot
   *     see
   */
  public static List<Problem> checkPlan(Study study, Ledger ledger, Consumer<String> warn) {
    List<Problem> problems =
        check(
            study,
            false,
            Recorded.paths(study.spec(), false).stream()
                .anyMatch(
                    path ->
                        Glob.in(path).isPresent()
                            && Glob.select(path, ledger.pinned().keySet()).isEmpty()),
            taskIndex ->
                study
                    .locate(RowValidity.warnings(study.spec(), study.prereg(), taskIndex))
                    .forEach(at -> warn.accept(line(at))));
    if (problems.isEmpty()) {
      agentMeasures(study).forEach(warn);
      PriorAttempts.pilotWarnings(study, ledger)
          .forEach(
              warning -> warn.accept(line(study.problem("/spec/tasks", Code.INVALID, warning))));
    }
    return problems;
  }

  /** An agent's measures are not known until it runs, so a misspelt name can only be doubted. */
  private static Stream<String> agentMeasures(Study study) {
    return new TaskSets(study.spec(), study.prereg())
        .columns().callMeasures().stream()
            .filter(measure -> CallTotal.of(measure).isEmpty())
            .map(
                measure ->
                    Problem.quote(measure)
                        + " is no measure of Assay's, so the agent must return it under 'measures'."
                        + " Run a pilot to see that it does.")
            .map(warning -> line(study.problem("/spec/models", Code.INVALID, warning)));
  }

  private static List<Problem> check(
      Study study, boolean pilot, boolean moreMayCome, Consumer<TaskIndex> indexed) {
    try {
      List<Finding> findings = SignalCheck.of(study.spec());
      if (findings.isEmpty() && !takesTexts(study)) {
        findings = textMeasures(study);
      }
      if (findings.isEmpty()) {
        findings =
            study.spec().isRecorded()
                ? recorded(study, pilot, moreMayCome, indexed)
                : generated(study, pilot, indexed);
      }
      return study.locate(Checks.findings(Checks.OF_A_STUDY, new Preflight(findings)));
    } catch (IOException e) {
      throw Refusal.io(TextFiles.shown(study.file()), "read the files that it names", e);
    }
  }

  /** What is allowed but doubtful, each as a line that says where. */
  public static List<String> warnings(Study study) {
    List<Finding> texts =
        takesTexts(study) && SignalCheck.of(study.spec()).isEmpty()
            ? textMeasures(study)
            : List.of();
    return Stream.of(
            ArmCheck.warnings(study.spec()).stream(),
            newerRevisions(study),
            texts.stream().map(text -> Map.entry(text.pointer(), text.message())))
        .flatMap(warnings -> warnings)
        .map(warning -> study.problem(warning.getKey(), Code.INVALID, warning.getValue()))
        .map(Preflight::line)
        .toList();
  }

  private static String line(Problem at) {
    return Problem.printable(at.file() + ":" + at.line() + ": warning: " + at.message());
  }

  /**
   * Revision 1 of the metrics accepted a text as a measure, so a study frozen with it still may.
   */
  private static boolean takesTexts(Study study) {
    return study.specPart().resolved().revisions().of(Revisions.METRICS) == 1;
  }

  private static List<Finding> textMeasures(Study study) {
    Map<String, Set<String>> readers = new TreeMap<>();
    study
        .prereg()
        .usedMetrics()
        .forEach(
            (name, metric) ->
                readers.put(Document.child("/prereg/metrics", name), metric.measures()));
    for (String name : study.spec().signals().keySet()) {
      readers.put(
          Document.child("/spec/signals", name), Signals.named(study.spec(), name).measures());
    }
    List<Finding> findings = new ArrayList<>();
    readers.forEach(
        (at, measures) ->
            measures.stream()
                .filter(measure -> Columns.TEXTS.contains(Columns.folded(measure)))
                .sorted()
                .forEach(
                    text ->
                        findings.add(
                            Finding.invalid(
                                at,
                                Problem.quote(text)
                                    + " holds text, and is no measure. Name a column of numbers,"
                                    + " such as completion_tokens for the length of a reply."))));
    return findings;
  }

  private static Stream<Map.Entry<String, String>> newerRevisions(Study study) {
    return new TreeMap<>(study.specPart().resolved().revisions().pinned())
        .entrySet().stream()
            .filter(pinned -> pinned.getValue() < Revisions.newest(pinned.getKey()))
            // Revision 1 of the metrics gives no wrong verdict, and every older study has it.
            .filter(pinned -> !pinned.equals(Map.entry(Revisions.METRICS, 1)))
            .map(
                pinned ->
                    Map.entry(
                        "/spec",
                        "the study keeps revision %d of %s, with which it was frozen. To adopt revision %d, run 'assay amend --upgrade --reason TEXT'."
                            .formatted(
                                pinned.getValue(),
                                pinned.getKey(),
                                Revisions.newest(pinned.getKey()))));
  }

  private static List<Finding> generated(Study study, boolean pilot, Consumer<TaskIndex> indexed)
      throws IOException {
    List<Finding> findings = new ArrayList<>(TaskSetCheck.of(study.spec()));
    findings.addAll(Models.checkCap(study.spec()));
    if (!findings.isEmpty()) {
      return findings;
    }
    findings = TemplateCheck.of(study.spec(), study.inputs());
    if (!findings.isEmpty()) {
      return findings;
    }
    Set<String> playable = new HashSet<>();
    MemoryCheck memory = new MemoryCheck(study.spec());
    TaskIndex taskIndex =
        new TaskSets(study.spec(), study.prereg())
            .generate(
                pilot,
                study.inputs(),
                (task, key) -> {
                  memory.add(task);
                  if (task.setup() == null
                      && !playable.contains(task.info().family())
                      && Reducers.all().stream()
                          .anyMatch(reducer -> task.turns().stream().anyMatch(reducer::asks))) {
                    playable.add(task.info().family());
                  }
                });
    if (taskIndex.tasks().isEmpty()) {
      return List.of(
          Finding.invalid(
              "/spec/tasks",
              "no tasks are set aside for a pilot, and it may not use the real run's. Add 'pilot:"
                  + " 30' to a task set."));
    }
    indexed.accept(taskIndex);
    findings = new ArrayList<>(TaskSetCheck.unanswerable(study.spec(), playable));
    findings.addAll(SweepCheck.of(study.spec(), taskIndex, pilot, study.inputs()));
    findings.addAll(ArmCheck.of(study.spec(), taskIndex, memory, study.inputs()));
    findings.addAll(unpriced(study));
    findings.addAll(unbounded(study, taskIndex));
    findings.addAll(SignalCheck.generated(study.spec(), study.prereg(), taskIndex.layout()));
    return findings.isEmpty() ? rows(study, taskIndex, pilot) : findings;
  }

  private static List<Finding> unpriced(Study study) {
    Spec spec = study.spec();
    if (new TaskSets(spec, study.prereg())
        .columns().callMeasures().stream()
            .flatMap(measure -> CallTotal.of(measure).stream())
            .noneMatch(meter -> meter.quantity().equals(Answer.COST))) {
      return List.of();
    }
    return spec.subjects().stream()
        .filter(
            name -> {
              Provider provider = Models.provider(spec.callee(name));
              return !provider.simulated()
                  && provider.terms(spec.callee(name).settings()).price() == null;
            })
        .map(
            name ->
                Finding.invalid(
                    spec.pointerTo(name),
                    "the study reads 'cost', and this model has no price. Add one, as in 'price:"
                        + " {input: 2.5, output: 10}'."))
        .toList();
  }

  private static List<Finding> unbounded(Study study, TaskIndex taskIndex) {
    return MethodInputs.unbounded(
        study.prereg(), taskIndex.layout().knownRanges(), study.specPart().resolved().revisions());
  }

  private static List<Finding> rows(Study study, TaskIndex taskIndex, boolean pilot) {
    List<Finding> findings = Rows.check(study.spec(), study.prereg(), taskIndex);
    return findings.isEmpty()
        ? Stream.of(
                UtilityAndSensitivityInputs.check(study.spec(), study.prereg(), taskIndex, pilot),
                MethodInputs.check(study.prereg(), taskIndex, pilot),
                Matching.check(study, taskIndex))
            .flatMap(List::stream)
            .toList()
        : findings;
  }

  private static List<Finding> recorded(
      Study study, boolean pilot, boolean moreMayCome, Consumer<TaskIndex> indexed)
      throws IOException {
    List<RecordedFile> files = Recorded.files(study.spec(), pilot);
    if (files.isEmpty()) {
      return List.of(
          Finding.invalid(
              "/spec/recorded",
              "no tasks are set aside for a pilot, and it may not use the real run's. Record other"
                  + " tasks in a file of their own, and list it with 'pilot: true'."));
    }
    List<Finding> findings = new ArrayList<>(Recorded.unusedColumns(study.spec(), study.prereg()));
    TaskIndex taskIndex = survey(study, files);
    findings.addAll(unbounded(study, taskIndex));
    indexed.accept(taskIndex);
    boolean present = present(study, files).equals(files);
    if (present
        && moreMayCome
        && taskIndex.layout().cells().stream()
            .map(source -> source.cell().arm())
            .collect(Collectors.toSet())
            .equals(study.spec().arms().keySet())) {
      findings.addAll(Rows.check(study.spec(), study.prereg(), taskIndex));
    }
    findings.addAll(
        present && !moreMayCome ? rows(study, taskIndex, pilot) : Matching.checkFactors(study));
    Set<String> others =
        survey(study, Recorded.files(study.spec(), !pilot)).tasks().stream()
            .map(member -> member.task().key())
            .collect(Collectors.toSet());
    taskIndex.tasks().stream()
        .filter(member -> others.contains(member.task().key()))
        .findFirst()
        .ifPresent(
            shared ->
                findings.add(
                    Finding.invalid(
                        "/spec/recorded",
                        "task "
                            + Problem.quote(shared.task().shown())
                            + " is in both a pilot's file and the real run's. Keep the two"
                            + " apart.")));
    return findings;
  }

  private static TaskIndex survey(Study study, List<RecordedFile> files) throws IOException {
    return Recorded.survey(study.spec(), study.prereg(), present(study, files), study.inputs());
  }

  private static List<RecordedFile> present(Study study, List<RecordedFile> files) {
    return files.stream()
        .filter(
            file ->
                file.paths().stream().noneMatch(path -> study.inputs().matching(path).isEmpty()))
        .toList();
  }
}
