package dev.assay.cli.view;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;

import dev.assay.analysis.row.Agreement;
import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.TermMean;
import dev.assay.call.SpendLimiter;
import dev.assay.cli.report.Banners;
import dev.assay.cli.report.ForestPlot;
import dev.assay.cli.report.Html;
import dev.assay.cli.report.MethodSections;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Parts;
import dev.assay.cli.report.Scale;
import dev.assay.cli.workflow.RunProgress;
import dev.assay.execution.arms.Arms;
import dev.assay.execution.arms.Progress;
import dev.assay.governance.GovernanceReport;
import dev.assay.outcome.Layout;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.Stage;
import dev.assay.run.Stop;
import dev.assay.study.Hypothesis;
import dev.assay.study.Prediction;
import dev.assay.study.Prereg;
import dev.assay.workspace.StudyMutex;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the page of a run: its verdicts once it has finished, and until then its progress. */
final class RunPage {
  private static final int MOST_NEW_FILES = 500;
  private static final int MOST_ERRORS = 10;

  private RunPage() {}

  static Response of(OpenRun open, Url url, boolean inWorkspace, Clock clock) throws IOException {
    Run run = open.run;
    String study = run.lock().study();
    boolean rows =
        open.isFinished() || (run.attempt().pilot() && open.store.exists(Stage.TASKS.hypotheses()));
    List<Line> lines = rows ? open.lines() : List.of();
    return Frame.page(
        open.name,
        inWorkspace ? List.of(Frame.link(Url.of("studies", study), "study")) : List.of(),
        tag("h1", run.prereg().question()),
        open.isFinished() ? finished(open, url, lines) : progress(open, clock),
        rows
            ? List.of(tag("h2", "Verdicts"), verdicts(lines, run.prereg(), Optional.of(open.url())))
            : Html.NONE,
        open.isFinished() && !TermMean.TABLE.read(open.store).isEmpty()
            ? List.of(tag("h2", "Means"), MethodSections.means(TermMean.TABLE.read(open.store)))
            : Html.NONE,
        tag("h2", "History"),
        Timeline.of(
            RunFolder.ledger(open.store),
            Optional.of(run.lock()).filter(any -> !run.attempt().pilot())));
  }

  private static List<Object> finished(OpenRun open, Url url, List<Line> lines) throws IOException {
    return List.of(
        // The page of an unfinished run asks for this element, and reloads when it has no progress.
        tag("div", at("id", "progress", "data-finished", "")),
        Banners.of(
            open.run,
            Layout.read(open.store),
            lines,
            open.store.read(GovernanceReport.FILE, GovernanceReport.class)),
        tag(
            "div",
            at("id", "digests"),
            url.get("digests").isEmpty()
                ? List.of(
                    Frame.reloading("digests", url.with("digests", 1), "load"),
                    Frame.busy("Comparing the files with their digests."))
                : open.tampering().isEmpty()
                    ? Parts.note(
                        "Every file matches its digest. 'assay audit' also derives the verdicts"
                            + " again.")
                    : tag(
                        "p.banner.fault",
                        tag("b", "DO NOT RELY ON THIS RUN. "),
                        open.tampering().get(0).toString())),
        tag(
            "nav",
            Frame.link(open.url().page("report.html"), "The report, with its plots"),
            Agreement.TABLE.read(open.store).isEmpty()
                ? Html.NONE
                : Frame.link(
                    open.url().page("labels"), "Where the judge and the labels disagree")));
  }

  static Html estimate(Line row) {
    return tag(
        "p.note",
        tag("code", row.get(Field.ESTIMATE)),
        row.get(Field.PREDICT).isEmpty()
            ? ""
            : List.of(" predicted ", tag("b", row.get(Field.PREDICT))));
  }

  /** Each row, with a link to its tasks if there is a run that holds them. */
  static Stream<Html> verdicts(List<Line> lines, Prereg prereg, Optional<Url> run) {
    return lines.stream()
        .collect(
            Collectors.groupingBy(
                line -> line.get(Field.HYPOTHESIS), LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            rows -> {
              Optional<Hypothesis> hypothesis = prereg.hypothesis(rows.getKey());
              Prediction predict = hypothesis.map(Hypothesis::predict).orElse(null);
              Scale scale = ForestPlot.scale(rows.getValue(), predict);
              Line first = rows.getValue().get(0);
              return tag(
                  "section.hypothesis",
                  tag("h3", tag("span.id", rows.getKey()), first.get(Field.STATEMENT)),
                  estimate(first),
                  rows.getValue().stream()
                      .map(
                          row ->
                              tag(
                                  "div.linked",
                                  ForestPlot.row(row, predict, scale),
                                  run.filter(
                                          any -> hypothesis.map(Hypothesis::estimate).isPresent())
                                      .map(
                                          url ->
                                              tag(
                                                  "a",
                                                  at(
                                                      "href",
                                                      url.page("tasks")
                                                          .with("row", rows.getKey())
                                                          .with("stratum", row.get(Field.STRATUM)),
                                                      "aria-label",
                                                      "Tasks of " + row.shown(),
                                                      "data-list",
                                                      ""),
                                                  "Tasks →"))
                                      .orElse(Html.NONE),
                                  row.get(Field.CAVEATS).isEmpty()
                                      ? Html.NONE
                                      : tag("p.caveat", row.get(Field.CAVEATS)))));
            });
  }

  private static Html progress(OpenRun open, Clock clock) throws IOException {
    RunProgress run = new RunProgress(open.run, clock, Instant.parse(open.manifest.started()));
    Progress arms = Progress.read(open.store, Arms.WAVE);
    long done = arms.played() + arms.found();
    Optional<Stop> stop = Stop.read(open.store);
    boolean running = StudyMutex.isHeld(Workspace.ofSpec(open.folder), open.run.lock().study());
    boolean awaitsLabels = stop.filter(why -> why.pointer().equals("/prereg/labels")).isPresent();
    return tag(
        "div",
        at("id", "progress"),
        Frame.reloading("progress", open.url(), "every 2s"),
        tag("h2", awaitsLabels ? "Waiting for labels" : running ? "Running" : "Not running"),
        running
            ? Frame.busy(run.text())
            : tag(
                "p",
                stop.map(why -> "It stopped: " + why.reason())
                    .orElse("No command in this workspace is running it. 'assay run' resumes it.")),
        awaitsLabels && !open.run.spec().isRecorded()
            ? tag(
                "p",
                tag(
                    "a",
                    at("href", open.url().page("labels"), "role", "button", "id", "label"),
                    "Label them here"))
            : Html.NONE,
        tag(
            "progress",
            at(
                "value",
                done,
                "max",
                Math.max(1, run.planned()),
                "aria-label",
                "Finished trajectories")),
        Frame.table(
            List.of("#finished", "#planned", "#failed", "spent"),
            Stream.of(
                List.of(
                    Numerals.count(done),
                    Numerals.count(run.planned()),
                    Numerals.count(arms.failed()),
                    SpendLimiter.total(open.store).spent().words()))),
        arms.failed() == 0
            ? Html.NONE
            : Frame.table(
                List.of("#times", "error"),
                open.errors(MOST_NEW_FILES).entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .limit(MOST_ERRORS)
                    .map(error -> List.of(error.getValue(), error.getKey()))),
        Parts.note(
            open.run.attempt().pilot()
                ? "This is a pilot, so you can read its finished conversations already."
                : "The outcomes stay hidden until the run has finished, since seeing them early"
                    + " would be peeking."));
  }
}
