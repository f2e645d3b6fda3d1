package dev.assay.outcome;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.assay.io.json.Json;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists a run's tasks and the cells that have each one. The first stage writes it, and it holds no
 * outcome.
 */
public record TaskIndex(Layout layout, List<Member> tasks) {
  private static final String INDEX = Stage.TASKS.file("index.jsonl");

  /**
   * A task of the study.
   *
   * @param cells the positions, in the layout, of the cells that have it
   * @param variants where its id stands for several contents, the cells that have each
   * @param settings the logged settings on which its cells disagree, with the value in each
   * @param sameAs where other tasks have its content, the first key among them all
   */
  public record Member(
      TaskInfo task,
      List<Integer> cells,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<List<Integer>> variants,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Map<Integer, String>> settings,
      @Nullable String sameAs) {
    public Member {
      variants = requireNonNullElse(variants, List.of());
      settings = requireNonNullElse(settings, Map.of());
    }

    public Member(TaskInfo task, List<Integer> cells) {
      this(task, cells, List.of(), Map.of(), null);
    }

    Member withSameAs(@Nullable String first) {
      return new Member(task, cells, variants, settings, first);
    }

    /** Whether its id stands for different contents in the cells at these positions. */
    public boolean differsAmong(Collection<Integer> positions) {
      return variants.stream().filter(group -> !Collections.disjoint(group, positions)).count() > 1;
    }
  }

  /** Keeps the tasks sorted, whatever order they were found in. */
  public TaskIndex {
    tasks = tasks.stream().sorted(Comparator.comparing(member -> member.task().key())).toList();
  }

  public static TaskIndex read(RunStore store) throws IOException {
    return new TaskIndex(Layout.read(store), store.lines(INDEX, Member.class));
  }

  /** The ids of the tasks' independent units, each once. */
  public Stream<String> units() {
    return tasks.stream().map(member -> member.task().unit()).distinct();
  }

  /** The index as release 0.1.0 stored it, without copies and ranges. */
  public TaskIndex asFirstReleased() {
    return new TaskIndex(
        new Layout(
            layout.cells(),
            layout.measures(),
            layout.labels(),
            layout.batches(),
            layout.skipped(),
            null),
        tasks.stream().map(member -> member.withSameAs(null)).toList());
  }

  public void write(RunStore store) throws IOException {
    store.write(Layout.FILE, Json.pretty(layout));
    store.writeLines(INDEX, tasks);
  }
}
