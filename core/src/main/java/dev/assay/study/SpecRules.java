package dev.assay.study;

import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.schema.Format;
import dev.assay.yaml.Document;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a spec must satisfy beyond its schema. */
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
    }
    return problems;
  }

  private static void recorded(Spec spec, Document document, List<Problem> problems) {
    for (String key : List.of("tasks", "models", "trials")) {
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
                if (!List.of("factors", "privileged").contains(key)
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
                            + Suggestions.forWord(model, spec.models().keySet())));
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
}
