package dev.assay.agent;

import dev.assay.recovery.spi.Recovery;
import dev.assay.scene.Scene;
import dev.assay.study.Columns;
import dev.assay.trajectory.Cue;
import dev.assay.trajectory.Measures;
import java.util.function.DoubleSupplier;

/** Reads a monitor after each turn, and has the recovery operator act before the next. */
final class Supervisor {
  private final Trigger trigger;
  private final Recovery recovery;
  private final Scene scene;
  private final TranscriptRecorder recorder;
  private final DoubleSupplier watch;
  private int actions;
  private int coolDownEnd;

  Supervisor(
      Trigger trigger, Recovery recovery, Scene scene, TranscriptRecorder recorder, Cue cue) {
    this.trigger = trigger;
    this.recovery = recovery;
    this.scene = scene;
    this.recorder = recorder;
    this.watch =
        trigger.scheduled().isPresent()
            ? () -> cue.actsAfter(scene.turn()) ? 1 : 0
            : trigger.monitor().watch(scene);
  }

  void afterTurn() {
    int turn = scene.turn();
    double score = watch.getAsDouble();
    double fired = Trigger.fired(score, trigger.isCalibrated() ? scene.cue() : trigger.atLeast());
    recorder.note(Measures.MONITOR_SCORE, turn, score);
    recorder.note(Columns.FIRED, turn, fired);
    if (fired == 1
        && turn < scene.horizon()
        && turn >= coolDownEnd
        && actions < trigger.maxResets()) {
      Recovery.Result result = recovery.apply(scene);
      if (result != Recovery.Result.FAILED) {
        actions++;
        coolDownEnd = turn + 1 + trigger.coolDown();
        recorder.note(Measures.ACTION, turn + 1, 1);
        recorder.note(Columns.RESET, turn + 1, result == Recovery.Result.RESET ? 1 : 0);
      }
    }
  }
}
