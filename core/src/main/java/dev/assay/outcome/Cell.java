package dev.assay.outcome;

import dev.assay.study.Arm;
import dev.assay.study.Columns;
import dev.assay.study.Spec;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Identifies an arm on one model, at one combination of swept values. The trajectories of different
 * cells are pooled only when a hypothesis asks for it.
 *
 * @param coordinates what tells it from the arm's other cells, such as {@code model}
 */
public record Cell(String arm, SortedMap<String, String> coordinates) implements Comparable<Cell> {

  /** An arm on a model, whose name is empty when a recorded file gives none. */
  public static Cell of(String arm, String model) {
    return new Cell(arm, new TreeMap<>(model.isEmpty() ? Map.of() : Map.of(Columns.MODEL, model)));
  }

  public String value(String dimension) {
    return coordinates.getOrDefault(dimension, "");
  }

  public String model() {
    return value(Columns.MODEL);
  }

  @Override
  public int compareTo(Cell other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", arm + "[", "]").setEmptyValue(arm);
    coordinates.forEach((name, value) -> text.add(name + "=" + value));
    return text.toString();
  }

  /** The settings of its arm, with its swept values in place. */
  public Arm settings(Spec spec) {
    return spec.treatment(arm, coordinates).settings();
  }

  /** This cell, at further coordinates. */
  public Cell at(Map<String, String> more) {
    SortedMap<String, String> all = new TreeMap<>(coordinates);
    all.putAll(more);
    return new Cell(arm, all);
  }

  /** The cell of another arm that has this cell's model and swept values, if exactly one does. */
  public Optional<Cell> counterpart(String otherArm, Collection<Cell> cells) {
    List<Cell> found =
        cells.stream()
            .filter(
                other ->
                    other.arm.equals(otherArm)
                        && coordinates.entrySet().containsAll(other.coordinates.entrySet()))
            .toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }
}
