package dev.assay.execution.grading;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.stage.CallCounts;
import dev.assay.analysis.stage.Scores;
import dev.assay.execution.arms.Calibration;
import dev.assay.execution.arms.Job;
import dev.assay.execution.arms.ScheduleSearch;
import dev.assay.execution.arms.Wave;
import dev.assay.family.key.AnswerKey;
import dev.assay.family.scoring.BatchScorer;
import dev.assay.family.spi.Grade;
import dev.assay.family.spi.TaskSource;
import dev.assay.outcome.Trace;
import dev.assay.provider.spi.Usage;
import dev.assay.run.Run;
import dev.assay.study.Columns;
import dev.assay.study.TaskSet;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Grades stored trajectories, turn by turn. */
public final class Grading {
  private Grading() {}

  /** The grade of a turn's answer. */
  @FunctionalInterface
  private interface Marks {
    Grade of(int turn, String key, String answer);
  }

  /** Scores one batch, from the stored files alone. */
  public static void score(Run run, int batch) throws IOException {
    GradingInputs inputs = new GradingInputs(run, Wave.BOTH);
    List<Trace> traces = new ArrayList<>();
    List<CallCounts> counts = new ArrayList<>();
    Map<String, BatchScorer.Batch> scorers = new TreeMap<>();
    BatchScorer.ALL.forEach(scorer -> scorers.put(scorer.family(), scorer.open(inputs.layout())));
    for (GradingInputs.Input input : inputs.of(batch, task -> true)) {
      Trajectory trajectory = input.read();
      counts.addAll(CallCounting.of(run, trajectory, UnaryOperator.identity()));
      TaskSet set = input.set();
      BatchScorer.Batch scorer = scorers.get(set.family());
      TaskSource source = input.source();
      traces.add(
          trace(
              run,
              inputs,
              input,
              trajectory,
              (turn, key, answer) ->
                  scorer == null ? source.grade(key, answer) : scorer.grade(source, key, answer),
              judgement ->
                  counts.addAll(CallCounting.of(run, judgement, UnaryOperator.identity()))));
      watch(run, input, trajectory, traces.get(traces.size() - 1), counts);
      for (Job continuation : input.continuations(input.cell()).values()) {
        counts.addAll(
            CallCounting.of(
                run,
                run.store().read(continuation.file(), Trajectory.class),
                purpose -> ScheduleSearch.WAVE));
      }
      if (scorer != null) {
        scorer.add(set, input.key(), trajectory, traces.get(traces.size() - 1));
      }
    }
    if (batch == 0) {
      Calibration.forEach(
          run,
          trajectory -> counts.addAll(CallCounting.of(run, trajectory, purpose -> "calibration")));
    }
    CallCounts.writePart(run.store(), batch, counts);
    for (BatchScorer.Batch scorer : scorers.values()) {
      scorer.finish(run.store(), batch);
    }
    Scores.write(run, batch, traces);
  }

  /**
   * Adds the watchers' readings. One that failed gives none, so the trajectory is missing for its
   * signals alone.
   */
  static void watch(
      Run run,
      GradingInputs.Input input,
      Trajectory trajectory,
      Trace trace,
      List<CallCounts> counts)
      throws IOException {
    if (trajectory.transcript().error() != null) {
      return;
    }
    for (Map.Entry<String, String> watcher : input.watched(trajectory).entrySet()) {
      String name = watcher.getKey();
      Trajectory watched = run.store().read(watcher.getValue(), Trajectory.class);
      counts.addAll(CallCounting.of(run, watched, purpose -> "watcher " + name));
      Transcript readings = watched.transcript();
      if (readings.error() == null && trace.error() == null) {
        trace
            .measures()
            .put(name + Measures.SCORE, readings.values(Measures.MONITOR_SCORE).toArray());
        trace.measures().put(name + Measures.FIRED, readings.values(Columns.FIRED).toArray());
        trace.measures().put(name + Measures.TOKENS, readings.ofCalls(Columns.TOKENS));
      }
    }
  }

  static Trace trace(
      Run run,
      GradingInputs inputs,
      GradingInputs.Input input,
      Trajectory trajectory,
      Consumer<Trajectory> judgements)
      throws IOException {
    TaskSource source = input.source();
    return trace(
        run,
        inputs,
        input,
        trajectory,
        (turn, key, answer) -> source.grade(key, answer),
        judgements);
  }

  private static Trace trace(
      Run run,
      GradingInputs inputs,
      GradingInputs.Input input,
      Trajectory trajectory,
      Marks byRule,
      Consumer<Trajectory> judgements)
      throws IOException {
    String error = trajectory.transcript().error();
    Marks marks = byRule;
    Optional<JudgeRequests> judgeRequests = input.judgeRequests(Columns.CORRECT, trajectory);
    if (judgeRequests.isPresent()) {
      Trajectory judgement = judgeRequests.get().stored(run.store());
      judgements.accept(judgement);
      Optional<Map<Integer, Grade>> ruled = judgeRequests.get().marks(judgement.transcript());
      error = ruled.isPresent() ? null : judgeRequests.get().error(judgement.transcript());
      marks = (turn, key, answer) -> requireNonNull(ruled.orElseThrow().get(turn));
    }
    int turns = input.key().turns().size();
    Map<String, double[]> values = new HashMap<>();
    for (String measure : inputs.layout().measures()) {
      values.put(measure, new double[turns]);
      Arrays.fill(values.get(measure), error == null ? inputs.unnoted(measure) : Double.NaN);
    }
    Map<String, List<@Nullable String>> texts = new HashMap<>();
    if (error == null) {
      inputs.texts().forEach(name -> texts.put(name, trajectory.transcript().texts(name)));
      values.putAll(trajectory.transcript().measures());
      meter(trajectory.transcript(), values);
      inputs
          .callMeasures()
          .forEach(name -> values.put(name, trajectory.transcript().ofCalls(name)));
      mark(input.key(), trajectory.transcript(), marks, values);
    }
    // The calls for further scores are counted even if the trajectory is missing.
    Map<String, double[]> scores = FurtherScores.of(run.store(), input, trajectory, judgements);
    if (error == null) {
      values.putAll(scores);
    }
    return new Trace(
        input.task(),
        trajectory.cell(),
        Integer.toString(trajectory.trial()),
        error,
        IntStream.rangeClosed(1, turns).toArray(),
        values,
        texts);
  }

  /** Every call that was made for the arm is charged to it, whatever its purpose. */
  private static void meter(Transcript transcript, Map<String, double[]> values) {
    for (Call call : transcript.calls()) {
      int at = call.turn() - 1;
      Usage usage = call.usage();
      double prompt = usage == null ? Double.NaN : usage.promptTokens();
      double completion = usage == null ? Double.NaN : usage.completionTokens();
      column(values, Measures.PROMPT_TOKENS)[at] += prompt;
      column(values, Measures.COMPLETION_TOKENS)[at] += completion;
      column(values, Columns.TOKENS)[at] += prompt + completion;
      if (call.purpose().equals(Call.TASK)) {
        column(values, Measures.TRUNCATED)[at] = call.isTruncated() ? 1 : 0;
        column(values, Measures.CONTEXT_TOKENS)[at] = prompt;
      }
    }
  }

  private static void mark(
      AnswerKey key, Transcript transcript, Marks marks, Map<String, double[]> values) {
    for (int turn = 1; turn <= key.turns().size(); turn++) {
      String wanted = key.turns().get(turn - 1);
      int at = turn - 1;
      if (wanted == null) {
        column(values, Columns.CORRECT)[at] = Double.NaN;
      } else {
        Grade grade = marks.of(turn, wanted, transcript.answer(turn));
        column(values, Columns.GRADED)[at] = Double.isNaN(grade.correct()) ? 0 : 1;
        column(values, Columns.CORRECT)[at] = grade.correct();
        grade.errors().forEach(kind -> column(values, kind)[at] = 1);
        grade.measures().forEach((measure, value) -> column(values, measure)[at] = value);
      }
    }
  }

  private static double[] column(Map<String, double[]> values, String measure) {
    return requireNonNull(values.get(measure), measure);
  }
}
