package dev.assay.agent;

import dev.assay.call.ModelCaller;
import dev.assay.scene.Scene;
import dev.assay.study.Columns;
import dev.assay.task.Task;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Transcript;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Scores a stored trajectory with one monitor, while the agent loop plays it again from its own
 * replies. The monitor therefore sees only the turns so far, as it would live. Its calls go into a
 * transcript of their own, which neither the agent nor another watcher sees.
 */
public final class Watcher {
  private final Trigger trigger;
  private final TranscriptRecorder recorder;

  /** Where this transcript has each message that it has taken from the trajectory's. */
  private final Map<Integer, Integer> copies = new HashMap<>();

  private @Nullable DoubleSupplier watch;
  private @Nullable String error;

  /** Takes the trajectory's own seeds, so that a simulated model answers as it would have live. */
  public Watcher(Trigger trigger, CellSetup setup, Task task, ModelCaller caller, Seeds seeds) {
    this.trigger = trigger;
    this.recorder =
        new TranscriptRecorder(
            caller, seeds.own(), !setup.prompts().privileged(), task.turns().size());
  }

  void afterTurn(Scene scene) {
    try {
      if (error == null) {
        watch = watch == null ? trigger.monitor().watch(scene) : watch;
        double score = watch.getAsDouble();
        recorder.note(Measures.MONITOR_SCORE, scene.turn(), score);
        recorder.note(Columns.FIRED, scene.turn(), Trigger.fired(score, trigger.atLeast()));
      }
    } catch (TranscriptRecorder.Ended ended) {
      error = ended.getMessage();
    }
  }

  TranscriptRecorder recorder() {
    return recorder;
  }

  /** The positions, in this transcript, of some of the trajectory's messages. */
  List<Integer> copy(List<Integer> positions, TranscriptRecorder trajectory) {
    return positions.stream()
        .map(
            position ->
                copies.computeIfAbsent(
                    position, at -> recorder.add(trajectory.messages(List.of(at)).get(0))))
        .toList();
  }

  /** Its calls and readings, once the loop has ended. */
  public Transcript transcript() {
    return recorder.transcript(error);
  }
}
