package dev.assay.analysis.sensitivity;

import dev.assay.analysis.statistics.Sample;
import dev.assay.study.estimate.Estimate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds the task or cluster whose removal moves a row's estimate most.
 *
 * <p>Trying every unit takes quadratic time. So a large row is split into groups, and only the
 * units that move their own group's estimate furthest, up or down, are tried on the whole row. This
 * is exact for a mean of unclustered tasks, whose extreme values are also extreme in their groups.
 *
 * @param unit a task's key, or a cluster's name
 * @param exhaustive whether every unit was tried on the whole row
 */
public record Influence(String unit, boolean exhaustive) {
  private static final int MOST_TRIED = 1000;
  private static final int GROUPS = 40;
  private static final int KEPT_EACH_WAY = 4;

  private record Shift(String unit, double by) {}

  /** The first in sorted order among equals; empty when the estimate is undefined or unmoved. */
  public static Optional<Influence> of(Sample sample) {
    OptionalDouble value = sample.value();
    if (value.isEmpty()) {
      return Optional.empty();
    }
    SortedMap<String, Set<String>> units = new TreeMap<>();
    List<String> names = sample.units();
    for (int i = 0; i < names.size(); i++) {
      units.computeIfAbsent(names.get(i), name -> new HashSet<>()).add(sample.tasks().get(i));
    }
    boolean exhaustive = units.size() <= MOST_TRIED;
    List<Shift> shifts =
        shifts(sample, value.getAsDouble(), exhaustive ? units : shortlist(sample, units));
    double tolerance = Estimate.TOLERANCE * Math.max(1, Math.abs(value.getAsDouble()));
    double most = shifts.stream().mapToDouble(shift -> Math.abs(shift.by)).max().orElse(0);
    return shifts.stream()
        .filter(shift -> most > tolerance && Math.abs(shift.by) >= most - tolerance)
        .findFirst()
        .map(shift -> new Influence(shift.unit, exhaustive));
  }

  /** A removal that leaves the estimate undefined counts as an infinite shift. */
  private static List<Shift> shifts(
      Sample sample, double value, SortedMap<String, Set<String>> units) {
    return units.entrySet().stream()
        .map(
            unit ->
                new Shift(
                    unit.getKey(),
                    sample.without(unit.getValue()).value().orElse(Double.POSITIVE_INFINITY)
                        - value))
        .toList();
  }

  private static SortedMap<String, Set<String>> shortlist(
      Sample sample, SortedMap<String, Set<String>> units) {
    List<Map.Entry<String, Set<String>>> all = List.copyOf(units.entrySet());
    SortedMap<String, Set<String>> shortlist = new TreeMap<>();
    for (int first = 0; first < GROUPS; first++) {
      SortedMap<String, Set<String>> group = new TreeMap<>();
      Set<String> others = new HashSet<>(sample.tasks());
      for (int i = first; i < all.size(); i += GROUPS) {
        group.put(all.get(i).getKey(), all.get(i).getValue());
        others.removeAll(all.get(i).getValue());
      }
      Sample part = sample.without(others);
      // A group whose estimate is undefined cannot be ranked, so all its units are shortlisted.
      part.value()
          .ifPresent(
              value -> {
                List<Shift> ranked =
                    shifts(part, value, group).stream()
                        .sorted(Comparator.comparingDouble(Shift::by))
                        .toList();
                ranked
                    .subList(KEPT_EACH_WAY, ranked.size() - KEPT_EACH_WAY)
                    .forEach(shift -> group.remove(shift.unit));
              });
      shortlist.putAll(group);
    }
    return shortlist;
  }
}
