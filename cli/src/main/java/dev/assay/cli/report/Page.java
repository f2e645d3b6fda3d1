package dev.assay.cli.report;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.analysis.pricing.UtilityTables;
import dev.assay.analysis.row.Agreement;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.RankingLine;
import dev.assay.analysis.row.TermMean;
import dev.assay.analysis.sensitivity.LeftOut;
import dev.assay.analysis.stage.Incidence;
import dev.assay.analysis.stage.Profile;
import dev.assay.analysis.stage.TermCurve;
import dev.assay.governance.GovernanceReport;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Builds a run's {@code report.html}. The page holds no time or path, so that an audit can build it
 * again and compare the two.
 */
public final class Page {

  /** What {@code robust: no} means, in the report and in the terminal. */
  public static final String NOT_ROBUST =
      "An exact interval, which allows for extreme values too rare to have been seen, does not"
          + " decide this row.";

  private Page() {}

  private record Section(String title, Html body) {
    String id() {
      return title.toLowerCase(Locale.ROOT).replace(' ', '-');
    }
  }

  private static List<Section> sections(
      Run run, List<Line> lines, GovernanceReport governance, Layout layout) throws IOException {
    RunStore store = run.store();
    Function<Cell, String> names = Parts.names(layout);
    List<Incidence> incidence = Incidence.read(store);
    List<Profile> profiles = Profile.read(store);
    return Stream.of(
            new Section(
                "Verdicts",
                tag("div", MethodSections.stop(run), ForestPlot.of(lines, run.prereg()))),
            new Section("Means", MethodSections.means(TermMean.TABLE.read(store))),
            new Section("Ranking", RankingPlot.of(RankingLine.TABLE.read(store), run.prereg())),
            new Section("Judge", MethodSections.agreement(Agreement.TABLE.read(store))),
            new Section(
                "Trials",
                MethodSections.curves(
                    TermCurve.overTrials(run),
                    MethodSections.K,
                    "The chance of success within k trials (pass@k), or in all of them"
                        + " (pass^k), on the row's tasks.")),
            new Section(
                "Quantiles",
                MethodSections.curves(
                    TermCurve.quantiles(run),
                    MethodSections.SHARE,
                    "The value at or below which each share of the trajectories lies.")),
            new Section("Earlier verdicts", GovernanceSections.earlierVerdicts(run, lines)),
            new Section("Builds", Trend.of(run, lines)),
            new Section("Sensitivity", GovernanceSections.sensitivity(LeftOut.TABLE.read(store))),
            new Section("Arms", ArmTables.arms(run, layout, incidence)),
            new Section("Accuracy by turn", Curves.byTurn(profiles, names)),
            new Section("Sweeps", Curves.sweeps(incidence, names)),
            new Section("Signals", ArmTables.signals(run, profiles, names)),
            new Section("Utility", UtilityMap.of(UtilityTables.read(store))),
            new Section("Amendments", GovernanceSections.amendments(run.lock())),
            new Section("Governance", GovernanceSections.governance(run, governance)),
            new Section(
                "Transcripts", run.spec().isRecorded() ? Html.NONE : Transcripts.of(run, names)))
        .filter(section -> !section.body.isEmpty())
        .toList();
  }

  /** The page of a run that has its verdicts and its governance.json. */
  public static String of(Run run) throws IOException {
    List<Line> lines = HypothesesCsv.read(run.store(), RunFolder.HYPOTHESES);
    GovernanceReport governance = run.store().read(GovernanceReport.FILE, GovernanceReport.class);
    Layout layout = Layout.read(run.store());
    List<Section> sections = sections(run, lines, governance, layout);
    boolean simulated =
        layout.cells().stream().anyMatch(source -> source.evidence() == Layout.Evidence.SIMULATED);
    String study = run.spec().study() + (run.attempt().pilot() ? " (pilot)" : "");
    return Html.page(
        (simulated ? "SIMULATED · " : "") + study + " · Assay report",
        stylesheet(),
        tag(
            "main",
            tag(
                "header",
                tag(
                    "p.study",
                    "Assay report · ",
                    tag("b", study),
                    " · attempt "
                        + run.attempt().number()
                        + (run.prereg().analysis().looks().isEmpty()
                            ? ""
                            : ", look "
                                + run.attempt().look()
                                + " of "
                                + run.prereg().analysis().looks().size())),
                tag("h1", run.prereg().question().strip()),
                Banners.of(run, layout, lines, governance),
                tag(
                    "nav",
                    sections.stream()
                        .map(section -> tag("a", at("href", "#" + section.id()), section.title)))),
            sections.stream()
                .map(
                    section ->
                        tag(
                            "section",
                            at("id", section.id()),
                            tag(
                                "h2",
                                section.title,
                                simulated
                                    ? List.of(" ", tag("span.flag", "simulated"))
                                    : List.of()),
                            section.body))));
  }

  private static String stylesheet() throws IOException {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream("report.css"))) {
      // A browser digests the stylesheet after it has changed its line ends.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }
}
