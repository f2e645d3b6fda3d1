package dev.assay.execution.generation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.agent.CellSetup;
import dev.assay.agent.Trigger;
import dev.assay.execution.arms.Calibration;
import dev.assay.io.yaml.Document;
import dev.assay.monitor.SignalMonitor;
import dev.assay.monitor.spi.Monitor;
import dev.assay.monitor.spi.MonitorKind;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.TaskInfo;
import dev.assay.probe.Catalog;
import dev.assay.probe.Routing;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.provider.Models;
import dev.assay.recovery.NoRecovery;
import dev.assay.recovery.Reground;
import dev.assay.reducer.Reducers;
import dev.assay.signal.Signals;
import dev.assay.spi.Inputs;
import dev.assay.study.Arm;
import dev.assay.study.Choice;
import dev.assay.study.Spec;
import dev.assay.study.TaskSet;
import dev.assay.trajectory.CallTotal;
import dev.assay.trajectory.Measures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks each arm's probe, monitor, recovery, memory and tool settings for mistakes that their
 * schemas cannot catch.
 */
public final class ArmCheck {
  private final Spec spec;
  private final TaskIndex taskIndex;
  private final List<Finding> findings = new ArrayList<>();

  private final MemoryCheck memory;

  private ArmCheck(Spec spec, TaskIndex taskIndex, MemoryCheck memory) {
    this.memory = memory;
    this.spec = spec;
    this.taskIndex = taskIndex;
  }

  /** Checks every cell, given a check of memory that has seen the tasks. */
  public static List<Finding> of(Spec spec, TaskIndex taskIndex, MemoryCheck memory, Inputs inputs)
      throws IOException {
    ArmCheck check = new ArmCheck(spec, taskIndex, memory);
    for (Layout.Source source : taskIndex.layout().cells()) {
      check.cell(source.cell());
    }
    if (Calibration.isNeeded(spec)
        && new TaskSets(spec).generate(true, inputs, (task, key) -> {}).tasks().isEmpty()) {
      check.add(
          "/spec/tasks",
          "a threshold is calibrated on the pilot's tasks, and none are set aside. Add 'pilot: 20'"
              + " to a task set.");
    }
    return check.findings.stream().distinct().toList();
  }

  /**
   * Finds settings that are allowed but may not measure what their author intends. Each entry is a
   * pointer into the spec and a message.
   */
  public static List<Map.Entry<String, String>> warnings(Spec spec) {
    List<Map.Entry<String, String>> warnings = new ArrayList<>();
    spec.treatments()
        .forEach(
            treatment -> {
              Arm arm = treatment.settings();
              String at = Document.child("/spec/arms", treatment.arm());
              CellSetup.routing(arm).filter(routing -> routing.fault().isEmpty()).stream()
                  .flatMap(routing -> routing.candidates().stream())
                  .filter(Catalog.SHIPPED::isCopyable)
                  .forEach(
                      design ->
                          warnings.add(
                              Map.entry(
                                  at + "/probe",
                                  "the answer to "
                                      + design
                                      + " can be copied from the previous reply, with at most this"
                                      + " turn's update, so it tests little memory. Consider"
                                      + " lag_span or confab_trap.")));
              Trigger.of(arm)
                  .filter(trigger -> trigger.atLeast() <= 0)
                  .ifPresent(
                      trigger ->
                          warnings.add(
                              Map.entry(
                                  at + "/monitor",
                                  "every score meets this threshold, so the monitor always fires,"
                                      + " like a clock. Raise 'at_least'.")));
            });
    return warnings.stream().distinct().toList();
  }

  private void cell(Cell cell) {
    Arm arm = cell.settings(spec);
    String at = Document.child("/spec/arms", cell.arm());
    CellSetup.routing(arm).ifPresent(routing -> probe(routing, cell, at + "/probe"));
    memory.fault(cell).ifPresent(fault -> add(at, fault));
    ToolCheck.fault(spec, arm).ifPresent(fault -> add(at, fault));
    Optional.ofNullable(arm.recovery())
        .flatMap(
            recovery ->
                Reground.fault(recovery, spec.tasks().stream().map(TaskSet::family).toList()))
        .ifPresent(fault -> add(at + "/recovery", fault));
    arm.watchers()
        .forEach((name, watcher) -> watcher(name, watcher, Document.child(at + "/watchers", name)));
    if (arm.recovery() != null
        && arm.recovery().settings().tree().has("prompt")
        && isSimulated(cell.model())) {
      add(
          at + "/recovery",
          "the simulated model answers only Assay's own request for notes. Use a real model, or"
              + " remove 'prompt'.");
    }
    Choice monitor = arm.monitor();
    if (monitor == null) {
      if (arm.recovery() != null && !arm.recovery().kind().equals(NoRecovery.NAME)) {
        add(
            at + "/recovery",
            "nothing triggers this recovery. Give the arm a 'monitor', such as clock.");
      }
      return;
    }
    if (monitor.kind().equals("probe") && arm.probe() == null) {
      add(
          at + "/monitor",
          "this monitor reads the arm's probe, and it has none. Add one, as in 'probe: lag_span'.");
    }
    referents(monitor, at + "/monitor");
    Trigger.of(arm)
        .flatMap(trigger -> trigger.monitor().reference())
        .ifPresent(reference -> reference(reference, cell, arm, at + "/monitor"));
  }

  private void referents(Choice monitor, String at) {
    if (monitor.kind().equals(SignalMonitor.NAME)) {
      signal(monitor.settings().tree().path("signal").asText(), at);
    }
    String judge = monitor.settings().tree().path("judge").textValue();
    if (judge != null && isSimulated(judge)) {
      add(at, "the simulated model cannot judge. Give the judge a real provider.");
    }
  }

  private void watcher(String name, Choice watcher, String at) {
    referents(watcher, at);
    Trigger trigger = Trigger.of(watcher);
    List<String> measures = taskIndex.layout().measures();
    if (trigger.kind().exposure() == MonitorKind.Exposure.ACTIVE) {
      add(
          at,
          "a watcher cannot change what the agent is sent. To score a probe, have a signal read"
              + " probe_score.");
    } else if (trigger.isCued()) {
      add(
          at,
          "a watcher cannot be calibrated, or take its turns from another arm. Give it a number as"
              + " 'at_least', or make it the arm's 'monitor'.");
    } else if (CallTotal.of(name + Measures.TOKENS).isPresent()
        || Stream.of(Measures.SCORE, Measures.FIRED, Measures.TOKENS)
            .anyMatch(ending -> Collections.frequency(measures, name + ending) > 1)) {
      add(
          at,
          "a watcher called "
              + Problem.quote(name)
              + " would share the name of a measure. Rename it.");
    }
  }

  private void signal(String name, String at) {
    if (!spec.signals().containsKey(name)) {
      add(
          at,
          "unknown signal "
              + Problem.quote(name)
              + ". "
              + Suggestions.forWord(name, spec.signals().keySet()));
      return;
    }
    if (Signals.named(spec, name).readsEnd()) {
      add(
          at,
          "the signal looks at the last turn, when it is too late to act. Remove 'last_turn', or"
              + " score it in an estimate, as in recall(SIGNAL on ARM).");
    }
    List<String> live = Measures.live(spec);
    new TreeSet<>(Signals.named(spec, name).measures())
        .stream()
            .filter(measure -> !live.contains(measure))
            .forEach(
                measure ->
                    add(
                        at,
                        "the signal reads "
                            + Problem.quote(measure)
                            + ", which a monitor is not shown. Choose from: "
                            + String.join(", ", live)
                            + "."));
  }

  private void probe(Routing routing, Cell cell, String at) {
    Optional<String> fault = routing.fault();
    if (fault.isPresent()) {
      add(at, fault.get());
    } else if (routing.rule() != null) {
      if (isSimulated(cell.model())) {
        add(
            at,
            "the simulated model follows only the probes that ship with Assay. Use a real model, or"
                + " one of those.");
      }
    } else if (routing.asksAModel()) {
      if (isSimulated(requireNonNullElse(routing.judge(), cell.model()))) {
        add(
            at,
            "the simulated model cannot choose a probe. Use 'routing: labelled', or name a real"
                + " 'judge'.");
      }
    } else {
      Map<String, String> families =
          spec.tasks().stream().collect(Collectors.toMap(TaskSet::name, TaskSet::family));
      taskIndex.tasks().stream()
          .map(TaskIndex.Member::task)
          .flatMap(
              task -> misfit(routing, task, requireNonNull(families.get(task.family()))).stream())
          .findFirst()
          .ifPresent(misfit -> add(at, misfit));
    }
  }

  private static Optional<String> misfit(Routing routing, TaskInfo task, String family) {
    Optional<String> design = routing.designFor(task, family);
    if (design.isEmpty()) {
      return Optional.of(
          "this routing gives no probe for task "
              + Problem.quote(task.shown())
              + ". Use 'routing: label', with a design for each value of the label.");
    }
    return design
        .filter(name -> !Reducers.of(family).hasEdits() && Catalog.SHIPPED.needsEdits(name))
        .map(
            name ->
                name
                    + " asks about a task's edits, and the "
                    + family
                    + " family has none. Choose another probe, such as lag_span.");
  }

  private void reference(Monitor.Reference reference, Cell cell, Arm arm, String at) {
    if (reference.fact() == Monitor.Fact.FIRST_ERROR && arm.privileged() == null) {
      findings.add(
          new Finding(
              at,
              Code.LEAKAGE,
              "an oracle's timing comes from the answer keys. Give the arm 'privileged: REASON'."));
    }
    Arm other = spec.arms().get(reference.arm());
    if (other == null) {
      add(
          at,
          "unknown arm "
              + Problem.quote(reference.arm())
              + ". "
              + Suggestions.forWord(reference.arm(), spec.arms().keySet()));
    } else if (spec.treatments().stream()
        .anyMatch(
            each ->
                each.arm().equals(reference.arm())
                    && (Trigger.isCalibrated(each.settings())
                        || Trigger.of(each.settings()).filter(Trigger::isCued).isPresent()))) {
      add(
          at,
          reference.arm()
              + " is itself an oracle, yoked, matched or calibrated, and there is no third wave."
              + " Name an arm that needs no other.");
    } else if (other.privileged() != null && arm.privileged() == null) {
      findings.add(
          new Finding(
              at,
              Code.LEAKAGE,
              "this monitor takes its cue from a privileged arm. Give this arm 'privileged: REASON'"
                  + " too."));
    } else if (cell.counterpart(
            reference.arm(), taskIndex.layout().cells().stream().map(Layout.Source::cell).toList())
        .isEmpty()) {
      add(
          at,
          reference.arm()
              + " has no one cell that matches "
              + cell
              + ". Run the two arms on the same models and sweeps.");
    } else {
      Arm theirs =
          cell.counterpart(
                  reference.arm(),
                  taskIndex.layout().cells().stream().map(Layout.Source::cell).toList())
              .orElseThrow()
              .settings(spec);
      Trigger.of(arm)
          .flatMap(Trigger::scheduled)
          .flatMap(schedule -> ScheduleCheck.fault(spec, cell, schedule, theirs))
          .ifPresent(fault -> add(at, fault));
    }
  }

  private boolean isSimulated(String model) {
    return Models.provider(spec.callee(model)).simulated();
  }

  private void add(String pointer, String message) {
    findings.add(Finding.invalid(pointer, message));
  }
}
