package dev.assay.analysis.stage;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.analysis.row.Rows;
import dev.assay.analysis.verdict.Case;
import dev.assay.analysis.verdict.StoppingRule;
import dev.assay.outcome.TaskIndex;
import dev.assay.outcome.Window;
import dev.assay.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Judges a run that may stop early on the tasks that it has run so far. It writes nothing. */
public final class InterimLooks {
  private final Run run;
  private final List<PlannedRow> rows;
  private final Map<String, Integer> places;
  private final Tallies tallies;

  /** Starts before any task has been run. */
  public InterimLooks(Run run) throws IOException {
    TaskIndex index = TaskIndex.read(run.store());
    this.run = run;
    this.rows =
        Rows.of(run.spec(), run.prereg(), index).stream()
            .filter(row -> !row.isConjunction())
            .toList();
    this.places = Window.places(run, index);
    this.tallies = new Tallies(run, index.layout());
  }

  /** The number of tasks, or clusters, that the run would take if it did not stop. */
  public int planned() {
    return places.size();
  }

  /** Takes in the outcomes that were last stored for some batches. */
  public void add(List<Integer> batches) throws IOException {
    for (int batch : batches) {
      run.store().forEach(Scores.outcomes(batch), Outcome.class, tallies::add);
    }
  }

  /**
   * Whether every prediction is settled by the first so many units.
   *
   * @param faults for the position of each row that has an estimate, what governance found, or null
   */
  public boolean settled(int units, IntFunction<@Nullable String> faults) {
    List<Case> cases = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).hypothesis().predict() != null) {
        PlannedRow row = rows.get(i).upTo(units, places);
        cases.add(
            row.toCase(
                tallies.sample(row, null).whole(row.hypothesis().parsed()), faults.apply(i)));
      }
    }
    return StoppingRule.isMet(run.prereg(), cases, run.spec().seed());
  }
}
