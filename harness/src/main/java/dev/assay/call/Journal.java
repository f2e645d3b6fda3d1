package dev.assay.call;

import dev.assay.run.Stage;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * A live conversation that has not ended: what has been paid for, and what has failed.
 *
 * @param observed a digest of each reply of its environment
 * @param exhausted whether one of its calls has run out of retries
 */
record Journal(
    String started,
    SortedSet<String> origins,
    List<Answer> answers,
    @Nullable List<String> observed,
    List<Failure> failures,
    int abandoned,
    boolean exhausted) {
  static final String FOLDER = Stage.ARMS.file("unfinished");

  boolean hasReplies() {
    return !answers.isEmpty() || abandoned > 0;
  }
}
