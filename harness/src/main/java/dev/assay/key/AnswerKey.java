package dev.assay.key;

import dev.assay.run.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the replies to one task are graded against.
 *
 * @param task the task's key
 * @param turns null for a turn that is not graded
 */
public record AnswerKey(String task, List<@Nullable String> turns) {
  public static String file(int batch) {
    return Stage.TASKS.part("keys", batch);
  }
}
