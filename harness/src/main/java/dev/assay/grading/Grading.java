package dev.assay.grading;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.family.spi.Grade;
import dev.assay.outcome.Trace;
import dev.assay.provider.spi.Usage;
import dev.assay.run.Run;
import dev.assay.stage.CallCounts;
import dev.assay.stage.Scores;
import dev.assay.study.Columns;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Grades stored trajectories, turn by turn. */
public final class Grading {
  private Grading() {}

  /** The grade of a turn's reply. */
  @FunctionalInterface
  private interface Marks {
    Grade of(int turn, String key, String reply);
  }

  /** Scores one batch, from the stored files alone. */
  public static void score(Run run, int batch) throws IOException {
    Scripts scripts = new Scripts(run);
    List<Trace> traces = new ArrayList<>();
    List<CallCounts> counts = new ArrayList<>();
    for (Scripts.Script script : scripts.of(batch, task -> true)) {
      Trajectory trajectory = script.read();
      counts.addAll(Metering.of(trajectory));
      String error = trajectory.error();
      Marks marks = (turn, key, reply) -> script.source().grade(key, reply);
      Optional<Hearing> hearing = script.hearing(trajectory);
      if (hearing.isPresent()) {
        Trajectory judgement = hearing.get().stored(run.store());
        counts.addAll(Metering.of(judgement));
        Optional<Map<Integer, Boolean>> ruled = hearing.get().marks(judgement);
        error =
            ruled.isPresent()
                ? null
                : "judge: "
                    + requireNonNullElse(
                        judgement.error(), "its reply gives no verdict, or two, or was cut off.");
        marks =
            (turn, key, reply) ->
                new Grade(requireNonNull(ruled.orElseThrow().get(turn)) ? 1 : 0, Set.of());
      }
      traces.add(trace(script, trajectory, error, marks, scripts.layout().measures()));
    }
    CallCounts.writePart(run.store(), batch, counts);
    Scores.write(run, batch, traces);
  }

  private static Trace trace(
      Scripts.Script script,
      Trajectory trajectory,
      @Nullable String error,
      Marks marks,
      List<String> measures) {
    int turns = script.key().turns().size();
    Map<String, double[]> values = new HashMap<>();
    measures.forEach(measure -> values.put(measure, new double[turns]));
    List<Call> calls = trajectory.calls();
    if (error != null) {
      values.values().forEach(column -> Arrays.fill(column, Double.NaN));
      calls = List.of();
    }
    for (Call call : calls) {
      ObjDoubleConsumer<String> add =
          (measure, value) ->
              requireNonNull(values.get(measure), measure)[call.turn() - 1] += value;
      Usage usage = call.usage();
      double prompt = usage == null ? Double.NaN : usage.promptTokens();
      double completion = usage == null ? Double.NaN : usage.completionTokens();
      add.accept(Measures.PROMPT_TOKENS, prompt);
      add.accept(Measures.COMPLETION_TOKENS, completion);
      add.accept(Columns.TOKENS, prompt + completion);
      add.accept(Measures.TRUNCATED, call.isTruncated() ? 1 : 0);
      String answer = script.key().turns().get(call.turn() - 1);
      if (answer == null) {
        add.accept(Columns.CORRECT, Double.NaN);
      } else {
        Grade grade =
            marks.of(call.turn(), answer, trajectory.messages().get(call.reply()).content());
        add.accept(Columns.GRADED, 1.0);
        add.accept(Columns.CORRECT, grade.correct());
        grade.errors().forEach(kind -> add.accept(kind, 1.0));
      }
    }
    return new Trace(
        script.task(),
        trajectory.cell(),
        Integer.toString(trajectory.trial()),
        error,
        IntStream.rangeClosed(1, turns).toArray(),
        values);
  }
}
