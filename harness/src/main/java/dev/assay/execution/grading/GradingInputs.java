package dev.assay.execution.grading;

import static java.util.Objects.requireNonNull;

import dev.assay.execution.arms.Cues;
import dev.assay.execution.arms.Job;
import dev.assay.execution.arms.ScheduleSearch;
import dev.assay.execution.arms.Watching;
import dev.assay.execution.arms.Wave;
import dev.assay.execution.generation.SetGraders;
import dev.assay.execution.generation.TaskSets;
import dev.assay.family.key.AnswerKey;
import dev.assay.family.spi.TaskSource;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskInfo;
import dev.assay.run.Run;
import dev.assay.signal.Signals;
import dev.assay.study.TaskSet;
import dev.assay.task.Task;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Identities;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs each stored trajectory of a run with its task and answer key, ready for grading. */
final class GradingInputs {
  private final Run run;
  private final Wave wave;
  private final Layout layout;
  private final List<Cell> cells;
  private final List<TaskSets> sets;
  private final Map<Cell, Integer> variants = new HashMap<>();
  private final Identities identities;
  private final List<String> texts;
  private final List<String> callMeasures;
  private final Set<String> scores;
  private final Set<String> ofWatchers;
  private final @Nullable ScheduleSearch search;

  /** One trajectory that is to be marked. */
  final class Input {
    private final TaskFiles.Versions task;
    private final AnswerKey key;
    private final Cell cell;
    private final int trial;
    private final Cues cues;

    private Input(TaskFiles.Versions task, AnswerKey key, Cell cell, int trial, Cues cues) {
      this.task = task;
      this.key = key;
      this.cell = cell;
      this.trial = trial;
      this.cues = cues;
    }

    TaskInfo task() {
      return task.info();
    }

    Cell cell() {
      return cell;
    }

    /** The task as its cell was given it. */
    Task given() {
      return task.in(cell).task();
    }

    AnswerKey key() {
      return key;
    }

    TaskSet set() {
      return sets.get(requireNonNull(variants.get(cell))).set(task().family());
    }

    TaskSource source() {
      return sets.get(requireNonNull(variants.get(cell))).source(task().family());
    }

    private String file() {
      return Trajectory.file(
          identities.of(task.in(cell), cell, trial, cues.of(task().key(), cell, trial)));
    }

    /** What a schedule's search played on this task and trial, for a cell that may be another. */
    SortedMap<Integer, Job> continuations(Cell searching) {
      return search == null
          ? Collections.emptySortedMap()
          : search.continuations(task, searching, trial);
    }

    /** Where the readings of each of the arm's watchers are, by its name. */
    SortedMap<String, String> watched(Trajectory trajectory) {
      SortedMap<String, String> files = new TreeMap<>();
      cell.settings(run.spec())
          .watchers()
          .keySet()
          .forEach(
              name ->
                  files.put(
                      name,
                      Watching.file(identities.ofWatcher(trajectory.identity(), cell, name))));
      return files;
    }

    int trial() {
      return trial;
    }

    boolean isStored() throws IOException {
      return run.store().exists(file());
    }

    Trajectory read() throws IOException {
      return run.store().read(file(), Trajectory.class);
    }

    /** Whether a judgement that the trajectory needs for this measure has yet to be stored. */
    boolean awaitsJudgement(String measure, Trajectory trajectory) throws IOException {
      Optional<JudgeRequests> requests = judgeRequests(measure, trajectory);
      return requests.isPresent() && !run.store().exists(requests.get().job().file());
    }

    SetGraders graders() {
      return sets.get(requireNonNull(variants.get(cell))).graders(task().family());
    }

    /** Empty when no judge or scorer gives the measure, or the trajectory has nothing to mark. */
    Optional<JudgeRequests> judgeRequests(String measure, Trajectory trajectory) {
      return Optional.ofNullable(graders().referees().get(measure))
          .filter(referee -> trajectory.transcript().error() == null)
          .map(
              referee -> new JudgeRequests(measure, referee, identities, given(), key, trajectory));
    }
  }

  GradingInputs(Run run, Wave wave) throws IOException {
    this.run = run;
    this.wave = wave;
    this.layout = Layout.read(run.store());
    this.cells = wave.cells(run);
    this.sets =
        IntStream.range(0, run.spec().variants().size())
            .mapToObj(variant -> new TaskSets(run.spec().variant(variant), run.prereg()))
            .toList();
    cells.forEach(
        cell -> variants.put(cell, run.spec().treatment(cell.arm(), cell.coordinates()).variant()));
    this.texts = Signals.texts(run.spec(), run.prereg());
    this.callMeasures = sets.get(0).columns().callMeasures();
    this.scores = sets.get(0).columns().scores();
    this.identities = new Identities(run);
    this.ofWatchers = Set.copyOf(Measures.ofWatchers(run.spec().allSettings()));
    this.search = ScheduleSearch.isNeeded(run.spec()) ? new ScheduleSearch(run) : null;
  }

  /** The texts that the study's signals read. */
  List<String> texts() {
    return texts;
  }

  List<String> callMeasures() {
    return callMeasures;
  }

  /** A measure's value on a turn that did not note it. A score that was not given is no zero. */
  double unnoted(String measure) {
    return scores.contains(measure) || ofWatchers.contains(measure)
        ? Double.NaN
        : Measures.unnoted(measure);
  }

  /** The judges and scorers that grade any variant of the tasks. */
  List<String> judges() {
    return sets.stream().flatMap(variant -> variant.judges().stream()).distinct().toList();
  }

  Layout layout() {
    return layout;
  }

  List<Input> of(int batch, IntPredicate wanted) throws IOException {
    List<List<AnswerKey>> keys = new ArrayList<>();
    for (int variant = 0; variant < sets.size(); variant++) {
      keys.add(run.store().lines(AnswerKey.file(variant, batch), AnswerKey.class));
    }
    Cues cues = Cues.read(run.store(), wave, batch);
    int size = TaskFiles.batchSize(run.spec());
    List<Input> inputs = new ArrayList<>();
    for (TaskFiles.Versions task : TaskFiles.read(run, batch, wanted)) {
      for (Cell cell : cells) {
        for (int trial = 1; trial <= run.spec().trials(); trial++) {
          inputs.add(
              new Input(
                  task,
                  keys.get(requireNonNull(variants.get(cell))).get(task.ordinal() % size),
                  cell,
                  trial,
                  cues));
        }
      }
    }
    return inputs;
  }
}
