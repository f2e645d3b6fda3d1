package dev.assay.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.agent.memory.Control;
import dev.assay.environment.EnvironmentProgram;
import dev.assay.io.json.Json;
import dev.assay.outcome.Cell;
import dev.assay.probe.Routing;
import dev.assay.recovery.NoRecovery;
import dev.assay.recovery.spi.Recovery;
import dev.assay.recovery.spi.RecoveryKind;
import dev.assay.signal.Signals;
import dev.assay.signal.spi.Signal;
import dev.assay.spi.Inputs;
import dev.assay.spi.Settings;
import dev.assay.study.Arm;
import dev.assay.study.Choice;
import dev.assay.study.Spec;
import dev.assay.study.TaskSet;
import dev.assay.study.schema.Components;
import dev.assay.task.Task;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Holds what {@link AgentLoop} needs to run one cell: the arm's settings on one model, with its
 * files read and its components configured.
 */
public record CellSetup(
    String model,
    Prompts prompts,
    Optional<Routing> probe,
    Optional<Trigger> trigger,
    Map<String, Trigger> watchers,
    Recovery recovery,
    Control control,
    Map<String, String> families,
    Map<String, EnvironmentProgram> hosts,
    int toolBatches,
    Function<String, Signal> signals) {
  private static final int TOOL_BATCHES = 12;

  public static CellSetup of(Spec spec, Cell cell, Inputs inputs) throws IOException {
    Arm arm = cell.settings(spec);
    Choice recovery =
        requireNonNullElse(
            arm.recovery(), new Choice(NoRecovery.NAME, new Settings(Json.object())));
    return new CellSetup(
        cell.model(),
        Prompts.read(arm, inputs),
        routing(arm),
        Trigger.of(arm),
        arm.watchers().entrySet().stream()
            .collect(
                Collectors.toMap(Map.Entry::getKey, watcher -> Trigger.of(watcher.getValue()))),
        Components.get(RecoveryKind.class, RecoveryKind.KIND, recovery.kind(), recovery.settings())
            .configure(recovery.settings()),
        Control.of(arm),
        spec.tasks().stream().collect(Collectors.toMap(TaskSet::name, TaskSet::family)),
        EnvironmentProgram.of(
            spec.variant(spec.treatment(cell.arm(), cell.coordinates()).variant())),
        requireNonNullElse(arm.toolBatches(), TOOL_BATCHES),
        name -> Signals.named(spec, name));
  }

  public static Optional<Routing> routing(Arm arm) {
    return Optional.ofNullable(arm.probe()).map(probe -> probe.as(Routing.class));
  }

  /** The family of a task, which its set's name may hide. */
  String familyOf(Task task) {
    return requireNonNull(families.get(task.info().family()));
  }
}
