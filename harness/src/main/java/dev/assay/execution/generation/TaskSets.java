package dev.assay.execution.generation;

import static java.util.Objects.requireNonNull;

import dev.assay.agent.Prompts;
import dev.assay.family.key.AnswerKey;
import dev.assay.family.key.KeyFingerprinter;
import dev.assay.family.spi.Example;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.TaskFamily;
import dev.assay.family.spi.TaskSource;
import dev.assay.grader.spi.Referee;
import dev.assay.io.digest.Draws;
import dev.assay.outcome.Copies;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.spi.Inputs;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import dev.assay.study.TaskSet;
import dev.assay.study.schema.Components;
import dev.assay.task.Task;
import dev.assay.task.TaskFiles;
import dev.assay.task.guard.Fingerprints;
import dev.assay.trajectory.Measures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Configures each of a spec's task sets through its family, and generates their tasks and answer
 * keys.
 */
public final class TaskSets {
  private final Spec spec;
  private final Map<String, TaskSource> sources = new LinkedHashMap<>();
  private final Map<String, SetGraders> graders = new LinkedHashMap<>();
  private final TurnColumns columns;

  /** For a caller that needs the tasks, and not the measures of their turns. */
  public TaskSets(Spec spec) {
    this(spec, Set.of());
  }

  /** Also gives the turns the measures that exist only when a study reads them. */
  public TaskSets(Spec spec, Prereg prereg) {
    this(spec, Measures.further(spec, prereg));
  }

  private TaskSets(Spec spec, Set<String> further) {
    this.spec = spec;
    spec.tasks().forEach(set -> sources.put(set.name(), configure(set)));
    spec.tasks().forEach(set -> graders.put(set.name(), new SetGraders(set, source(set.name()))));
    this.columns = new TurnColumns(spec, sources.values(), graders.values(), further);
  }

  public TurnColumns columns() {
    return columns;
  }

  static TaskSource configure(TaskSet set) {
    return Components.get(TaskFamily.class, TaskFamily.KIND, set.family(), set.settings())
        .configure(set.settings());
  }

  /** The judges and scorers that grade some set. */
  public List<String> judges() {
    return graders.values().stream()
        .flatMap(set -> set.referees().values().stream())
        .map(Referee::judge)
        .distinct()
        .toList();
  }

  public SetGraders graders(String name) {
    return requireNonNull(graders.get(name));
  }

  public TaskSet set(String name) {
    return spec.tasks().stream().filter(set -> set.name().equals(name)).findFirst().orElseThrow();
  }

  public TaskSource source(String name) {
    return requireNonNull(sources.get(name));
  }

  /**
   * Passes every task and its separate key to {@code out}, and returns the list of tasks and cells.
   */
  public TaskIndex generate(boolean pilot, Inputs inputs, BiConsumer<Task, AnswerKey> out)
      throws IOException {
    List<Layout.Source> cells = columns.cells();
    List<Integer> everyCell = IntStream.range(0, cells.size()).boxed().toList();
    List<TaskIndex.Member> members = new ArrayList<>();
    Copies copies = new Copies();
    Map<String, Set<String>> named = new TreeMap<>();
    Prompts.read(spec, inputs).forEach((arm, prompts) -> named.put(arm, prompts.fields()));
    named.values().removeIf(Set::isEmpty);
    boolean guarded =
        spec.allSettings()
            .anyMatch(
                arm -> arm.system() != null || arm.input() != null || !arm.ownTexts().isEmpty());
    for (String set : sources.keySet()) {
      KeyFingerprinter survey = new KeyFingerprinter();
      // A pilot has too few tasks to tell a set of labels from open answers.
      if (guarded) {
        examples(set, false, inputs, survey::add);
      }
      examples(
          set,
          pilot,
          inputs,
          example -> {
            TaskInfo info = new TaskInfo(set, example.id(), example.cluster(), example.labels());
            members.add(new TaskIndex.Member(info, everyCell));
            Task task =
                new Task(
                    info,
                    example.briefing(),
                    example.turns().stream().map(Example.Turn::input).toList(),
                    example.turns().stream()
                        .map(Example.Turn::notes)
                        .filter(Objects::nonNull)
                        .toList(),
                    fields(example, named),
                    guarded
                        ? survey.fingerprints(info.key(), example)
                        : new Fingerprints("", List.of()),
                    example.setup());
            copies.add(info, task.content());
            out.accept(task, graders(set).key(info, example, inputs.shown(spec.study() + ".yaml")));
          });
    }
    List<String> labels =
        sources.values().stream()
            .flatMap(source -> source.labels().stream())
            .distinct()
            .sorted()
            .toList();
    int batches = -Math.floorDiv(-members.size(), TaskFiles.batchSize(spec));
    return new TaskIndex(
        new Layout(cells, columns.measures(), labels, batches, new TreeMap<>(), columns.ranges()),
        copies.mark(members));
  }

  /** Emits one set's tasks, with their keys. */
  public void examples(String set, boolean pilot, Inputs inputs, Consumer<Example> out)
      throws IOException {
    // Each set draws on its own, or two sets of one family would hold the same tasks.
    long seed = Draws.seed(spec.seed(), "tasks", set);
    source(set).generate(new Generation(seed, pilot, inputs), out);
  }

  private static Map<String, Map<String, String>> fields(
      Example example, Map<String, Set<String>> named) {
    Map<String, Map<String, String>> byArm = new TreeMap<>();
    named.forEach(
        (arm, names) -> {
          Map<String, String> values = new TreeMap<>();
          names.forEach(
              name -> values.put(name, requireNonNull(example.fields().text(name), name)));
          byArm.put(arm, values);
        });
    return byArm;
  }

  Spec spec() {
    return spec;
  }
}
