package dev.assay.execution.generation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.io.json.Json;
import dev.assay.monitor.Scheduled;
import dev.assay.outcome.Cell;
import dev.assay.problem.Problem;
import dev.assay.provider.Models;
import dev.assay.recovery.NoRecovery;
import dev.assay.study.Arm;
import dev.assay.study.Columns;
import dev.assay.study.Spec;
import dev.assay.study.Sweeps;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds why an arm cannot take its schedule from the arm that it names, or fork from it. */
final class ScheduleCheck {
  private static final List<String> MAY_DIFFER =
      List.of("monitor", "recovery", "watchers", "privileged", "sweep", "model");

  private ScheduleCheck() {}

  static Optional<String> fault(Spec spec, Cell cell, Scheduled schedule, Arm reference) {
    String name = schedule.arm();
    if (!schedule.forks()) {
      return reference.monitor() == null
          ? Optional.of(name + " has no monitor, so it never acts. Name an arm that has one.")
          : Optional.empty();
    }
    if ((reference.recovery() != null && !reference.recovery().kind().equals(NoRecovery.NAME))
        || (reference.monitor() != null && reference.budget() != null)) {
      return Optional.of(
          "the monitor of "
              + name
              + " changes its trajectories, by resets or by spending its budget, so they cannot be"
              + " copied. Name an arm without it.");
    }
    JsonNode theirs = Json.tree(reference);
    JsonNode ours = Json.tree(cell.settings(spec));
    Optional<String> differing =
        Stream.of(ours, theirs)
            .flatMap(JsonNode::propertyStream)
            .map(Map.Entry::getKey)
            .filter(key -> !MAY_DIFFER.contains(key) && !ours.path(key).equals(theirs.path(key)))
            .findFirst();
    if (differing.isPresent()) {
      return Optional.of(
          "this arm copies the start of "
              + name
              + "'s trajectories, and differs from it in '"
              + differing.get()
              + "'. Name an arm that differs only in its monitor and recovery.");
    }
    return obstacle(spec, cell, schedule);
  }

  private static Optional<String> obstacle(Spec spec, Cell cell, Scheduled schedule) {
    if (cell.coordinates().keySet().stream()
        .anyMatch(
            setting ->
                !setting.equals(Columns.MODEL)
                    && !Sweeps.isOfArm(setting)
                    && !Objects.requireNonNullElse(
                            requireNonNull(spec.arms().get(schedule.arm())).sweep(), Map.of())
                        .containsKey(setting))) {
      return Optional.of(
          "this arm sweeps its tasks, and "
              + schedule.arm()
              + " does not, so it has other tasks to copy. Give both the same sweep.");
    }
    if (!Models.terms(spec.callee(cell.model())).stateless()) {
      return Optional.of(
          "the agent "
              + Problem.quote(cell.model())
              + " keeps its own state, so it cannot go on from a copied conversation. If it keeps"
              + " none, say 'stateless: true'.");
    }
    return schedule instanceof Scheduled.Searched && !new TaskSets(spec).judges().isEmpty()
        ? Optional.of(
            "a schedule is searched for only on tasks that a rule grades, and not a judge or a"
                + " scorer. Use another grader, or the oracle.")
        : Optional.empty();
  }
}
