package dev.assay.analysis.row;

import static java.util.Objects.requireNonNull;

import dev.assay.io.digest.Draws;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.outcome.Cell;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import dev.assay.study.Labels;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A line of {@code 3-scores/label-items.jsonl}: a drawn trajectory as a labeller may see it. Its
 * texts give no sign of the arm or the mark.
 *
 * @param item a digest of the trajectory and its texts, so that a label is never taken for other
 *     replies than it was given for
 * @param task the task's key
 */
public record LabelItem(
    String item,
    String task,
    Cell cell,
    String trial,
    String question,
    String reference,
    String reply) {
  public static final String FILE = Stage.SCORES.file("label-items.jsonl");

  public static LabelItem of(
      String task, Cell cell, String trial, String question, String reference, String reply) {
    // The word in front keeps a spreadsheet from taking the digits for a number.
    String item =
        "item-"
            + Sha256.of(Json.bytes(List.of(task, cell, trial, question, reference, reply)))
                .substring(0, 16);
    return new LabelItem(item, task, cell, trial, question, reference, reply);
  }

  /** The items of a run. One that read recorded files has none. */
  public static List<LabelItem> read(RunStore store) throws IOException {
    return store.exists(FILE) ? store.lines(FILE, LabelItem.class) : List.of();
  }

  /** The tasks that are drawn for labelling, by key. */
  public static Map<String, TaskInfo> drawn(Labels labels, long seed, TaskIndex index) {
    Map<String, Integer> places = Draws.order(seed, "labels", index.units());
    return index.tasks().stream()
        .map(TaskIndex.Member::task)
        .filter(task -> requireNonNull(places.get(task.unit())) < labels.count())
        .collect(Collectors.toMap(TaskInfo::key, task -> task));
  }
}
