package dev.assay.analysis.row;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.statistics.Sample;
import dev.assay.analysis.statistics.Schedule;
import dev.assay.analysis.verdict.Case;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.study.Hypothesis;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Describes one row of hypotheses.csv before any outcome is known: a hypothesis in one stratum,
 * with the cells and tasks that it uses.
 *
 * @param pointer where the hypothesis is registered
 * @param cells for each term of the estimate, the cells that it averages; none for {@code all_of}
 * @param tasks those that at least one of its cells has, sorted, or else in the order of running
 * @param schedule absent when the study has no rule for stopping early
 */
public record PlannedRow(
    Hypothesis hypothesis,
    String pointer,
    String stratum,
    List<List<Layout.Source>> cells,
    List<TaskIndex.Member> tasks,
    @Nullable Schedule schedule) {
  public PlannedRow(
      Hypothesis hypothesis,
      String pointer,
      String stratum,
      List<List<Layout.Source>> cells,
      List<TaskIndex.Member> tasks) {
    this(hypothesis, pointer, stratum, cells, tasks, null);
  }

  /** The row with only its tasks whose units have a place before {@code end}, in that order. */
  public PlannedRow upTo(int end, Map<String, Integer> places) {
    SortedMap<Integer, List<TaskIndex.Member>> units = new TreeMap<>();
    tasks.forEach(
        member ->
            units
                .computeIfAbsent(
                    requireNonNull(places.get(member.task().unit())), place -> new ArrayList<>(1))
                .add(member));
    return new PlannedRow(
        hypothesis,
        pointer,
        stratum,
        cells,
        units.headMap(end).values().stream().flatMap(List::stream).toList(),
        new Schedule(
            units.size(),
            units.values().stream().mapToInt(List::size).max().orElse(1),
            units.tailMap(end).size()));
  }

  /** What is needed to judge it, given its sample and any fault that governance found. */
  public Case toCase(Sample sample, @Nullable String fault) {
    return new Case(hypothesis, sample, fault, schedule);
  }

  public boolean isConjunction() {
    return !hypothesis.allOf().isEmpty();
  }

  public List<Layout.Source> sources() {
    return cells.stream().flatMap(List::stream).distinct().toList();
  }

  /** Whether it sets different trajectories against each other. */
  public boolean compares() {
    return cells.stream().filter(term -> !term.isEmpty()).distinct().count() > 1;
  }

  /** The hypothesis and stratum, as a message names them. */
  public String shown() {
    return stratum.isEmpty() ? hypothesis.id() : hypothesis.id() + "[" + stratum + "]";
  }
}
