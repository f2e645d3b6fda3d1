package dev.assay.study;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.yaml.Document;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.study.schema.Format;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Checks the rules for a spec that its schema cannot express, such as that each arm names a known
 * model.
 */
public final class SpecRules {
  private SpecRules() {}

  public static List<Problem> check(Spec spec, Document document) {
    List<Problem> problems = new ArrayList<>();
    if (spec.study().endsWith(".pilot")) {
      problems.add(
          document.invalid(
              "/study",
              "a study's name cannot end in '.pilot', which marks a pilot's folder. Rename it."));
    }
    if (document.root().has("recorded")) {
      recorded(spec, document, problems);
    } else {
      generated(spec, document, problems);
      judges(spec, document, problems);
      EmbedderRules.check(spec, document, problems);
    }
    if (spec.recurring() != null) {
      problems.addAll(spec.recurring().check(spec, document));
    }
    return problems;
  }

  private static void recorded(Spec spec, Document document, List<Problem> problems) {
    for (String key : List.of("tasks", "models", "judges", "embedders", "trials", "cost_cap")) {
      if (document.root().has(key)) {
        problems.add(
            document.invalid(
                "/" + key,
                "'"
                    + key
                    + "' has no effect beside 'recorded', whose files say what was run. Remove one"
                    + " of them."));
      }
    }
    for (String arm : spec.arms().keySet()) {
      String at = Document.child("/arms", arm);
      document
          .root()
          .at(at)
          .fieldNames()
          .forEachRemaining(
              key -> {
                if (!List.of("factors", "privileged", "sweep").contains(key)
                    && Format.named("spec").keys("/$defs/arm").contains(key)) {
                  problems.add(
                      document.invalid(
                          Document.child(at, key),
                          "a recorded arm is not run, so '"
                              + key
                              + "' has no effect. Describe it under 'factors'."));
                }
              });
    }
    for (int i = 0; i < spec.recorded().size(); i++) {
      String arm = spec.recorded().get(i).arm();
      if (arm != null && !spec.arms().containsKey(arm)) {
        problems.add(
            document.invalid(
                "/recorded/" + i + "/arm",
                "unknown arm "
                    + Problem.quote(arm)
                    + ". "
                    + Suggestions.forWord(arm, spec.arms().keySet())));
      }
    }
    if (spec.isRecorded() && spec.recorded().stream().allMatch(RecordedFile::pilot)) {
      problems.add(
          document.invalid(
              "/recorded",
              "every file is for pilots only. Add the file that the real run reads; it need not"
                  + " exist yet."));
    }
  }

  private static void generated(Spec spec, Document document, List<Problem> problems) {
    if (!document.root().has("tasks") || !document.root().has("models")) {
      problems.add(
          document.invalid(
              "",
              "a spec needs both 'tasks' and 'models', or else 'recorded'. Add what is missing."));
    }
    Set<String> names = new HashSet<>();
    for (int i = 0; i < spec.tasks().size(); i++) {
      String name = spec.tasks().get(i).name();
      if (!names.add(name)) {
        problems.add(
            document.invalid(
                "/tasks/" + i,
                "two task sets are called "
                    + Problem.quote(name)
                    + ". Give this one a 'name' of its own."));
      }
    }
    spec.arms()
        .forEach(
            (name, arm) -> {
              String at = Document.child("/arms", name);
              String model = arm.model();
              if (model != null && !spec.models().containsKey(model)) {
                problems.add(
                    document.invalid(
                        at + "/model",
                        "unknown model "
                            + Problem.quote(model)
                            + ". "
                            + (spec.judges().containsKey(model)
                                ? "A judge is never a test subject: list it under 'models' too, by"
                                    + " another name."
                                : Suggestions.forWord(model, spec.models().keySet()))));
              }
              for (String watcher : arm.watchers().keySet()) {
                String own = Document.child(at + "/watchers", watcher);
                Stream.of("cool_down", "max_resets")
                    .filter(document.root().at(own)::has)
                    .forEach(
                        key ->
                            problems.add(
                                document.invalid(
                                    own + "/" + key,
                                    "a watcher triggers nothing, so '"
                                        + key
                                        + "' has no effect. Remove it.")));
              }
              if (arm.factors() != null) {
                problems.add(
                    document.invalid(
                        at + "/factors",
                        "'factors' describe recorded arms, and have no effect on one that Assay"
                            + " runs. Remove them."));
              }
            });
  }

  /** A component refers to a judge through a setting called {@code judge}. */
  private static void judges(Spec spec, Document document, List<Problem> problems) {
    Set<String> unused = new TreeSet<>(spec.judges().keySet());
    BiConsumer<String, JsonNode> refer =
        (at, part) -> {
          for (String judge :
              part.findValues("judge").stream()
                  .filter(JsonNode::isTextual)
                  .map(JsonNode::asText)
                  .toList()) {
            unused.remove(judge);
            if (!spec.judges().containsKey(judge)) {
              problems.add(
                  document.invalid(
                      at,
                      "unknown judge "
                          + Problem.quote(judge)
                          + ". "
                          + (spec.judges().isEmpty()
                              ? "Describe it under 'judges', as a model is described."
                              : Suggestions.forWord(judge, spec.judges().keySet()))));
            }
          }
        };
    for (int i = 0; i < spec.tasks().size(); i++) {
      String at = "/tasks/" + i;
      TaskSet set = spec.tasks().get(i);
      refer.accept(at, set.settings().tree());
      set.scores().forEach((name, grader) -> refer.accept(at + "/scores/" + name, grader.tree()));
    }
    document
        .root()
        .path("arms")
        .forEachEntry((name, arm) -> refer.accept(Document.child("/arms", name), arm));
    for (String judge : spec.judges().keySet()) {
      String at = Document.child("/judges", judge);
      if (spec.models().containsKey(judge)) {
        problems.add(
            document.invalid(
                at, Problem.quote(judge) + " names both a model and a judge. Rename one."));
      } else if (unused.contains(judge)) {
        problems.add(
            document.invalid(
                at,
                "nothing uses the judge "
                    + Problem.quote(judge)
                    + ". Name it, as in grader: {kind: judge, judge: "
                    + judge
                    + "}, or remove it."));
      }
    }
  }
}
