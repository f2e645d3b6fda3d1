package dev.assay.execution.grading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.analysis.stage.ReadAnswer;
import dev.assay.execution.arms.Wave;
import dev.assay.family.key.AnswerKey;
import dev.assay.io.json.Json;
import dev.assay.outcome.Cell;
import dev.assay.outcome.TaskInfo;
import dev.assay.outcome.Trace;
import dev.assay.run.Run;
import dev.assay.task.TaskFiles;
import dev.assay.trajectory.Trajectory;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Picks single trajectories of a finished run, with their grades and answer keys, to show to people
 * as examples.
 */
public final class GradedExamples {
  private final Run run;
  private final GradingInputs inputs;
  private final Map<Integer, List<GradingInputs.Input>> batches = new HashMap<>();

  /**
   * One trajectory, as it was graded.
   *
   * @param keys each turn's answer key; null where it has none
   */
  public record GradedExample(Trace trace, Transcript transcript, List<@Nullable String> keys) {}

  /**
   * All that the run holds on one trajectory.
   *
   * @param trace absent while a judge has yet to rule
   * @param judgements the conversations of its judges and scorers
   * @param read what the grader read in each reply, if it says
   */
  public record Details(
      Trajectory trajectory,
      @Nullable Trace trace,
      List<@Nullable String> keys,
      List<Trajectory> judgements,
      List<ReadAnswer> read) {}

  public GradedExamples(Run run) throws IOException {
    this.run = run;
    this.inputs = new GradingInputs(run, Wave.BOTH);
  }

  /** The first trial, in each cell, of the first task generated that is wanted; none if none is. */
  public List<GradedExample> first(Predicate<TaskInfo> wanted, List<Cell> cells)
      throws IOException {
    for (int batch = 0; batch < inputs.layout().batches(); batch++) {
      if (!batches.containsKey(batch)) {
        batches.put(batch, inputs.of(batch, task -> true));
      }
      List<GradingInputs.Input> all = requireNonNull(batches.get(batch));
      List<GradedExample> found = new ArrayList<>();
      for (Cell cell : cells) {
        Optional<GradingInputs.Input> input =
            all.stream()
                .filter(each -> each.cell().equals(cell) && wanted.test(each.task()))
                .findFirst();
        if (input.isPresent()) {
          Trajectory trajectory = input.get().read();
          found.add(
              new GradedExample(
                  Grading.trace(run, inputs, input.get(), trajectory, judgement -> {}),
                  trajectory.transcript(),
                  input.get().key().turns()));
        }
      }
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  /** The trajectories of a task that are stored so far, in every cell and trial. */
  public List<Details> of(String task) throws IOException {
    // Searching the keys' text is many times faster than parsing every batch.
    String start = "{\"task\":" + new String(Json.bytes(task), UTF_8) + ",";
    for (int batch = 0; batch < inputs.layout().batches(); batch++) {
      List<String> keys =
          new String(run.store().bytes(AnswerKey.file(0, batch)), UTF_8).lines().toList();
      OptionalInt line =
          IntStream.range(0, keys.size()).filter(i -> keys.get(i).startsWith(start)).findFirst();
      if (line.isPresent()) {
        int ordinal = batch * TaskFiles.batchSize(run.spec()) + line.getAsInt();
        List<ReadAnswer> read = ReadAnswer.read(run.store(), batch);
        List<Details> found = new ArrayList<>();
        for (GradingInputs.Input input : inputs.of(batch, each -> each == ordinal)) {
          if (input.isStored()) {
            found.add(details(input, read));
          }
        }
        return found;
      }
    }
    return List.of();
  }

  private Details details(GradingInputs.Input input, List<ReadAnswer> read) throws IOException {
    Trajectory trajectory = input.read();
    List<Trajectory> judgements = new ArrayList<>();
    Trace trace;
    try {
      trace = Grading.trace(run, inputs, input, trajectory, judgements::add);
      Grading.watch(run, input, trajectory, trace, new ArrayList<>());
    } catch (NoSuchFileException notYetJudged) {
      trace = null;
    }
    return new Details(
        trajectory,
        trace,
        input.key().turns(),
        judgements,
        read.stream()
            .filter(
                answer ->
                    answer.task().equals(trajectory.task())
                        && answer.cell().equals(input.cell())
                        && answer.trial().equals(Integer.toString(input.trial())))
            .toList());
  }

  /** Reads the trajectories of one batch that are stored so far. */
  public void forEach(int batch, Consumer<Trajectory> action) throws IOException {
    for (GradingInputs.Input input : inputs.of(batch, task -> true)) {
      if (input.isStored()) {
        action.accept(input.read());
      }
    }
  }
}
