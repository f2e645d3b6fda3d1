package dev.assay.family.dataset;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.study.Prompt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dataset's settings, as its schema describes them. */
record Dataset(
    String file,
    @Nullable Prompt input,
    @Nullable KeyField key,
    @Nullable List<Step> turns,
    ObjectNode grader,
    @Nullable String id,
    List<String> labels,
    @Nullable String cluster,
    int pilot) {

  /** Where a key is: a field's text, or what follows the last {@code after} in it. */
  record KeyField(String field, @Nullable String after) {}

  /** One turn, ungraded when it has no key. */
  record Step(Prompt input, @Nullable KeyField key) {}

  void validate() {
    if (turns != null && (input != null || key != null)) {
      throw new IllegalArgumentException(
          "a dataset has either 'input' and 'key', or 'turns'. Move them into a turn, or remove"
              + " 'turns'.");
    }
    if (turns == null && (input == null || key == null)) {
      throw new IllegalArgumentException(
          "a dataset needs both 'input' and 'key', or else 'turns'. Add what is missing, as in"
              + " input: \"{{question}}\" and key: answer.");
    }
    if (steps().stream().allMatch(step -> step.key() == null)) {
      throw new IllegalArgumentException(
          "no turn has a 'key', so nothing would be graded. Give one a key.");
    }
  }

  List<Step> steps() {
    return turns == null ? List.of(new Step(requireNonNull(input), key)) : turns;
  }
}
