package dev.assay.agent;

import static java.util.Objects.requireNonNull;

import dev.assay.problem.Problem;
import dev.assay.spi.Inputs;
import dev.assay.study.Arm;
import dev.assay.study.Spec;
import dev.assay.task.guard.Fingerprints;
import dev.assay.task.guard.Words;
import dev.assay.text.Template;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds an arm's system prompt and input template, and checks that the text they add to a task
 * contains no answer key.
 */
public final class Prompts {
  /** In an arm's template, the turn's own text. */
  private static final String INPUT = "input";

  private final @Nullable String system;
  private final @Nullable Words systemWords;
  private final Template input;
  private final boolean privileged;
  private final Words ownTexts;

  private Prompts(
      @Nullable String system, Template input, boolean privileged, List<String> ownTexts) {
    this.ownTexts = Words.of(String.join("\n", ownTexts));
    this.system = system;
    this.systemWords = system == null ? null : Words.of(system);
    this.input = input;
    this.privileged = privileged;
  }

  /** Reads the prompts of every arm, keyed by the arm's name. */
  public static SortedMap<String, Prompts> read(Spec spec, Inputs inputs) throws IOException {
    SortedMap<String, Prompts> all = new TreeMap<>();
    for (Map.Entry<String, Arm> arm : spec.arms().entrySet()) {
      all.put(arm.getKey(), read(arm.getValue(), inputs));
    }
    return all;
  }

  public static Prompts read(Arm arm, Inputs inputs) throws IOException {
    return new Prompts(
        arm.system() == null ? null : arm.system().read(inputs),
        new Template(arm.input() == null ? "{{" + INPUT + "}}" : arm.input().read(inputs)),
        arm.privileged() != null,
        arm.ownTexts());
  }

  /** The task's fields that the arm's template names. */
  public Set<String> fields() {
    Set<String> fields = input.fields();
    fields.remove(INPUT);
    return fields;
  }

  @Nullable String system() {
    return system;
  }

  boolean privileged() {
    return privileged;
  }

  String user(String turn, Map<String, String> fields) {
    return input.render(name -> name.equals(INPUT) ? turn : requireNonNull(fields.get(name), name));
  }

  /** Says where the added text, which is the same on every turn, holds one of the task's keys. */
  Optional<String> leak(Fingerprints keys, Map<String, String> fields) {
    if (keys.prints().isEmpty()) {
      return Optional.empty();
    }
    if (systemWords != null && keys.inPrompt(systemWords)) {
      return Optional.of("the system prompt");
    }
    if (keys.inPrompt(ownTexts)) {
      return Optional.of("the text of the arm's probe or summary");
    }
    for (String field : fields()) {
      if (keys.inField(requireNonNull(fields.get(field), field))) {
        return Optional.of(
            "the field " + Problem.quote(field) + ", which the arm's template adds,");
      }
    }
    return keys.inPrompt(Words.of(user(" ", fields)))
        ? Optional.of("the arm's input template")
        : Optional.empty();
  }
}
