package dev.assay.family.spi;

import dev.assay.grader.spi.Referee;
import dev.assay.spi.Inputs;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Generates the tasks of one entry in a spec's {@code tasks}, and grades the replies to them. */
public interface TaskSource {
  /**
   * Emits the tasks one by one. The same request always gives the same tasks, in the same order.
   */
  void generate(Generation request, Consumer<Example> tasks) throws IOException;

  /** For each turn, the fields that it shows and is graded on. Empty when tasks have no fields. */
  default List<FieldUse> fieldUses(Inputs inputs) throws IOException {
    return List.of();
  }

  /** How a field gives the keys away, where only the family can tell: "names a label", say. */
  default Optional<String> givesAway(String field, Inputs inputs) throws IOException {
    return Optional.empty();
  }

  /** The other texts that reveal a turn's key, such as the text of the right option. */
  default List<String> otherKeyForms(Example example, int turn) {
    return List.of();
  }

  /**
   * The files whose stories or problems it divides among its tasks, and which no other task set may
   * therefore use.
   */
  default List<String> dealsFrom() {
    return List.of();
  }

  /** The judge that marks these tasks, if one does. */
  default Optional<Referee> referee() {
    return Optional.empty();
  }

  /** Grades one turn's reply against that turn's key. It is not called when there is a referee. */
  Grade grade(String key, String reply);

  /** The labels that every task has, for {@code by} and {@code where}. */
  List<String> labels();

  /** Every kind of error that a grade may name. Each becomes a 0/1 measure of the turn. */
  List<String> errorKinds();

  /** The further measures that a grade may have. Each is 0 on a turn whose grade lacks it. */
  default List<String> measures() {
    return List.of();
  }

  /**
   * Those of its measures that are never negative. Nothing is assumed about the range of the
   * others.
   */
  default List<String> nonNegativeMeasures() {
    return List.of();
  }

  /** Those of its non-negative measures that also never exceed 1. */
  default List<String> measuresUpToOne() {
    return List.of();
  }
}
