package dev.assay.grading;

import static java.util.Objects.requireNonNull;

import dev.assay.family.spi.Grade;
import dev.assay.family.spi.TaskSource;
import dev.assay.generation.TaskSets;
import dev.assay.key.AnswerKey;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskInfo;
import dev.assay.outcome.Trace;
import dev.assay.provider.spi.Usage;
import dev.assay.run.Run;
import dev.assay.stage.Scores;
import dev.assay.study.Columns;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Call;
import dev.assay.trajectory.Identities;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Grades stored trajectories, turn by turn. */
public final class Grading {
  private Grading() {}

  /** Scores one batch, from the stored files alone. */
  public static void score(Run run, int batch) throws IOException {
    Layout layout = Layout.read(run.store());
    TaskSets sets = new TaskSets(run.spec());
    Identities identities = new Identities(run.lock());
    Iterator<AnswerKey> keys = run.store().lines(AnswerKey.file(batch), AnswerKey.class).iterator();
    List<Trace> traces = new ArrayList<>();
    TaskFiles.forEach(
        run.store(),
        batch,
        ordinal -> true,
        stored -> {
          AnswerKey key = keys.next();
          TaskInfo task = stored.task().info();
          for (Layout.Source source : layout.cells()) {
            for (int trial = 1; trial <= run.spec().trials(); trial++) {
              Trajectory trajectory =
                  run.store()
                      .read(
                          Trajectory.file(identities.of(stored, source.cell(), trial)),
                          Trajectory.class);
              traces.add(
                  trace(task, key, sets.source(task.family()), trajectory, layout.measures()));
            }
          }
        });
    Scores.write(run, batch, traces);
  }

  private static Trace trace(
      TaskInfo task,
      AnswerKey key,
      TaskSource source,
      Trajectory trajectory,
      List<String> measures) {
    int turns = key.turns().size();
    Map<String, double[]> values = new HashMap<>();
    measures.forEach(measure -> values.put(measure, new double[turns]));
    List<Call> calls = trajectory.calls();
    if (trajectory.error() != null) {
      values.values().forEach(column -> Arrays.fill(column, Double.NaN));
      calls = List.of();
    }
    for (Call call : calls) {
      BiConsumer<String, Double> add =
          (measure, value) ->
              requireNonNull(values.get(measure), measure)[call.turn() - 1] += value;
      Usage usage = call.usage();
      double prompt = usage == null ? Double.NaN : usage.promptTokens();
      double completion = usage == null ? Double.NaN : usage.completionTokens();
      add.accept(Measures.PROMPT_TOKENS, prompt);
      add.accept(Measures.COMPLETION_TOKENS, completion);
      add.accept(Columns.TOKENS, prompt + completion);
      String answer = key.turns().get(call.turn() - 1);
      if (answer == null) {
        add.accept(Columns.CORRECT, Double.NaN);
      } else {
        Grade grade = source.grade(answer, trajectory.messages().get(call.reply()).content());
        add.accept(Columns.GRADED, 1.0);
        add.accept(Columns.CORRECT, grade.correct());
        grade.errors().forEach(kind -> add.accept(kind, 1.0));
      }
    }
    return new Trace(
        task,
        trajectory.cell(),
        Integer.toString(trajectory.trial()),
        trajectory.error(),
        IntStream.rangeClosed(1, turns).toArray(),
        values);
  }
}
