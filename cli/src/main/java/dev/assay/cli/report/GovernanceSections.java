package dev.assay.cli.report;

import static dev.assay.cli.report.Html.tag;

import dev.assay.analysis.row.EarlierVerdict;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.sensitivity.LeftOut;
import dev.assay.governance.GovernanceReport;
import dev.assay.lock.Lock;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the report's Sensitivity, Amendments and Governance sections, which show how far the
 * verdicts can be trusted.
 */
final class GovernanceSections {
  private static final int MOST_ITEMS = 50;

  private GovernanceSections() {}

  static Html sensitivity(List<LeftOut> table) {
    if (table.isEmpty()) {
      return Html.NONE;
    }
    List<List<String>> changed =
        table.stream()
            .filter(LeftOut::matters)
            .map(
                line ->
                    List.of(
                        (line.hypothesis() + " " + line.stratum()).strip(),
                        line.scenario() == LeftOut.Scenario.NAMED
                            ? "the named tasks"
                            : line.leftOut(),
                        line.before(),
                        line.after()))
            .toList();
    return tag(
        "div",
        tag(
            "p",
            (changed.isEmpty()
                    ? "No verdict changes"
                    : table.stream().allMatch(line -> line.changed() == line.matters())
                        ? "These verdicts change"
                        : "These verdicts or signs change")
                + " when tasks are left out as registered."
                + (table.get(0).amended()
                    ? " This check was added or changed after outcomes existed."
                    : "")),
        Parts.table(
            List.of("Row", "Without", "Verdict", "Becomes"), changed, LeftOut.TABLE.path()));
  }

  /** The reports of release 0.1.0 have no such section, and audits write those again. */
  static Html earlierVerdicts(Run run, List<Line> lines) throws IOException {
    return run.attempt().isStrict()
        ? Parts.table(
            EarlierVerdict.HEADINGS,
            EarlierVerdict.of(run, lines).stream().map(EarlierVerdict::cells).toList(),
            "history/")
        : Html.NONE;
  }

  static Html amendments(Lock lock) {
    List<Html> versions = new ArrayList<>();
    for (Lock version : lock.versions()) {
      Lock.Amendment amendment = version.amendment();
      if (amendment != null) {
        versions.add(
            tag(
                "div",
                tag(
                    "h3",
                    "Version " + version.version() + " ",
                    amendment.outcomesExisted()
                        ? tag("span.flag", "after outcomes existed")
                        : tag("span.note", "before outcomes existed")),
                tag("p", amendment.reason()),
                tag(
                    "ul",
                    amendment.changes().stream()
                        .limit(MOST_ITEMS)
                        .map(change -> tag("li", change.words()))),
                Parts.leftOut(amendment.changes().size(), MOST_ITEMS, "changes", RunFolder.LOCK)));
      }
    }
    return versions.isEmpty()
        ? Html.NONE
        : tag(
            "div",
            versions.stream().limit(MOST_ITEMS),
            Parts.leftOut(versions.size(), MOST_ITEMS, "amendments", RunFolder.LOCK));
  }

  static Html governance(Run run, GovernanceReport report) {
    List<GovernanceReport.Item> findings =
        report.checks().stream().flatMap(check -> check.findings().stream()).toList();
    return tag(
        "div",
        findings.stream()
            .limit(MOST_ITEMS)
            .map(
                item ->
                    tag(
                        "p.banner.fault",
                        tag("b", item.code().word()),
                        " at ",
                        tag("code", item.at()),
                        ": ",
                        item.message())),
        Parts.leftOut(findings.size(), MOST_ITEMS, "findings", GovernanceReport.FILE),
        Parts.table(
            List.of("Check", "Result", "On"),
            report.checks().stream()
                .map(
                    check ->
                        List.of(
                            check.check(),
                            check.findings().isEmpty()
                                ? "✓ passed"
                                : "✕ " + check.findings().size() + " found",
                            check.subject()))
                .toList(),
            GovernanceReport.FILE),
        tag(
            "p.note",
            "Seed "
                + run.spec().seed()
                + "; lock version "
                + run.lock().version()
                + ", with the digest ",
            tag("code", run.lock().sha256()),
            "."),
        tag(
            "p.note",
            "Anyone can edit a page. ",
            tag("code", "assay audit"),
            " on the run's folder derives the verdicts and this page again. A digest proves"
                + " content, not time, and no ledger sees attempts made outside it."));
  }
}
