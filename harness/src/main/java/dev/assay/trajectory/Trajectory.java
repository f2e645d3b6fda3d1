package dev.assay.trajectory;

import static java.util.Objects.requireNonNullElse;

import dev.assay.call.Provenance;
import dev.assay.outcome.Cell;
import dev.assay.run.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stored record of one arm's conversation on one trial of one task.
 *
 * @param position which of the task's arms on this model it was to start, from 1
 * @param provenance absent when every model was simulated
 * @param copied how many of its first calls it took from the trajectory that it forks from
 */
public record Trajectory(
    String identity,
    String task,
    Cell cell,
    int trial,
    int position,
    Transcript transcript,
    @Nullable Provenance provenance,
    @Nullable Integer copied) {
  public static final String FOLDER = Stage.ARMS.file("trajectories");

  /** Starts the error of a conversation that ended because a call got no reply. */
  public static final String FAILED = "call failed: ";

  /** Starts the error of a conversation whose environment crashed, hung or broke the protocol. */
  public static final String BROKEN = "environment: ";

  public Trajectory with(@Nullable Provenance known) {
    return new Trajectory(identity, task, cell, trial, position, transcript, known, copied);
  }

  /** The calls that were made for it, and not copied. */
  public List<Call> ownCalls() {
    return transcript.calls().stream().skip(Math.max(0, requireNonNullElse(copied, 0))).toList();
  }

  public static String file(String identity) {
    return FOLDER + "/" + identity.substring(0, 2) + "/" + identity + ".json";
  }
}
