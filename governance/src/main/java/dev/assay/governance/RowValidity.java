package dev.assay.governance;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.row.Rows;
import dev.assay.analysis.stage.ConstantValues;
import dev.assay.analysis.verdict.Figures;
import dev.assay.execution.generation.TaskSets;
import dev.assay.outcome.Copies;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.recorded.Recorded;
import dev.assay.run.Run;
import dev.assay.study.Columns;
import dev.assay.study.Hypothesis;
import dev.assay.study.Metric;
import dev.assay.study.Prediction;
import dev.assay.study.Prereg;
import dev.assay.study.Spec;
import dev.assay.study.estimate.Term;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds rows that do not mean what they seem to: a prediction that cannot fail, copies counted as
 * independent tasks, labels that look alike, one mark for every reply, and another model than the
 * frozen one. Such a row loses its verdict or gets a caveat, and the run does not fail.
 */
public final class RowValidity {
  /** Copies may hide this share of the variance. A 95% interval then still covers about 92%. */
  private static final double MOST_HIDDEN_VARIANCE = 0.25;

  private static final int MOST_LINES = 20;

  private final Prereg prereg;
  private final TaskIndex taskIndex;
  private final PredictionCheck predictions;

  /** By dimension, each value that looks like another, with a sentence that says so. */
  private final Map<String, Map<String, String>> lookalikes = new HashMap<>();

  /**
   * One reason to doubt a row.
   *
   * @param abstains whether it denies the row a verdict, or is only a caveat
   * @param advice what the author can do about it before the run
   */
  record Doubt(boolean abstains, String sentence, String advice) {}

  RowValidity(Prereg prereg, TaskIndex taskIndex) {
    this.prereg = prereg;
    this.taskIndex = taskIndex;
    this.predictions = new PredictionCheck(prereg, taskIndex.layout().knownRanges());
  }

  /** For a run that began under the first release's rules, each row that today's would doubt. */
  public static List<String> notes(Run run) throws IOException {
    if (run.attempt().isStrict()) {
      return List.of();
    }
    // That release's index lists neither copies nor ranges, so the tasks are read again.
    boolean pilot = run.attempt().pilot();
    TaskIndex taskIndex =
        run.spec().isRecorded()
            ? Recorded.survey(
                run.spec(), run.prereg(), Recorded.files(run.spec(), pilot), run.inputs())
            : new TaskSets(run.spec()).generate(pilot, run.inputs(), (task, key) -> {});
    RowValidity validity = new RowValidity(run.prereg(), taskIndex);
    ConstantValues values = new ConstantValues(run.store(), TaskIndex.read(run.store()));
    ServedModelCheck servedModels = new ServedModelCheck(run);
    List<String> notes = new ArrayList<>();
    for (PlannedRow row : Rows.of(run.spec(), run.prereg(), taskIndex)) {
      List<Doubt> doubts =
          row.isConjunction() ? List.of() : validity.afterRun(row, values, servedModels);
      if (!doubts.isEmpty()) {
        notes.add(
            "Today's rules would give "
                + row.shown()
                + (doubts.stream().anyMatch(Doubt::abstains) ? " no verdict: " : " a caveat: ")
                + doubts.stream().map(Doubt::sentence).collect(Collectors.joining(" ")));
      }
    }
    int more = notes.size() - MOST_LINES;
    return more <= 0
        ? notes
        : Stream.concat(
                notes.stream().limit(MOST_LINES),
                Stream.of("Today's rules would be stricter on " + more + " more rows."))
            .toList();
  }

  /** What can be known before the run. Until recorded files exist, that is only the predictions. */
  static List<Finding> warnings(Spec spec, Prereg prereg, TaskIndex taskIndex) {
    RowValidity validity = new RowValidity(prereg, taskIndex);
    List<Finding> warnings = new ArrayList<>();
    if (Rows.check(spec, prereg, taskIndex).isEmpty()) {
      for (PlannedRow row : Rows.of(spec, prereg, taskIndex)) {
        validity.beforeRun(row).forEach(doubt -> warnings.add(warning(row.pointer(), doubt)));
      }
    } else {
      for (int i = 0; i < prereg.hypotheses().size(); i++) {
        Hypothesis hypothesis = prereg.hypotheses().get(i);
        String at = "/prereg/hypotheses/" + i;
        validity
            .cannotFail(
                hypothesis,
                hypothesis.terms().stream().map(t -> List.of(t.arm(), t.selector())).toList())
            .ifPresent(doubt -> warnings.add(warning(at, doubt)));
      }
    }
    return warnings.stream().distinct().limit(MOST_LINES).toList();
  }

  private static Finding warning(String pointer, Doubt doubt) {
    return Finding.invalid(
        pointer,
        Character.toLowerCase(doubt.sentence().charAt(0))
            + doubt.sentence().substring(1)
            + (doubt.abstains() ? " The row will get no verdict. " : " ")
            + doubt.advice());
  }

  /** Every doubt about a row that has an estimate. */
  List<Doubt> afterRun(PlannedRow row, ConstantValues values, ServedModelCheck servedModels) {
    List<Doubt> doubts = beforeRun(row);
    row.hypothesis().terms().stream()
        .filter(term -> !term.scoresSignal())
        .map(Term::metric)
        .distinct()
        .forEach(metric -> sameMark(row, metric, values).ifPresent(doubts::add));
    servedModels.others(row).forEach(sentence -> doubts.add(new Doubt(false, sentence, "")));
    servedModels
        .shortenedPrompts(row)
        .forEach(sentence -> doubts.add(new Doubt(false, sentence, "")));
    return doubts;
  }

  private List<Doubt> beforeRun(PlannedRow row) {
    List<Doubt> doubts = new ArrayList<>();
    cannotFail(row.hypothesis(), row.cells()).ifPresent(doubts::add);
    copies(row).ifPresent(doubts::add);
    Stream.of(
            row.hypothesis().by().stream(),
            row.hypothesis().where().keySet().stream().sorted(),
            Stream.of(Columns.CLUSTER, Columns.MODEL))
        .flatMap(names -> names)
        .distinct()
        .forEach(dimension -> lookalike(row, dimension).ifPresent(doubts::add));
    return doubts;
  }

  private Optional<Doubt> cannotFail(Hypothesis hypothesis, List<?> cells) {
    return predictions.check(hypothesis, cells);
  }

  /**
   * If copies have the same outcome, each ordered pair of them in different clusters adds as much
   * variance as one task does, and the interval does not see it.
   */
  private static Optional<Doubt> copies(PlannedRow row) {
    Map<String, List<TaskInfo>> kinds = new TreeMap<>();
    for (TaskIndex.Member member : row.tasks()) {
      if (member.sameAs() != null) {
        kinds.computeIfAbsent(member.sameAs(), key -> new ArrayList<>()).add(member.task());
      }
    }
    long pairs = 0;
    long surplus = 0;
    String example = "";
    for (List<TaskInfo> kind : kinds.values()) {
      Collection<List<TaskInfo>> units =
          kind.stream()
              .collect(Collectors.groupingBy(TaskInfo::unit, TreeMap::new, Collectors.toList()))
              .values();
      pairs += units.stream().mapToLong(u -> (long) u.size() * (kind.size() - u.size())).sum();
      surplus += kind.size() - units.stream().mapToInt(List::size).max().orElseThrow();
      if (example.isEmpty() && units.size() > 1) {
        example =
            units.stream()
                .limit(2)
                .map(unit -> Problem.quote(unit.get(0).shown()))
                .collect(Collectors.joining(" and "));
      }
    }
    return pairs == 0
        ? Optional.empty()
        : Optional.of(
            new Doubt(
                row.hypothesis().predict() != null
                    && pairs > MOST_HIDDEN_VARIANCE * row.tasks().size(),
                "Copies count as independent tasks: %d of the %d repeat another's content, as %s do."
                    .formatted(surplus, row.tasks().size(), example),
                "Remove the copies, or give them the same cluster."));
  }

  private Optional<Doubt> lookalike(PlannedRow row, String dimension) {
    Map<String, String> sentences = lookalikes.computeIfAbsent(dimension, this::findLookalikes);
    return sentences.isEmpty()
        ? Optional.empty()
        : values(dimension, row.sources(), row.tasks())
            .flatMap(value -> Stream.ofNullable(sentences.get(value)))
            .findFirst()
            .map(sentence -> new Doubt(false, sentence, "If they are one, spell them alike."));
  }

  private Map<String, String> findLookalikes(String dimension) {
    Map<String, String> firsts = new HashMap<>();
    Map<String, String> sentences = new HashMap<>();
    values(dimension, taskIndex.layout().cells(), taskIndex.tasks())
        .distinct()
        .forEachOrdered(
            value -> {
              String first = firsts.putIfAbsent(Copies.folded(value), value);
              if (first != null) {
                String sentence =
                    "The values %s and %s of %s are kept apart, though they differ only in case, spacing, Unicode form or invisible characters."
                        .formatted(
                            Problem.quote(first), Problem.quote(value), Problem.quote(dimension));
                sentences.putIfAbsent(first, sentence);
                sentences.put(value, sentence);
              }
            });
    return sentences;
  }

  private static Stream<String> values(
      String dimension, List<Layout.Source> cells, List<TaskIndex.Member> tasks) {
    return dimension.equals(Columns.MODEL)
        ? cells.stream().map(source -> source.cell().model())
        : tasks.stream().map(member -> member.task().value(dimension));
  }

  private Optional<Doubt> sameMark(PlannedRow row, String name, ConstantValues values) {
    Metric metric = prereg.metric(name);
    List<Term> terms = row.hypothesis().terms();
    List<List<Layout.Source>> sides =
        IntStream.range(0, terms.size())
            .filter(i -> !terms.get(i).scoresSignal() && terms.get(i).metric().equals(name))
            .mapToObj(row.cells()::get)
            .distinct()
            .toList();
    boolean compared = sides.size() > 1;
    boolean marks = metric.measure().equals(Columns.CORRECT);
    if (!marks && !(compared && taskIndex.layout().knownRanges().isShare(metric))) {
      return Optional.empty();
    }
    // One arm may well be always right, if another shows that the grader can give other marks.
    List<Layout.Source> cells =
        compared ? sides.stream().flatMap(List::stream).toList() : taskIndex.layout().cells();
    Function<List<TaskIndex.Member>, OptionalDouble> only =
        tasks ->
            tasks.size() < prereg.analysis().minTasks()
                ? OptionalDouble.empty()
                : values.of(name, cells, tasks);
    OptionalDouble value = only.apply(row.tasks());
    if (value.isPresent()) {
      return Optional.of(
          new Doubt(
              marks && compared && value.getAsDouble() == 0 && holdsAtZero(row.hypothesis()),
              sameValue(name, value.getAsDouble(), compared ? "the compared arms" : "every arm"),
              ""));
    }
    // Each task set has a grader of its own, and one that never scores dilutes a difference.
    return row.tasks().stream()
        .collect(
            Collectors.groupingBy(task -> task.task().family(), TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .filter(set -> marks && only.apply(set.getValue()).orElse(1) == 0)
        .findFirst()
        .map(
            set ->
                new Doubt(
                    false, sameValue(name, 0, "the family " + Problem.quote(set.getKey())), ""));
  }

  private static boolean holdsAtZero(Hypothesis hypothesis) {
    Prediction predict = hypothesis.predict();
    double value = hypothesis.parsed().evaluate(new double[hypothesis.terms().size()]);
    return predict != null && value > predict.low() && value < predict.high();
  }

  private static String sameValue(String metric, double value, String where) {
    return "Every trajectory of %s scored %s on %s, so the grading may tell no replies apart."
        .formatted(where, Figures.round(value).stripTrailingZeros().toPlainString(), metric);
  }
}
