package dev.assay.execution.generation;

import static java.util.Objects.requireNonNullElse;

import dev.assay.agent.Calibrated;
import dev.assay.agent.Trigger;
import dev.assay.agent.memory.Control;
import dev.assay.agent.memory.MemorySettings;
import dev.assay.environment.EnvironmentProgram;
import dev.assay.outcome.Cell;
import dev.assay.problem.Problem;
import dev.assay.provider.Models;
import dev.assay.study.Arm;
import dev.assay.study.Limits;
import dev.assay.study.Spec;
import dev.assay.task.Task;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds an arm's memory and control-plane settings that would have no effect or that conflict. */
public final class MemoryCheck {
  private static final double DEFAULT_SURVIVAL = 0.8;
  private static final int DEFAULT_RETRY_CAP = 900;

  private final Spec spec;
  private final SortedSet<String> unlistedSets = new TreeSet<>();
  private boolean listsFacts;
  private boolean hasSecondTurn;

  public MemoryCheck(Spec spec) {
    this.spec = spec;
  }

  /** Notes what one of the study's tasks is like. */
  public void add(Task task) {
    if (task.notes().isEmpty()) {
      unlistedSets.add(task.info().family());
    } else {
      listsFacts = true;
    }
    hasSecondTurn |= task.turns().size() > 1;
  }

  /** What is wrong with a cell's arm, once every task has been added. */
  Optional<String> fault(Cell cell) {
    Arm arm = cell.settings(spec);
    Control control = Control.of(arm);
    MemorySettings memory = control.memory();
    Control.Verifier verifier = control.verifier();
    return Optional.ofNullable(memory == null ? withoutMemory(arm) : memory(arm, control, memory))
        .or(() -> Optional.ofNullable(memory == null ? null : compactor(arm, memory, cell.model())))
        .or(
            () ->
                Optional.ofNullable(
                    verifier == null ? null : verifier(arm, verifier, cell.model())))
        .or(() -> Optional.ofNullable(cosines(arm, memory)))
        .or(() -> Optional.ofNullable(budget(control.budget(), cell.model())));
  }

  private static @Nullable String withoutMemory(Arm arm) {
    return arm.planner() == null && arm.faults() == null && arm.rollback() == null
        ? null
        : "'planner', 'faults' and 'rollback' act on an arm's memory. Give it one: 'memory: {}' is"
            + " working memory alone.";
  }

  private @Nullable String memory(Arm arm, Control control, MemorySettings memory) {
    if (!hasSecondTurn && !listsFacts) {
      return "'memory' carries text from one turn to a later one, and every task has one turn."
          + " Remove it.";
    }
    if (arm.stores("semantic") && !unlistedSets.isEmpty()) {
      return "the semantic store keeps facts by their salience, and the tasks of "
          + Problem.quote(unlistedSets.first())
          + " give none. Use the episodic store.";
    }
    if (arm.rollback() != null && arm.faults() == null) {
      return "'rollback' acts only on injected faults. Add 'faults: RATE', or remove it.";
    }
    if (control.plansByBudget() && arm.budget() == null) {
      return "the budget-aware planner has no budget to plan for. Add 'budget: TOKENS'.";
    }
    return control.plansByBudget() && memory.retrieval() != MemorySettings.Retrieval.ALWAYS
        ? "the budget-aware planner sets the depth itself, so 'retrieval' has no effect. Remove one"
            + " of them."
        : null;
  }

  private @Nullable String compactor(Arm arm, MemorySettings memory, String model) {
    MemorySettings.Compactor compactor = memory.compactor();
    if (compactor == null) {
      return null;
    }
    if (!arm.stores("compaction")) {
      return "the compactor has no summary to write. Add compaction to 'stores'.";
    }
    if (memory.survival() != DEFAULT_SURVIVAL) {
      return "'survival' belongs to simulated compaction, and has no effect with a compactor."
          + " Remove one of them.";
    }
    return isSimulated(requireNonNullElse(compactor.judge(), model))
        ? "the simulated model cannot write this summary. Remove 'compactor', or give it a real"
            + " 'judge'."
        : null;
  }

  private @Nullable String verifier(Arm arm, Control.Verifier verifier, String model) {
    if (!EnvironmentProgram.of(spec).isEmpty()) {
      return "the verifier checks what the agent says, and a task with tools is graded on what it"
          + " does, which a retry cannot undo. Remove 'verifier'.";
    }
    if (arm.memory() == null && verifier.retryCap() != DEFAULT_RETRY_CAP) {
      return "'retry_cap' cuts a context from memory, and this arm is sent its whole history."
          + " Remove it.";
    }
    if (!verifier.reformulate()) {
      return null;
    }
    if (!arm.retrieves() || verifier.retries() == 0) {
      return "'reformulate' rewrites the query for a further search of memory. It needs an episodic"
          + " or semantic store, with retrieval and retries.";
    }
    if (isSimulated(model)) {
      return "the simulated model cannot rewrite a query. Remove 'reformulate', or use a real"
          + " model.";
    }
    return listsFacts && arm.embedder() == null
        ? "a rewritten query has no generated embedding to compare with those of the task's facts."
            + " Give the arm an 'embedder'."
        : null;
  }

  private static @Nullable String cosines(Arm arm, @Nullable MemorySettings memory) {
    if (arm.embedder() != null && !arm.retrieves() && arm.verifier() == null) {
      return "nothing in this arm compares embeddings. Add the episodic store or a verifier, or"
          + " remove 'embedder'.";
    }
    if (memory != null
        && memory.gap().isCalibrated()
        && !(arm.retrieves() && memory.retrieval() == MemorySettings.Retrieval.GAP_TRIGGERED)) {
      return "'gap' acts only with 'retrieval: gap_triggered' and a store to search. Add them, or"
          + " remove it.";
    }
    int cues = Calibrated.of(arm).size();
    return cues > 1
            || (cues == 1
                && Trigger.of(arm)
                    .filter(trigger -> trigger.isCued() && !trigger.isCalibrated())
                    .isPresent())
        ? "an arm can take only one number from earlier trajectories, since each would change what"
            + " the other was found on. Calibrate one threshold in a pilot, and write its value"
            + " here."
        : null;
  }

  private @Nullable String budget(Limits budget, String model) {
    if (budget.toolCalls() != null && EnvironmentProgram.of(spec).isEmpty()) {
      return "the budget limits 'tool_calls', and no task set has tools. Use the environment"
          + " family, or remove it.";
    }
    return budget.seconds() != null && (isSimulated(model) || Models.anyInBatches(spec))
        ? "the budget limits 'seconds', and a call that is simulated or sent in a batch has no"
            + " duration. Limit 'steps' or 'tokens'."
        : null;
  }

  private boolean isSimulated(String model) {
    return Models.provider(spec.callee(model)).simulated();
  }
}
