package dev.assay.governance;

import dev.assay.execution.generation.TaskSetCheck;
import dev.assay.execution.generation.TaskSets;
import dev.assay.execution.leakage.TemplateCheck;
import dev.assay.io.yaml.Document;
import dev.assay.outcome.TaskIndex;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.spi.Inputs;
import dev.assay.study.Spec;
import dev.assay.study.TaskSet;
import dev.assay.study.Treatment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks that every variant of the task sets that a sweep produces is valid and has the same task
 * ids, so that cells can be paired.
 */
final class SweepCheck {
  private SweepCheck() {}

  /** Checks every variant. The census is that of the tasks as written, before any sweep. */
  static List<Finding> of(Spec spec, TaskIndex taskIndex, boolean pilot, Inputs inputs)
      throws IOException {
    List<String> ids = spec.variants().size() == 1 ? List.of() : ids(spec, pilot, inputs);
    for (int variant = 1; variant < spec.variants().size(); variant++) {
      Spec own = spec.variant(variant);
      List<Finding> findings = TaskSetCheck.of(own);
      findings = findings.isEmpty() ? TemplateCheck.of(own, inputs) : findings;
      if (findings.isEmpty() && !ids.equals(ids(own, pilot, inputs))) {
        findings =
            List.of(
                Finding.invalid(
                    "",
                    "the tasks are other tasks, so cells would not be paired. Write a task set for"
                        + " each value instead."));
      }
      if (findings.isEmpty()
          && !new TaskSets(own).columns().scores().equals(new TaskSets(spec).columns().scores())) {
        findings =
            List.of(Finding.invalid("", "the tasks have other scores. Give every cell the same."));
      }
      int faulty = variant;
      Treatment first =
          spec.treatments().stream()
              .filter(treatment -> treatment.variant() == faulty)
              .findFirst()
              .orElseThrow();
      if (!findings.isEmpty()) {
        return List.of(
            new Finding(
                Document.child("/spec/arms", first.arm()) + "/sweep",
                findings.get(0).code(),
                "at " + first.at() + ", " + findings.get(0).message()));
      }
    }
    return spec.sweptNames().stream()
        .filter(taskIndex.layout().measures()::contains)
        .map(
            name ->
                Finding.invalid(
                    "/spec/arms",
                    Problem.quote(name)
                        + " is both swept and a measure of each turn, so the table of turns could"
                        + " not hold it. Write an arm for each value."))
        .toList();
  }

  private static List<String> ids(Spec spec, boolean pilot, Inputs inputs) throws IOException {
    List<String> ids = new ArrayList<>();
    TaskSets sets = new TaskSets(spec);
    for (TaskSet set : spec.tasks()) {
      sets.examples(
          set.name(), pilot, inputs, example -> ids.add(set.name() + "\t" + example.id()));
    }
    return ids;
  }
}
