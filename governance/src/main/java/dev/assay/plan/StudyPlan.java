package dev.assay.plan;

import static dev.assay.plan.Step.Transform.BOOTSTRAP;
import static dev.assay.plan.Step.Transform.CUE;
import static dev.assay.plan.Step.Transform.GENERATE_TASKS;
import static dev.assay.plan.Step.Transform.READ_RECORDED;
import static dev.assay.plan.Step.Transform.RUN_ARMS;
import static dev.assay.plan.Step.Transform.SCORE_TURNS;
import static dev.assay.plan.Step.Transform.VERDICT;
import static dev.assay.plan.Step.Unit.BATCH;
import static dev.assay.plan.Step.Unit.BLOCK;
import static dev.assay.plan.Step.Unit.ONCE;

import dev.assay.analysis.row.LabelItem;
import dev.assay.analysis.row.LabelTable;
import dev.assay.analysis.stage.HypothesisTable;
import dev.assay.analysis.stage.Resampling;
import dev.assay.analysis.stage.Scores;
import dev.assay.call.StoredBatch;
import dev.assay.execution.arms.Arms;
import dev.assay.execution.arms.Calibration;
import dev.assay.execution.arms.Cues;
import dev.assay.execution.arms.Receipts;
import dev.assay.execution.arms.Replay;
import dev.assay.execution.arms.ScheduleSearch;
import dev.assay.execution.arms.Watching;
import dev.assay.execution.arms.Wave;
import dev.assay.execution.generation.TaskGeneration;
import dev.assay.execution.grading.Cueing;
import dev.assay.execution.grading.Grading;
import dev.assay.execution.grading.Judging;
import dev.assay.execution.grading.LabelItems;
import dev.assay.governance.Adjudication;
import dev.assay.outcome.Window;
import dev.assay.problem.Refusal;
import dev.assay.recorded.Recorded;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.Stage;
import dev.assay.run.Stop;
import dev.assay.study.Arm;
import dev.assay.study.Spec;
import dev.assay.study.schema.MissingComponent;
import dev.assay.study.schema.Revisions;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the steps of a run in order. This is the only place where the order is written: the
 * pipeline builds its transforms from the list, and the audit runs the same list again.
 */
public final class StudyPlan {
  private static final String TASKS = Stage.TASKS.file("");
  private static final String ARMS = Stage.ARMS.file("");
  private static final String SCORES = Stage.SCORES.file("");
  private static final String REPLICATES = Stage.BOOTSTRAP.file("replicates-");
  private static final String CUES = Stage.SCORES.file("cues-");
  private static final String ANSWERS = Stage.SCORES.file("answers-");
  static final String JUDGEMENTS = Stage.ARMS.file("judgements/");
  private static final String PARTS = RunFolder.PARTS + "/";

  /** Whatever calls a model also records its unfinished conversations, spend and progress. */
  private static final List<String> CALL_RECORDS =
      List.of(
          Stage.ARMS.file("unfinished/"),
          "spend/",
          StoredBatch.FOLDER + "/",
          Receipts.FOLDER + "/",
          RunFolder.SCRATCH + "/progress/",
          Stop.FILE);

  private final Run run;
  private final List<Step> steps = new ArrayList<>();

  private StudyPlan(Run run) {
    this.run = run;
  }

  public static List<Step> of(Run run) throws IOException {
    StudyPlan plan = new StudyPlan(run);
    if (run.spec().isRecorded()) {
      plan.readRecorded();
    } else {
      plan.generateAndRun();
    }
    plan.analyse();
    if (run.prereg().analysis().stopping() != null && !run.attempt().pilot()) {
      plan.stopEarly();
    }
    return List.copyOf(plan.steps);
  }

  private void readRecorded() {
    add(
        "tasks",
        READ_RECORDED,
        ONCE,
        Access.reading().writing(TASKS, ARMS, RunFolder.HYPOTHESES),
        null,
        (run, part) -> Recorded.read(run));
    score(Recorded::score);
  }

  /** Runs the arms that take a cue from the trajectories of others. */
  private void secondWave(boolean judged) {
    if (judged) {
      judges("judges-for-cues", CUE, Wave.FIRST);
    }
    add(
        "cues",
        CUE,
        BATCH,
        Access.reading(TASKS, ARMS).writing(CUES),
        Revisions.METRICS,
        Cueing::write);
    add(
        "thresholds",
        CUE,
        ONCE,
        Access.reading(TASKS, ARMS).writing(Cues.THRESHOLDS),
        Revisions.LOOP,
        (run, part) -> Calibration.write(run));
    arms("cued-arms", Wave.SECOND);
  }

  private void generateAndRun() throws IOException {
    add(
        "tasks",
        GENERATE_TASKS,
        ONCE,
        Access.reading().writing(TASKS, RunFolder.HYPOTHESES),
        null,
        (run, part) -> TaskGeneration.write(run));
    if (Calibration.isNeeded(run.spec())) {
      arms(
          "calibration",
          ONCE,
          (run, part) -> Refusal.ifAny(Replay.checkCalibration(run)),
          (run, worker, batches) -> Arms.calibrate(run, worker));
    }
    arms("arms", Wave.FIRST);
    if (ScheduleSearch.isNeeded(run.spec())) {
      arms(
          "search",
          BATCH,
          (run, batch) -> Refusal.ifAny(new ScheduleSearch(run).check(batch)),
          (run, worker, batches) -> new ScheduleSearch(run).run(worker, batches));
    }
    boolean judged = needs(Judging::isNeeded, JUDGEMENTS);
    if (needs(Wave::hasSecond, Cues.THRESHOLDS)) {
      secondWave(judged);
    }
    if (Watching.isNeeded(run.spec())) {
      steps.add(
          new Step(
              "watchers",
              RUN_ARMS,
              BATCH,
              calling(withoutAnswers(Trajectory.FOLDER + "/"), Watching.FOLDER),
              Revisions.LOOP,
              (run, batch) -> Refusal.ifAny(Watching.check(run, batch)),
              Watching::run));
    }
    add(
        "rows",
        RUN_ARMS,
        ONCE,
        Access.reading(TASKS).writing(Stage.ARMS.hypotheses()),
        null,
        (run, part) -> HypothesisTable.read(run).armsFinished());
    if (judged) {
      judges("judges", SCORE_TURNS, Wave.BOTH);
    }
    score(Grading::score);
    if (run.prereg().labels() != null && !run.attempt().pilot()) {
      add(
          "label-items",
          SCORE_TURNS,
          ONCE,
          Access.reading(TASKS, ARMS, CUES, Cues.THRESHOLDS).writing(LabelItem.FILE),
          Revisions.METRICS,
          (run, part) -> LabelItems.write(run));
    }
  }

  /**
   * Adds the step that makes every call, look by look. The others then work on the tasks that it
   * ran.
   */
  private void stopEarly() {
    List<String> names = steps.stream().map(Step::name).toList();
    int scored = names.indexOf("scores") + 1;
    EarlyStopping looks =
        new EarlyStopping(
            steps.subList(1, scored).stream().filter(step -> !step.name().equals("rows")).toList(),
            List.copyOf(steps.subList(scored, names.indexOf("samples") + 1)));
    steps.replaceAll(
        step ->
            step.calls() == null
                ? step
                : new Step(
                    step.name(),
                    step.transform(),
                    step.unit(),
                    step.access(),
                    step.engine(),
                    step.work(),
                    (run, worker, batches) -> {}));
    steps.add(
        1,
        new Step(
            "looks",
            Step.Transform.STOP_EARLY,
            ONCE,
            calling(
                List.of(TASKS, ARMS),
                Trajectory.FOLDER + "/",
                JUDGEMENTS,
                Watching.FOLDER,
                Window.FILE),
            Revisions.INTERVAL,
            (run, part) -> looks.replay(run),
            (run, worker, batches) -> looks.call(run, worker)));
  }

  private void score(Step.Work work) {
    add(
        "scores",
        SCORE_TURNS,
        BATCH,
        Access.reading(TASKS, ARMS, CUES, Cues.THRESHOLDS)
            .writing(
                PARTS,
                ANSWERS,
                SCORES + "outcomes-",
                SCORES + "reviews-",
                SCORES + "unadjudicated-"),
        Revisions.METRICS,
        work);
  }

  private void analyse() {
    add(
        "tables",
        SCORE_TURNS,
        ONCE,
        Access.reading(TASKS, PARTS)
            .writing(
                SCORES + "unreadable.jsonl",
                SCORES + "turns.csv",
                SCORES + "incidence.jsonl",
                SCORES + "profiles.jsonl",
                SCORES + "calls.jsonl"),
        Revisions.METRICS,
        (run, part) -> Scores.joinTables(run));
    add(
        "samples",
        SCORE_TURNS,
        ONCE,
        Access.reading(TASKS, SCORES + "outcomes-", LabelItem.FILE)
            .writing(
                SCORES + "arms.jsonl",
                SCORES + "samples.jsonl",
                LabelTable.NEEDED,
                Stop.FILE,
                RunFolder.HYPOTHESES,
                Stage.SCORES.hypotheses()),
        Revisions.METRICS,
        (run, part) -> Scores.gather(run));
    add(
        "replicates",
        BOOTSTRAP,
        BLOCK,
        Access.reading(SCORES).writing(REPLICATES, Resampling.SCRATCH),
        Revisions.INTERVAL,
        Resampling::block);
    add(
        "estimates",
        BOOTSTRAP,
        ONCE,
        Access.reading(TASKS, SCORES).writing(Stage.BOOTSTRAP.hypotheses()),
        Revisions.INTERVAL,
        (run, part) -> Resampling.finish(run));
    add(
        "verdicts",
        VERDICT,
        ONCE,
        Access.reading(TASKS, SCORES, REPLICATES, Resampling.SCRATCH)
            .writing(Stage.VERDICT.file(""), RunFolder.HYPOTHESES),
        Revisions.INTERVAL,
        (run, part) -> Adjudication.write(run));
  }

  private void arms(String name, Wave wave) {
    arms(
        name,
        BATCH,
        (run, batch) -> Refusal.ifAny(Replay.check(run, wave, batch)),
        (run, worker, batches) -> Arms.run(run, wave, worker, batches));
  }

  /**
   * Arms get the tasks, their cues and their own prompt files, and nothing that holds an answer.
   */
  private List<String> withoutAnswers(String... more) {
    List<String> reads =
        new ArrayList<>(
            List.of(
                TASKS + "tasks-",
                TASKS + "calibration-",
                TASKS + "layout.json",
                TaskFiles.RANKS,
                CUES,
                Cues.THRESHOLDS));
    run.spec().arms().values().stream()
        .flatMap(Arm::promptFiles)
        .map(run::copyOf)
        .forEach(reads::add);
    reads.addAll(List.of(more));
    return reads;
  }

  private void arms(String name, Step.Unit unit, Step.Work replay, Step.Calls calls) {
    steps.add(
        new Step(
            name,
            RUN_ARMS,
            unit,
            calling(withoutAnswers(), Trajectory.FOLDER + "/"),
            Revisions.LOOP,
            replay,
            calls));
  }

  private void judges(String name, Step.Transform transform, Wave wave) {
    steps.add(
        new Step(
            name,
            transform,
            BATCH,
            calling(List.of(TASKS, ARMS, CUES, Cues.THRESHOLDS), JUDGEMENTS),
            Revisions.LOOP,
            (run, batch) -> Judging.replay(run, wave, batch),
            (run, worker, batches) -> Judging.run(run, wave, worker, batches)));
  }

  private static Access calling(List<String> reads, String... conversations) {
    return new Access(
        reads, Stream.concat(Stream.of(conversations), CALL_RECORDS.stream()).toList());
  }

  private void add(
      String name,
      Step.Transform transform,
      Step.Unit unit,
      Access access,
      @Nullable String engine,
      Step.Work work) {
    steps.add(new Step(name, transform, unit, access, engine, work, null));
  }

  /** An audit may lack the component that could tell, and then goes by what the run has stored. */
  private boolean needs(Predicate<Spec> needed, String output) throws IOException {
    try {
      return needed.test(run.spec());
    } catch (MissingComponent missing) {
      return run.store().list("").stream().anyMatch(path -> path.startsWith(output));
    }
  }
}
