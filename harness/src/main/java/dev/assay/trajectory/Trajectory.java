package dev.assay.trajectory;

import dev.assay.outcome.Cell;
import dev.assay.provider.spi.Message;
import dev.assay.run.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One arm's conversation on one trial of one task.
 *
 * @param position which of the task's arms on this model it was to start, from 1
 * @param messages every message, once each
 * @param error why the conversation was stopped, so that it has no outcome
 */
public record Trajectory(
    String identity,
    String task,
    Cell cell,
    int trial,
    int position,
    List<Message> messages,
    List<Call> calls,
    @Nullable String error) {

  public static String file(String identity) {
    return Stage.ARMS.file("trajectories/" + identity.substring(0, 2) + "/" + identity + ".json");
  }
}
