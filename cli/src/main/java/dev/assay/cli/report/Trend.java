package dev.assay.cli.report;

import dev.assay.analysis.row.Line;
import dev.assay.analysis.standing.BuildVerdict;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import java.io.IOException;
import java.util.List;

/** Builds the report's section on a recurring study's builds, with the latest first. */
final class Trend {
  private Trend() {}

  static Html of(Run run, List<Line> lines) throws IOException {
    return Parts.table(
        BuildVerdict.HEADINGS,
        BuildVerdict.of(run, lines).stream().map(BuildVerdict::cells).toList(),
        RunFolder.LEDGER);
  }
}
