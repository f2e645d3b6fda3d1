package dev.assay.execution.generation;

import static java.util.Objects.requireNonNull;

import dev.assay.agent.Prompts;
import dev.assay.family.key.AnswerKey;
import dev.assay.family.key.KeyFingerprinter;
import dev.assay.family.scoring.BatchScorer;
import dev.assay.family.spi.Example;
import dev.assay.family.spi.Generation;
import dev.assay.family.spi.TaskFamily;
import dev.assay.family.spi.TaskSource;
import dev.assay.grader.spi.Referee;
import dev.assay.io.digest.Draws;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Copies;
import dev.assay.outcome.Layout;
import dev.assay.outcome.MeasureRanges;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.provider.Models;
import dev.assay.provider.command.CommandProvider;
import dev.assay.provider.spi.Provider;
import dev.assay.spi.Inputs;
import dev.assay.study.Columns;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import dev.assay.study.TaskSet;
import dev.assay.study.Treatment;
import dev.assay.study.schema.Components;
import dev.assay.task.NonNegativeMeasures;
import dev.assay.task.Task;
import dev.assay.task.TaskFiles;
import dev.assay.task.guard.Fingerprints;
import dev.assay.trajectory.CallTotal;
import dev.assay.trajectory.Measures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Configures each of a spec's task sets through its family, checks their settings, and generates
 * their tasks and answer keys.
 */
public final class TaskSets {
  private final Spec spec;
  private final Map<String, TaskSource> sources = new LinkedHashMap<>();
  private final Map<String, SetGraders> graders = new LinkedHashMap<>();

  private final Set<String> further;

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
    this.further = further;
    spec.tasks().forEach(set -> sources.put(set.name(), configure(set)));
    spec.tasks().forEach(set -> graders.put(set.name(), new SetGraders(set, source(set.name()))));
  }

  /** Finds settings that pass their schema, but that their family refuses. */
  public static List<Finding> check(Spec spec) {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      try {
        TaskSet set = spec.tasks().get(i);
        for (Map.Entry<String, Referee> referee :
            new SetGraders(set, configure(set)).referees().entrySet()) {
          String measure = referee.getKey();
          if (Models.provider(spec.callee(referee.getValue().judge())).simulated()) {
            findings.add(
                Finding.invalid(
                    "/spec/tasks/"
                        + i
                        + (measure.equals(Columns.CORRECT) ? "/grader" : "/scores/" + measure),
                    "the simulated model cannot grade. Give the judge a real provider."));
          }
        }
      } catch (IllegalArgumentException e) {
        findings.add(Finding.invalid("/spec/tasks/" + i, String.valueOf(e.getMessage())));
      }
    }
    if (findings.isEmpty()) {
      TaskSets sets = new TaskSets(spec);
      findings.addAll(sets.reservedLabels());
      findings.addAll(sets.reservedScores());
      findings.addAll(sets.sharedFiles());
      findings.addAll(sets.checkBatchScorers());
    }
    return findings;
  }

  private List<Finding> checkBatchScorers() {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      TaskSet set = spec.tasks().get(i);
      for (BatchScorer scorer : BatchScorer.ALL) {
        if (scorer.family().equals(set.family())) {
          findings.addAll(scorer.check(spec, set, "/spec/tasks/" + i));
        }
      }
    }
    return findings;
  }

  /** Two sets drawn from one file would share material, and yet be counted as independent. */
  private List<Finding> sharedFiles() {
    Set<Path> used = new HashSet<>();
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      for (String file : source(spec.tasks().get(i).name()).dealsFrom()) {
        if (!used.add(Path.of(file).normalize())) {
          findings.add(
              Finding.invalid(
                  "/spec/tasks/" + i,
                  "tasks are already dealt from "
                      + Problem.quote(file)
                      + ", so these would not be independent of them. Use one task set, or split"
                      + " the file."));
        }
      }
    }
    return findings;
  }

  /**
   * Task sets that a simulated model would be given, and in which it finds no question that it
   * knows.
   */
  public static List<Finding> unanswerable(Spec spec, Set<String> playable) {
    List<Provider> simulated =
        spec.subjects().stream()
            .map(model -> Models.provider(spec.callee(model)))
            .filter(Provider::simulated)
            .toList();
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      TaskSet set = spec.tasks().get(i);
      for (Provider provider : simulated) {
        List<String> families = provider.families();
        if (families.isEmpty()
            ? !playable.contains(set.name())
            : !families.contains(set.family())) {
          findings.add(
              Finding.invalid(
                  "/spec/tasks/" + i,
                  "the "
                      + provider.name()
                      + " model cannot play these tasks: it knows no question in them, and would"
                      + " get every one wrong. Use a real model, or a family such as "
                      + (families.isEmpty() ? "registers" : families.get(0))
                      + "."));
        }
      }
    }
    return findings.stream().distinct().toList();
  }

  /** Labels become columns of the table of turns, beside its fixed columns and measures. */
  private List<Finding> reservedLabels() {
    Set<String> reserved = new HashSet<>(Columns.IDENTITY);
    reserved.addAll(measures());
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      for (String label : source(spec.tasks().get(i).name()).labels()) {
        if (reserved.contains(label)) {
          findings.add(
              Finding.invalid(
                  "/spec/tasks/" + i + "/labels",
                  "a label cannot be called "
                      + Problem.quote(label)
                      + ", which is a column of the table of turns. Rename the field in the"
                      + " file."));
        }
      }
    }
    return findings;
  }

  /** Task sets may share the name of a score, but no other column may have it. */
  private List<Finding> reservedScores() {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      Set<String> taken = new HashSet<>(Measures.of(spec));
      taken.addAll(Columns.IDENTITY);
      taken.addAll(Columns.TEXTS);
      familyMeasures().forEach(taken::add);
      for (String score : graders(spec.tasks().get(i).name()).measures()) {
        if (!taken.add(score)) {
          findings.add(
              Finding.invalid(
                  "/spec/tasks/" + i,
                  "a score cannot be called "
                      + Problem.quote(score)
                      + ", which is already a column of the table of turns. Rename it."));
        }
      }
    }
    return findings;
  }

  private static TaskSource configure(TaskSet set) {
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

  /** The measures that come from {@code scores} and from scorers. */
  public Set<String> scores() {
    return graders.values().stream()
        .flatMap(set -> set.measures().stream())
        .collect(Collectors.toCollection(TreeSet::new));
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
    List<Layout.Source> cells = cells();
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
        new Layout(cells, measures(), labels, batches, new TreeMap<>(), ranges()),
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

  private List<String> measures() {
    return Stream.concat(fixedMeasures().stream(), callMeasures().stream()).toList();
  }

  /** The measures that the study reads from its calls: cost, latency and an agent's own. */
  public List<String> callMeasures() {
    return spec.subjects().stream().flatMap(this::callMeasures).distinct().sorted().toList();
  }

  private Stream<String> callMeasures(String name) {
    Provider provider = Models.provider(spec.callee(name));
    return further.stream()
        .filter(
            measure ->
                (!provider.simulated()
                        || CallTotal.of(measure).filter(CallTotal::countsTokens).isPresent())
                    && !fixedMeasures().contains(measure))
        .filter(
            measure -> sources.values().stream().noneMatch(set -> set.labels().contains(measure)))
        .filter(
            measure -> CallTotal.of(measure).isPresent() || provider instanceof CommandProvider);
  }

  private List<String> fixedMeasures() {

    return Stream.of(Measures.of(spec).stream(), familyMeasures(), scores().stream())
        .flatMap(names -> names)
        .toList();
  }

  private Stream<String> familyMeasures() {
    return sources.values().stream()
        .flatMap(source -> Stream.concat(source.errorKinds().stream(), source.measures().stream()))
        .distinct()
        .sorted();
  }

  /** Where task sets share the name of a measure, the wider range holds. */
  private MeasureRanges ranges() {
    Set<String> unknown = new HashSet<>(List.of(Measures.PROBE_SCORE, Measures.MONITOR_SCORE));
    Set<String> counts = new TreeSet<>(Measures.of(spec));
    Measures.ofWatchers(spec.allSettings()).stream()
        .filter(name -> name.endsWith(Measures.SCORE))
        .forEach(unknown::add);
    Measures.ofWatchers(spec.allSettings()).stream()
        .filter(name -> name.endsWith(Measures.FIRED))
        .forEach(counts::remove);
    counts.removeAll(Measures.FLAGS);
    counts.remove(Columns.CORRECT);
    counts.remove(Measures.STORE_ERRORS);
    counts.add(Columns.TURN);
    callMeasures().forEach(name -> (CallTotal.of(name).isPresent() ? counts : unknown).add(name));
    for (TaskSource source : sources.values()) {
      if (source instanceof NonNegativeMeasures own) {
        source.measures().stream()
            .filter(name -> !own.shares().contains(name))
            .forEach(counts::add);
      } else {
        unknown.addAll(source.measures());
      }
    }
    graders.values().forEach(set -> unknown.addAll(set.reported()));
    counts.removeAll(unknown);
    return new MeasureRanges(
        measures().stream()
            .filter(name -> !counts.contains(name) && !unknown.contains(name))
            .toList(),
        List.copyOf(counts));
  }

  List<Layout.Source> cells() {
    List<Layout.Source> cells = new ArrayList<>();
    for (Treatment treatment : spec.treatments()) {
      Set<String> others = new HashSet<>(Measures.ofWatchers(spec.allSettings()));
      Measures.ofWatchers(Stream.of(treatment.settings())).forEach(others::remove);
      for (String model : spec.modelsOf(treatment.arm())) {
        Layout.Evidence evidence =
            Models.provider(spec.callee(model)).simulated()
                ? Layout.Evidence.SIMULATED
                : Layout.Evidence.LIVE;
        cells.add(
            new Layout.Source(
                Cell.of(treatment.arm(), model).at(treatment.at()),
                evidence,
                Stream.of(
                        fixedMeasures().stream(),
                        callMeasures(model),
                        Stream.of(Columns.REPLY_TEXT, Columns.TOOL_NAMES))
                    .flatMap(names -> names)
                    .filter(name -> !others.contains(name))
                    .collect(Collectors.toCollection(TreeSet::new)),
                new TreeSet<>()));
      }
    }
    return cells;
  }

  Spec spec() {
    return spec;
  }
}
