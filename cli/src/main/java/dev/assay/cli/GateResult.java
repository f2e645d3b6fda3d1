package dev.assay.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.io.json.Json;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prereg;
import dev.assay.workspace.Study;
import dev.assay.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The outcome of {@code --require-supported} for one run.
 *
 * @param unsupported the predicted rows that are not SUPPORTED
 * @param weakened the predicted rows whose standing is below {@code attested}
 */
record GateResult(boolean passed, String message, List<String> unsupported, List<String> weakened) {
  static final GateResult NOT_RUN =
      new GateResult(
          false,
          "The gate failed: the study has no finished run as it stands now. Run it first.",
          List.of(),
          List.of());

  private static final int MOST_NAMED = 10;

  /** With no study, nothing could fail. */
  static void requireStudies(Workspace workspace) {
    if (workspace.specs().isEmpty()) {
      throw Refusal.invalid("assay", 1, "--require-supported needs a study, and specs/ has none.");
    }
  }

  /** A study with no prediction would pass whatever happened. */
  static void requirePrediction(Study study) {
    if (study.prereg().hypotheses().stream().noneMatch(GateResult::predicts)) {
      throw new Refusal(
          study.problem(
              "/prereg/hypotheses",
              Code.INVALID,
              "--require-supported needs a prediction, and this study has none. Give a hypothesis"
                  + " 'predict', or leave the option out."));
    }
  }

  private static boolean predicts(Hypothesis hypothesis) {
    return hypothesis.predict() != null || !hypothesis.allOf().isEmpty();
  }

  /**
   * Judges a finished run.
   *
   * @param faultless whether governance found nothing in it
   */
  static GateResult of(Prereg prereg, List<Line> lines, boolean faultless) {
    List<Line> predicted =
        lines.stream()
            .filter(
                line ->
                    prereg
                        .hypothesis(line.get(Field.HYPOTHESIS))
                        .filter(GateResult::predicts)
                        .isPresent())
            .toList();
    List<Line> unsupported =
        predicted.stream().filter(line -> !line.get(Field.VERDICT).equals("SUPPORTED")).toList();
    List<Line> weakened =
        predicted.stream()
            .filter(line -> !List.of("confirmatory", "attested").contains(line.get(Field.STANDING)))
            .toList();
    List<String> sentences = new ArrayList<>();
    if (!unsupported.isEmpty()) {
      sentences.add("The gate failed: " + named(unsupported, Field.VERDICT) + ".");
    } else if (!faultless) {
      sentences.add("The gate failed: its rows are SUPPORTED, but governance found a problem.");
    } else {
      sentences.add("The gate passed: every predicted row is SUPPORTED.");
    }
    if (!weakened.isEmpty()) {
      sentences.add(
          "This is weaker than a first test of a frozen plan: "
              + named(weakened, Field.STANDING)
              + ".");
    }
    return new GateResult(
        unsupported.isEmpty() && faultless,
        Problem.printable(String.join(" ", sentences)),
        unsupported.stream().map(Line::shown).toList(),
        weakened.stream().map(Line::shown).toList());
  }

  private static String named(List<Line> lines, Field field) {
    return lines.stream()
            .limit(MOST_NAMED)
            .map(line -> line.shown() + " is " + line.get(field))
            .collect(Collectors.joining(", "))
        + (lines.size() > MOST_NAMED ? ", among " + lines.size() + " such rows" : "");
  }

  /** Adds the outcome to a study's JSON, and either says that it passed or makes it a problem. */
  void report(Study study, ObjectNode result, BaseCommand command) {
    result.set("gate", Json.tree(this));
    if (passed) {
      command.say(message);
    } else {
      command.problems.add(study.problem("/prereg/hypotheses", Code.NOT_SUPPORTED, message));
    }
  }
}
