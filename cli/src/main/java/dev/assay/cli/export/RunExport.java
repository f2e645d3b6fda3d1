package dev.assay.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.standing.Standing;
import dev.assay.analysis.verdict.Verdict;
import dev.assay.cli.report.Banners;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Page;
import dev.assay.governance.Check;
import dev.assay.governance.GovernanceReport;
import dev.assay.governance.citation.CitedStudy;
import dev.assay.governance.citation.Variable;
import dev.assay.io.json.Json;
import dev.assay.outcome.Layout;
import dev.assay.outcome.Window;
import dev.assay.run.Checksums;
import dev.assay.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the files that {@code assay export RUN} writes. */
public final class RunExport {
  private RunExport() {}

  /** The files by name, for a finished run that has been checked against its digests. */
  public static SortedMap<String, byte[]> files(Run run, CitedStudy results) throws IOException {
    List<Variable> variables = Variable.of(CitedStudy.nameOf(run), results);
    List<Variable> rows =
        variables.stream().filter(variable -> results.rows().contains(variable.row())).toList();
    boolean simulated =
        Layout.read(run.store()).cells().stream()
            .anyMatch(cell -> cell.evidence() == Layout.Evidence.SIMULATED);
    String note =
        ((simulated ? "From a simulated model." : "")
                + (run.attempt().pilot() ? " From a pilot." : ""))
            .strip();
    List<String> methods = methods(run, results.rows(), simulated);
    Map<String, String> texts = new TreeMap<>();
    for (Markup markup : Markup.values()) {
      texts.put(
          "verdicts." + markup.extension, markup.table(Tables.verdicts(rows, run.prereg()), note));
      if (!results.means().isEmpty()) {
        texts.put("means." + markup.extension, markup.table(Tables.means(results.means()), note));
      }
      texts.put(
          "methods." + markup.extension,
          methods.stream().map(markup::text).collect(Collectors.joining("\n", "", "\n")));
    }
    texts.put(
        "assay.sty", Tables.latexPackage(variables, run.prereg(), String.join("", texts.values())));
    texts.put("_variables.yml", Tables.quartoVariables(variables, run.prereg()));
    SortedMap<String, byte[]> files = new TreeMap<>(Figures.of(run, rows, note));
    texts.forEach((name, text) -> files.put(name, text.getBytes(UTF_8)));
    return files;
  }

  /** The sentences of the methods paragraph. */
  private static List<String> methods(Run run, List<Line> rows, boolean simulated)
      throws IOException {
    Wording plan = new Wording(run.lock(), run.spec(), run.prereg());
    List<String> text = new ArrayList<>();
    text.add(
        run.attempt().pilot()
            ? "This is a pilot of the study "
                + run.lock().study()
                + ", so it tests no registered prediction."
            : "The plan of the study %s was frozen with Assay, and these results are from attempt %d."
                .formatted(run.lock().study(), run.attempt().number()));
    text.add(plan.design());
    if (simulated) {
      text.add(
          "The figures come wholly or partly from a simulated model, and say nothing about a real"
              + " one.");
    }
    text.addAll(List.of(plan.analysis(), plan.criteria(), plan.missing()));
    Window.read(run)
        .filter(Window::endsEarly)
        .ifPresent(
            window ->
                text.add(
                    "The run stopped after %d of %d tasks or clusters."
                        .formatted(window.to(), window.planned())));
    about(rows, row -> row.get(Field.METHOD), "The interval method of %s is %s", text);
    about(
        rows,
        row ->
            Stream.of(Standing.values())
                .filter(standing -> Json.tree(standing).asText().equals(row.get(Field.STANDING)))
                .map(standing -> row.get(Field.STANDING) + ": " + Banners.meaning(standing))
                .findFirst()
                .orElse(""),
        "The standing of %s is %s",
        text);
    about(
        rows,
        row ->
            row.get(Field.VERDICT).equals(Verdict.UNADJUDICATED.name())
                ? row.get(Field.REASON)
                : "",
        "No verdict was given for %s. %s",
        text);
    text.addAll(
        run.lock().version() == 1 && !run.attempt().pilot()
            ? List.of("The plan was not amended.")
            : plan.amendments());
    text.addAll(plan.caveats());
    text.addAll(caveats(run, rows));
    text.add(
        "The SHA-256 digest of the plan's lock is %s, and that of the run is %s."
            .formatted(run.lock().sha256(), Checksums.ofRun(run.store())));
    return text;
  }

  /** The caveats that Assay itself found, beside the registered ones. */
  private static List<String> caveats(Run run, List<Line> rows) throws IOException {
    List<String> text = new ArrayList<>();
    about(
        rows,
        row ->
            run.prereg().caveats().stream()
                .map(caveat -> caveat.text().strip())
                .reduce(row.get(Field.CAVEATS), (all, registered) -> all.replace(registered, "")),
        "Caveat for %s: %s",
        text);
    about(
        rows,
        row -> row.get(Field.ROBUST).equals("no") ? Page.NOT_ROBUST : "",
        "Caveat for %s: %s",
        text);
    long findings =
        run.store().read(GovernanceReport.FILE, GovernanceReport.class).checks().stream()
            .filter(check -> check.phase() != Check.Phase.AFTER)
            .mapToLong(check -> check.findings().size())
            .sum();
    if (findings > 0) {
      text.add(
          "Assay's checks on the run made "
              + Numerals.counted(findings, "finding")
              + ", which its report lists.");
    }
    return text;
  }

  /** Adds a sentence for each distinct thing that is said of some rows, naming those rows. */
  private static void about(
      List<Line> rows, Function<Line, String> said, String form, List<String> text) {
    rows.stream()
        .collect(
            Collectors.groupingBy(
                said.andThen(String::strip),
                LinkedHashMap::new,
                Collectors.mapping(Line::shown, Collectors.toList())))
        .forEach(
            (words, names) -> {
              if (!words.isEmpty()) {
                text.add(
                    Wording.sentence(
                        form.formatted(
                            names.size() == rows.size() && rows.size() > 1
                                ? "every row"
                                : Wording.list(names),
                            words)));
              }
            });
  }
}
