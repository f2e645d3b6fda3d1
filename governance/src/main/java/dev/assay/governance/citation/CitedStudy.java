package dev.assay.governance.citation;

import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.TermMean;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.study.Caveat;
import java.io.IOException;
import java.util.List;

/**
 * Holds the result rows and caveats of a study, against which its citations are checked.
 *
 * @param rows its hypotheses.csv; empty when it has no verdicts yet
 * @param means its means.csv, which a run of release 0.1.0 lacks
 */
public record CitedStudy(List<Line> rows, List<Caveat> caveats, List<TermMean> means) {
  /** The results in a finished run's folder. */
  public static CitedStudy of(Run run) throws IOException {
    return new CitedStudy(
        HypothesesCsv.read(run.store(), RunFolder.HYPOTHESES),
        run.prereg().caveats(),
        TermMean.TABLE.read(run.store()));
  }

  /** The name by which a write-up cites a run. */
  public static String nameOf(Run run) {
    return run.lock().study() + (run.attempt().pilot() ? ".pilot" : "");
  }
}
