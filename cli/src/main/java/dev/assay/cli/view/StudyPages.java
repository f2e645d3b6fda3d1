package dev.assay.cli.view;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;
import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.Line;
import dev.assay.cli.report.Html;
import dev.assay.cli.report.Parts;
import dev.assay.governance.LedgerResults;
import dev.assay.governance.LockBinding;
import dev.assay.governance.citation.CitedStudy;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.lock.LockFile;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.RunFolder;
import dev.assay.workspace.Study;
import dev.assay.workspace.StudyMutex;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the list of a workspace's studies, and the page of each. */
record StudyPages(Catalog catalog, Workspace workspace) {
  /** What is known of a study without opening its runs. */
  private record Summary(
      String name, String question, String state, Ledger ledger, Optional<Lock> lock) {}

  Response all() throws IOException {
    List<Summary> studies = summaries(name -> true);
    List<String> runs = catalog.runs();
    LedgerResults results = new LedgerResults(workspace);
    return Frame.page(
        "Studies",
        List.of(),
        tag("h1", "Studies"),
        studies.isEmpty()
            ? Parts.note("This workspace has no study yet. 'assay init' adds one.")
            : Frame.table(
                List.of("study", "state", "verdicts", "runs"),
                studies.stream()
                    .map(
                        study ->
                            List.of(
                                List.of(
                                    tag(
                                        "a",
                                        at("href", Url.of("studies", study.name), "data-list", ""),
                                        tag("b", study.name)),
                                    Parts.note(study.question)),
                                study.state,
                                study.lock.isEmpty()
                                    ? Html.NONE
                                    : Timeline.tally(
                                        results
                                            .study(study.name)
                                            .map(CitedStudy::rows)
                                            .orElse(List.of())),
                                links(study, runs)))));
  }

  Response one(String name) throws IOException {
    Summary study =
        summaries(name::equals).stream()
            .findFirst()
            .orElseThrow(() -> Response.notFound("study " + Problem.quote(name)));
    List<Line> lines =
        study
            .lock
            .flatMap(any -> new LedgerResults(workspace).study(name))
            .map(CitedStudy::rows)
            .orElse(List.of());
    List<String> runs = catalog.runs();
    return Frame.page(
        name,
        List.of(),
        tag("h1", study.question.isEmpty() ? name : study.question),
        tag("nav", tag("span", "State: ", tag("b", study.state)), links(study, runs)),
        tag("h2", "Verdicts"),
        lines.isEmpty()
            ? Parts.note("There are none yet under the present plan.")
            : RunPage.verdicts(
                lines,
                study.lock.orElseThrow().judged(),
                Optional.of(name)
                    .filter(run -> runs.contains(run) && study.state.equals("finished"))
                    .map(run -> Url.of("runs", run))),
        tag("h2", "History"),
        Timeline.of(study.ledger, study.lock));
  }

  private static Html links(Summary study, List<String> runs) {
    Set<String> own =
        study.ledger.entries().stream()
            .flatMap(entry -> Stream.ofNullable(entry.attempt()))
            .map(
                attempt ->
                    attempt.pilot()
                        ? study.name + ".pilot"
                        : RunFolder.name(study.name, attempt.build()))
            .collect(Collectors.toSet());
    return tag(
        "span.tallies",
        runs.stream()
            .filter(own::contains)
            .map(run -> Frame.link(Url.of("runs", run), "runs/" + run)));
  }

  private List<Summary> summaries(Predicate<String> wanted) throws IOException {
    SortedMap<String, Optional<Study>> studies = new TreeMap<>();
    workspace.studiesWithLedgers().forEach(name -> studies.put(name, Optional.empty()));
    for (Path spec : workspace.specs()) {
      try {
        if (Catalog.isOwn(spec, workspace)) {
          Study study = Study.load(spec);
          studies.put(study.name(), Optional.of(study));
        }
      } catch (Refusal refusal) {
        studies.putIfAbsent(
            spec.getFileName().toString().replaceFirst("\\.ya?ml$", ""), Optional.empty());
      }
    }
    return studies.keySet().stream()
        .filter(wanted)
        .map(name -> summary(name, requireNonNull(studies.get(name))))
        .toList();
  }

  /** A problem's own words are not shown, since they may quote any file that a spec names. */
  private Summary summary(String name, Optional<Study> study) {
    String question = study.map(valid -> valid.prereg().question()).orElse("");
    try {
      Ledger ledger = Ledger.read(workspace.ledger(name));
      Optional<Lock> lock =
          study.isPresent()
              ? LockBinding.lock(study.get(), ledger)
              : LockFile.read(workspace.lock(name));
      return new Summary(
          name,
          question,
          study.map(valid -> state(valid, ledger, lock)).orElse("no valid spec: run 'assay check'"),
          ledger,
          lock);
    } catch (Refusal refusal) {
      return new Summary(
          name, question, "has problems: run 'assay check'", Ledger.EMPTY, Optional.empty());
    }
  }

  private String state(Study study, Ledger ledger, Optional<Lock> lock) {
    if (StudyMutex.isHeld(workspace, study.name())) {
      return "running";
    }
    if (lock.isEmpty()) {
      return "draft";
    }
    if (!LockBinding.changes(study, lock.get(), ledger, Lock.of(study)).isEmpty()) {
      return "changed since the freeze";
    }
    return ledger
        .last(entry -> entry.isRun(false) && entry.lockSha256().equals(lock.get().sha256()))
        .map(entry -> entry.result() == null ? "stopped" : "finished")
        .orElse("frozen");
  }
}
