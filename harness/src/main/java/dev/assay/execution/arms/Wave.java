package dev.assay.execution.arms;

import dev.assay.agent.Trigger;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.run.Run;
import dev.assay.study.Arm;
import dev.assay.study.Spec;
import java.io.IOException;
import java.util.List;

/**
 * Selects a run's cells by when they run. A cell whose monitor needs a cue (see {@link Cues}) runs
 * in the second wave, and every other cell runs in the first.
 */
public enum Wave {
  FIRST,
  SECOND,
  BOTH;

  public static boolean hasSecond(Spec spec) {
    return spec.allSettings().anyMatch(Wave::isCued);
  }

  public List<Cell> cells(Run run) throws IOException {
    return Layout.read(run.store()).cells().stream()
        .map(Layout.Source::cell)
        .filter(cell -> this == BOTH || isCued(cell.settings(run.spec())) == (this == SECOND))
        .toList();
  }

  private static boolean isCued(Arm arm) {
    return Trigger.isCalibrated(arm) || Trigger.of(arm).filter(Trigger::isCued).isPresent();
  }
}
