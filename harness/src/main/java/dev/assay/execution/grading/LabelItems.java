package dev.assay.execution.grading;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.LabelItem;
import dev.assay.execution.arms.Wave;
import dev.assay.io.file.AtomicOutput;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.run.Run;
import dev.assay.task.Task;
import dev.assay.trajectory.Transcript;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stores the drawn trajectories as a labeller may see them: the task as it was generated, its key
 * and the answers. An arm's own prompt would give the arm away, so it is left out.
 */
public final class LabelItems {
  private LabelItems() {}

  public static void write(Run run) throws IOException {
    Map<String, TaskInfo> drawn =
        LabelItem.drawn(
            requireNonNull(run.prereg().labels()), run.spec().seed(), TaskIndex.read(run.store()));
    GradingInputs inputs = new GradingInputs(run, Wave.BOTH);
    try (AtomicOutput out = run.store().create(LabelItem.FILE)) {
      for (int batch = 0; batch < inputs.layout().batches(); batch++) {
        for (GradingInputs.Input input : inputs.of(batch, task -> true)) {
          Transcript transcript =
              drawn.containsKey(input.task().key()) ? input.read().transcript() : null;
          if (transcript != null && transcript.error() == null) {
            out.writeLine(item(input, transcript));
          }
        }
      }
      out.commit();
    }
  }

  private static LabelItem item(GradingInputs.Input input, Transcript transcript) {
    Task task = input.given();
    List<@Nullable String> keys = input.key().turns();
    return LabelItem.of(
        input.task().key(),
        input.cell(),
        Integer.toString(input.trial()),
        (task.briefing() + "\n\n" + byTurn(keys.size(), task.turns()::get)).strip(),
        byTurn(keys.size(), keys::get),
        byTurn(keys.size(), turn -> keys.get(turn) == null ? null : transcript.answer(turn + 1)));
  }

  private static String byTurn(int turns, IntFunction<@Nullable String> text) {
    return IntStream.range(0, turns)
        .filter(turn -> text.apply(turn) != null)
        .mapToObj(turn -> (turns == 1 ? "" : "Turn " + (turn + 1) + ": ") + text.apply(turn))
        .collect(Collectors.joining("\n\n"));
  }
}
