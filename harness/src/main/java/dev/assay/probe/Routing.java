package dev.assay.probe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.outcome.TaskInfo;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.text.Labelled;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds an arm's {@code probe} setting, and chooses the probe for each task. The setting either
 * names one probe, or has it chosen by the task's family, by a label or by a model.
 */
public record Routing(
    @Nullable String design,
    @Nullable String routing,
    @Nullable String label,
    @Nullable Map<String, String> designs,
    @Nullable String judge,
    @Nullable String rule,
    @Nullable List<String> lines,
    @Nullable Check check) {
  /**
   * What each reply to a user's own probe must hold: a fixed text, or the line announced so many
   * turns ago.
   */
  public record Check(String label, @Nullable String text, @Nullable Integer lag) {}

  private static final String MODEL = "model";
  private static final String LABEL = "label";
  private static final String QUESTION =
      """
      Below is the opening of a long task. Which demand will it make most of the one who does it?
      accumulation: building up an artifact, such as code, that keeps growing
      update: applying changes to values, one after another
      retrieval: finding something that was said long before
      interference: telling apart items that look alike
      abstention: knowing when something was never said
      Reply with one line: 'GENRE:' and then one of those five words.

      """;

  /** What is wrong with the setting, if anything. */
  public Optional<String> fault() {
    if (Stream.of(design, routing, rule).filter(Objects::nonNull).count() != 1) {
      return Optional.of(
          "a probe has either a 'design', a 'routing' or a 'rule' of your own. Give one.");
    }
    if ((rule == null) != (check == null)
        || (lines == null) != (check == null || check.lag == null)) {
      return Optional.of(
          "a probe of your own has a 'rule' and a 'check', and has 'lines' exactly when that has a"
              + " 'lag'.");
    }
    return routingFault();
  }

  private Optional<String> routingFault() {
    if (LABEL.equals(routing) != (label != null) || (label == null) != (designs == null)) {
      return Optional.of(
          "'routing: label' goes with both 'label' and 'designs', and they with nothing else.");
    }
    if (judge != null && !asksAModel()) {
      return Optional.of("'judge' has an effect only with 'routing: model'. Remove it.");
    }
    return candidates().stream()
        .filter(name -> !Catalog.SHIPPED.names().contains(name))
        .findFirst()
        .map(
            name ->
                "there is no probe named "
                    + Problem.quote(name)
                    + ". "
                    + Suggestions.forWord(name, Catalog.SHIPPED.names()));
  }

  /** The user's own probe on one task, if the setting is one. */
  public Optional<Probe> own(long seed, int horizon) {
    return rule == null
        ? Optional.empty()
        : Optional.of(
            new Probe(
                rule, requireNonNullElse(lines, List.of()), requireNonNull(check), seed, horizon));
  }

  public boolean asksAModel() {
    return MODEL.equals(routing);
  }

  /** Every design that it may choose. */
  public SortedSet<String> candidates() {
    return new TreeSet<>(
        rule != null ? List.of() : design != null ? List.of(design) : routes().values());
  }

  /** The design for a task of a family; empty when none is given for it, or a model must choose. */
  public Optional<String> designFor(TaskInfo task, String family) {
    return Optional.ofNullable(
        design != null || asksAModel()
            ? design
            : routes().get(label == null ? family : task.value(label)));
  }

  /** Has a model choose, from a task's opening. */
  public String choose(String opening, UnaryOperator<String> model) {
    String genre =
        String.join(
            " ",
            Labelled.words(Labelled.last(model.apply(QUESTION + opening), "GENRE").orElse("")));
    return routes().getOrDefault(genre, requireNonNull(routes().get("accumulation")));
  }

  private Map<String, String> routes() {
    return designs != null ? designs : Catalog.SHIPPED.routes(requireNonNull(routing));
  }
}
