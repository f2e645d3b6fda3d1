package dev.assay.recorded.spi;

import dev.assay.outcome.TaskInfo;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One turn of a trajectory, or a trajectory as a whole.
 *
 * @param content the task's text or its hash; empty when the file does not say
 * @param turn its number, or {@link Trace#WHOLE}
 * @param measures NaN where there is no value
 * @param texts those that were asked for, where the turn has them
 */
public record Observation(
    long line,
    TaskInfo task,
    String content,
    String arm,
    String model,
    String trial,
    int turn,
    @Nullable String error,
    double[] measures,
    Map<String, String> texts) {
  /** The same, where some labels prove to describe the cell and not the task. */
  public Observation withoutLabels(Collection<String> names) {
    Map<String, String> labels = new HashMap<>(task.labels());
    labels.keySet().removeAll(names);
    return new Observation(
        line,
        new TaskInfo(task.family(), task.id(), task.cluster(), labels),
        content,
        arm,
        model,
        trial,
        turn,
        error,
        measures,
        texts);
  }
}
