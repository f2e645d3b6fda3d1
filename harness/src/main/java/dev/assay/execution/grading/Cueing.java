package dev.assay.execution.grading;

import dev.assay.agent.Trigger;
import dev.assay.execution.arms.Cues;
import dev.assay.execution.arms.Job;
import dev.assay.execution.arms.Wave;
import dev.assay.monitor.Scheduled;
import dev.assay.monitor.spi.Monitor;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Trace;
import dev.assay.run.Run;
import dev.assay.study.Columns;
import dev.assay.trajectory.Cue;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the {@link Cues} between the two waves. From each trajectory of a reference arm it takes
 * what the arm that refers to it is to be told: a turn, a count or a schedule.
 */
public final class Cueing {
  private final Run run;
  private final GradingInputs inputs;

  private Cueing(Run run) throws IOException {
    this.run = run;
    this.inputs = new GradingInputs(run, Wave.FIRST);
  }

  public static void write(Run run, int batch) throws IOException {
    new Cueing(run).write(batch, true);
  }

  /** The same for a first wave that has not ended. A cue that it cannot give yet is unknown. */
  static void writeSoFar(Run run, int batch) throws IOException {
    new Cueing(run).write(batch, false);
  }

  private void write(int batch, boolean ended) throws IOException {
    Map<Cell, Map<Cell, Trigger>> followers = new HashMap<>();
    List<Cell> first = Wave.FIRST.cells(run);
    for (Cell cell : Wave.SECOND.cells(run)) {
      Trigger.of(cell.settings(run.spec()))
          .ifPresent(
              trigger ->
                  trigger
                      .monitor()
                      .reference()
                      .ifPresent(
                          reference ->
                              followers
                                  .computeIfAbsent(
                                      cell.counterpart(reference.arm(), first).orElseThrow(),
                                      key -> new LinkedHashMap<>())
                                  .put(cell, trigger)));
    }
    List<Cues.Stored> cues = new ArrayList<>();
    for (GradingInputs.Input input : inputs.of(batch, task -> true)) {
      for (Map.Entry<Cell, Trigger> follower :
          followers.getOrDefault(input.cell(), Map.of()).entrySet()) {
        Cell cell = follower.getKey();
        Cue cue =
            ended || isKnown(input, cell, follower.getValue())
                ? cue(input, cell, follower.getValue())
                : Cue.of(Cues.UNKNOWN);
        cues.add(Cues.Stored.of(input.task().key(), cell, input.trial(), cue));
      }
    }
    Cues.write(run.store(), batch, cues);
  }

  private static boolean needsGrades(Trigger trigger) {
    return trigger.monitor().reference().orElseThrow().fact() == Monitor.Fact.FIRST_ERROR;
  }

  private boolean isKnown(GradingInputs.Input input, Cell follower, Trigger trigger)
      throws IOException {
    if (!input.isStored() || !needsGrades(trigger)) {
      return input.isStored();
    }
    Trajectory trajectory = input.read();
    for (String measure : input.graders().referees().keySet()) {
      if (input.awaitsJudgement(measure, trajectory)) {
        return false;
      }
    }
    for (Job continuation : input.continuations(follower).values()) {
      if (!run.store().exists(continuation.file())) {
        return false;
      }
    }
    return true;
  }

  private Cue cue(GradingInputs.Input input, Cell follower, Trigger trigger) throws IOException {
    Trajectory reference = input.read();
    Transcript transcript = reference.transcript();
    if (transcript.error() != null) {
      return Cue.of(Double.NaN);
    }
    if (trigger.monitor() instanceof Scheduled.Yoked) {
      double[] acted = transcript.values(Measures.ACTION).toArray();
      return schedule(
          IntStream.range(0, acted.length).filter(turn -> acted[turn] == 1).boxed().toList());
    }
    if (!needsGrades(trigger)) {
      return Cue.of(transcript.values(Columns.RESET).sum());
    }
    double[] marks = marks(input, reference);
    if (marks == null) {
      return Cue.of(Double.NaN);
    }
    if (trigger.monitor() instanceof Scheduled.Searched) {
      return searched(input, follower, marks, trigger.maxResets());
    }
    int error =
        IntStream.range(0, marks.length)
            .filter(i -> marks[i] < 1)
            .map(i -> i + 1)
            .findFirst()
            .orElse(0);
    return trigger.scheduled().isEmpty()
        ? Cue.of(error)
        : new Cue(
            error, error == 0 ? List.of() : List.of(Math.max(1, error - 1)), reference.identity());
  }

  /** A continuation that has no outcome is passed over. */
  private Cue searched(GradingInputs.Input input, Cell follower, double[] withoutResets, int most)
      throws IOException {
    NavigableMap<Integer, double[]> marks = new TreeMap<>(Map.of(0, withoutResets));
    for (Map.Entry<Integer, Job> continuation : input.continuations(follower).entrySet()) {
      double[] own =
          marks(input, run.store().read(continuation.getValue().file(), Trajectory.class));
      if (own != null) {
        marks.put(continuation.getKey(), own);
      }
    }
    return schedule(BestSchedule.of(marks, most));
  }

  private static Cue schedule(List<Integer> turns) {
    return new Cue(turns.size(), turns, null);
  }

  /** Each turn's mark, or null if the trajectory has no outcome. */
  private double @Nullable [] marks(GradingInputs.Input input, Trajectory trajectory)
      throws IOException {
    Trace trace = Grading.trace(run, inputs, input, trajectory, judgement -> {});
    return trace.error() == null ? trace.measures().get(Columns.CORRECT) : null;
  }
}
