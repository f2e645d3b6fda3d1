package dev.assay.cli.report;

import static dev.assay.cli.report.Html.tag;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.stage.CallCounts;
import dev.assay.analysis.standing.Standing;
import dev.assay.governance.GovernanceReport;
import dev.assay.governance.ServedModelCheck;
import dev.assay.io.json.Json;
import dev.assay.outcome.Layout;
import dev.assay.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the warnings at the top of the report: governance findings, a simulated model, another
 * model than the frozen one, a pilot, and rows that are not confirmatory. They count every row,
 * even those that the page omits.
 */
public final class Banners {
  private Banners() {}

  public static List<Html> of(Run run, Layout layout, List<Line> lines, GovernanceReport governance)
      throws IOException {
    List<Html> banners = new ArrayList<>();
    long findings = governance.checks().stream().mapToLong(check -> check.findings().size()).sum();
    if (findings > 0) {
      banners.add(
          tag(
              "p.banner.fault",
              tag("b", "GOVERNANCE FOUND FAULT."),
              " Read the "
                  + (findings == 1 ? "finding" : findings + " findings")
                  + " under Governance before you rely on this run."));
    }
    long simulated =
        layout.cells().stream()
            .filter(source -> source.evidence() == Layout.Evidence.SIMULATED)
            .count();
    if (simulated > 0) {
      banners.add(
          banner(
              "SIMULATED.",
              (simulated == layout.cells().size() ? "These figures" : "Some of these figures")
                  + " come from a simulated model, and say nothing about a real one."));
    }
    if (run.attempt().isStrict()) {
      new ServedModelCheck(run.spec(), CallCounts.read(run.store()))
          .others()
          .forEach(other -> banners.add(banner("ANOTHER MODEL.", other)));
    }
    if (run.attempt().pilot()) {
      banners.add(
          banner("PILOT.", "Nothing was registered before this run. It tests no prediction."));
    }
    for (Standing standing : Standing.values()) {
      String word = Json.tree(standing).asText();
      long rows = lines.stream().filter(line -> line.get(Field.STANDING).equals(word)).count();
      if (rows > 0 && standing != Standing.CONFIRMATORY) {
        banners.add(
            banner(
                "NOT CONFIRMATORY: " + word + ".",
                (rows == lines.size() ? "Every row" : rows + " of " + lines.size() + " rows")
                    + ": "
                    + meaning(standing)));
      }
    }
    return banners;
  }

  private static Html banner(String head, String text) {
    return tag("p.banner", tag("b", head), " " + text);
  }

  /** What a standing says of a row, as the end of a sentence. */
  public static String meaning(Standing standing) {
    return switch (standing) {
      case CONFIRMATORY -> "frozen first, then run by Assay, at the first attempt.";
      case ATTESTED -> "that the recorded files were made after the freeze is the author's word.";
      case REPEATED -> "a ledger shows an earlier attempt at the same comparison.";
      case AMENDED ->
          "the hypothesis, or something that it uses, was changed after outcomes existed.";
      case RETROSPECTIVE -> "the recorded files already existed when the plan was frozen.";
      case EXPLORATORY -> "declared exploratory, or from a pilot.";
    };
  }
}
