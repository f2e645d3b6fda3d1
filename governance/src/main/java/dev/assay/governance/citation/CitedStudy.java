package dev.assay.governance.citation;

import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.TermMean;
import dev.assay.study.Caveat;
import java.util.List;

/**
 * Holds the result rows and caveats of a study, against which its citations are checked.
 *
 * @param rows its hypotheses.csv; empty when it has no verdicts yet
 * @param means its means.csv, which a run of release 0.1.0 lacks
 */
public record CitedStudy(List<Line> rows, List<Caveat> caveats, List<TermMean> means) {}
