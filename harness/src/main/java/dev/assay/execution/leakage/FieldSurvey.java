package dev.assay.execution.leakage;

import static java.util.Objects.requireNonNull;

import dev.assay.family.spi.Example;
import dev.assay.family.spi.TaskSource;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.task.guard.Words;
import dev.assay.text.Alternatives;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counts, over one task set, how often each field that a template names is absent, copies the
 * answer key or states it. {@link TemplateCheck} reports from these counts.
 */
final class FieldSurvey {
  /** The share of tasks on which a field must give the key, to be called a copy of it. */
  private static final double NEARLY_ALL = 0.9;

  private static final int FEWEST_WORDS_TO_REWRITE = 3;

  private record Pair(String field, int turn) {}

  /**
   * One text that gives a key away.
   *
   * @param answer whether it is an answer that the grader accepts
   */
  private record Form(String text, Words words, boolean answer) {
    Form(String text, boolean answer) {
      this(text, Words.of(text), answer);
    }

    boolean isCopy(String value, Words its) {
      return words.size() > 0 ? words.hash() == its.hash() : value.strip().equals(text);
    }

    boolean isStatedBy(Words statement) {
      return answer && statement.states(words);
    }
  }

  private final Set<String> wanted;
  private final TaskSource source;
  private final Set<String> names = new TreeSet<>();
  private final Map<String, Integer> absences = new HashMap<>();
  private final Map<String, String> firstAbsence = new HashMap<>();
  private final Map<Pair, Integer> copies = new HashMap<>();
  private final Map<Pair, Integer> statements = new HashMap<>();
  private int tasks;

  FieldSurvey(Set<String> wanted, TaskSource source) {
    this.source = source;
    this.wanted = wanted;
  }

  void add(Example example) {
    if (tasks++ == 0) {
      names.addAll(example.fields().names());
    }
    Map<String, String> values = new HashMap<>();
    for (String field : wanted) {
      String value = example.fields().text(field);
      if (value == null) {
        absences.merge(field, 1, Integer::sum);
        firstAbsence.putIfAbsent(field, example.id());
      } else {
        values.put(field, value);
      }
    }
    if (!values.isEmpty()) {
      compare(values, example);
    }
  }

  private void compare(Map<String, String> values, Example example) {
    List<List<Form>> forms =
        IntStream.range(0, example.turns().size()).mapToObj(i -> forms(example, i)).toList();
    values.forEach(
        (field, value) -> {
          Words words = Words.of(value);
          Words statement = Words.ofStatement(value);
          for (int i = 0; i < forms.size(); i++) {
            Example.Turn turn = example.turns().get(i);
            if (forms.get(i).stream()
                .anyMatch(form -> form.isCopy(value, words) && !isToRewrite(value, form, turn))) {
              copies.merge(new Pair(field, i), 1, Integer::sum);
            } else if (forms.get(i).stream()
                .anyMatch(form -> !form.isCopy(value, words) && form.isStatedBy(statement))) {
              statements.merge(new Pair(field, i), 1, Integer::sum);
            }
          }
        });
  }

  /** Lists the texts that give a turn's key away. */
  private List<Form> forms(Example example, int index) {
    Example.Turn turn = example.turns().get(index);
    if (turn.key() == null) {
      return List.of();
    }
    List<Form> forms = new ArrayList<>();
    Alternatives.of(turn.key()).forEach(answer -> forms.add(new Form(answer, true)));
    Form solution = new Form(turn.solution(), false);
    if (forms.get(0).words().size() > 0 && solution.words().hash() != forms.get(0).words().hash()) {
      forms.add(solution);
    }
    source.otherKeyForms(example, index).forEach(text -> forms.add(new Form(text, false)));
    return forms;
  }

  /** Text with the key's words is no answer where the task is to mend its case or punctuation. */
  private boolean isToRewrite(String value, Form form, Example.Turn turn) {
    return form.answer()
        && form.words().size() >= FEWEST_WORDS_TO_REWRITE
        && source.referee().isEmpty()
        && turn.input().contains(value)
        && !value.strip().equals(form.text())
        && source.grade(requireNonNull(turn.key()), value).correct() == 0;
  }

  /** How a field gives a turn's key away, if it does on nearly all tasks. */
  Optional<String> givesAway(String field, int turn) {
    int copied = copies.getOrDefault(new Pair(field, turn), 0);
    int stated = statements.getOrDefault(new Pair(field, turn), 0);
    if (tasks == 0 || copied + stated < NEARLY_ALL * tasks) {
      return Optional.empty();
    }
    return Optional.of(
        (copied >= stated ? "is a copy of" : "states")
            + " the answer key on "
            + (copied + stated)
            + " of "
            + tasks
            + " rows");
  }

  boolean anyHas(String field) {
    return absences.getOrDefault(field, 0) < tasks;
  }

  /** What is wrong with naming a field in an arm's template, if some task lacks it. */
  Optional<String> absence(String field, String set) {
    String first = firstAbsence.get(field);
    if (first == null) {
      return Optional.empty();
    }
    if (anyHas(field)) {
      return Optional.of(
          "the field %s is absent from %s of the %s tasks of %s, such as task %s. Give every row that field."
              .formatted(
                  Problem.quote(field),
                  absences.get(field),
                  tasks,
                  Problem.quote(set),
                  Problem.quote(first)));
    }
    List<String> choices = Stream.concat(Stream.of("input"), names.stream()).toList();
    return Optional.of(
        "the tasks of %s have no field %s. %s"
            .formatted(
                Problem.quote(set), Problem.quote(field), Suggestions.forWord(field, choices)));
  }
}
