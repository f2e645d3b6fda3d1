package dev.assay.plan;

import dev.assay.io.yaml.Document;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.run.Run;
import dev.assay.run.Stage;
import dev.assay.study.schema.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds each way in which a step that acts for arms may read a file that holds answers. */
public final class KeyRoutes {
  /** The starts of the paths of keys, and of the files that are computed from keys. */
  private static final List<String> REVEALING =
      List.of(
          Stage.TASKS.file("keys-"),
          StudyPlan.JUDGEMENTS,
          Stage.SCORES.file("outcomes-"),
          Stage.SCORES.file("reviews-"));

  private KeyRoutes() {}

  /** Each finding says where the spec causes the route, and describes it. */
  public static List<Finding> of(Run run, Step step) {
    List<Finding> routes = new ArrayList<>();
    if (!step.actsForArms()) {
      return routes;
    }
    for (String keys : REVEALING) {
      if (step.access().mayReadUnder(keys)) {
        routes.add(
            new Finding(
                "/spec",
                Code.LEAKAGE,
                "the step '"
                    + step.name()
                    + "' may read "
                    + keys
                    + "*. This is a fault in Assay: please report it."));
      }
    }
    Map<String, String> digests = run.attempt().inputs();
    Set<String> answers =
        Format.named("spec").resolve(run.lock().spec()).inputs().stream()
            .filter(input -> input.taskSet().isPresent())
            .flatMap(input -> input.among(digests.keySet()).stream())
            .map(digests::get)
            .collect(Collectors.toSet());
    run.spec()
        .arms()
        .forEach(
            (name, arm) ->
                arm.promptFiles()
                    .filter(file -> arm.privileged() == null && answers.contains(digests.get(file)))
                    .forEach(
                        file ->
                            routes.add(
                                new Finding(
                                    Document.child("/spec/arms", name),
                                    Code.LEAKAGE,
                                    "the prompt of "
                                        + name
                                        + " is "
                                        + Problem.quote(file)
                                        + ", a file of tasks with their answers. Give the arm a"
                                        + " file of its own, or declare it with 'privileged:"
                                        + " REASON'."))));
    return routes;
  }
}
