package dev.assay.cli.view;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.cli.report.ForestPlot;
import dev.assay.cli.report.Html;
import dev.assay.cli.report.Parts;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Shows a study's ledger as the list of what happened to it. */
final class Timeline {
  private Timeline() {}

  static Html of(Ledger ledger, Optional<Lock> lock) {
    return ledger.entries().isEmpty()
        ? Parts.note("Nothing has happened yet. Start with 'assay run --pilot'.")
        : tag(
            "ol.timeline",
            ledger.entries().stream()
                .map(
                    entry ->
                        tag(
                            "li",
                            tag(
                                "time.note",
                                at("datetime", entry.time()),
                                entry.time().replace('T', ' ').replaceFirst("(\\.\\d+)?Z", " UTC")),
                            " ",
                            event(entry, lock))));
  }

  private static List<Object> event(Entry entry, Optional<Lock> lock) {
    Attempt attempt = entry.attempt();
    if (attempt == null) {
      Optional<Lock.Amendment> amendment =
          lock.stream()
              .flatMap(all -> all.versions().stream())
              .filter(version -> version.sha256().equals(entry.lockSha256()))
              .findFirst()
              .map(Lock::amendment);
      return List.of(
          tag("b", entry.event() == Entry.Event.FREEZE ? "Frozen" : "Amended"),
          " as ",
          tag("code", entry.lockSha256().substring(0, 12)),
          amendment.stream()
              .map(
                  made ->
                      List.of(
                          " ",
                          made.outcomesExisted()
                              ? tag("span.flag", "after outcomes existed")
                              : Html.NONE,
                          tag("p", made.reason()),
                          made.changes().stream().map(change -> Parts.note(change.words())))));
    }
    String what =
        switch (entry.event()) {
          case FINISH -> " finished ";
          case STOP -> " stopped";
          case VOID -> " stopped before any reply";
          default -> " started";
        };
    return List.of(
        tag("b", (attempt.pilot() ? "Pilot " : "Attempt ") + attempt.number()),
        (attempt.look() > 1 ? ", look " + attempt.look() : "")
            + (attempt.build() == null ? "" : ", on build " + attempt.build().id())
            + what,
        entry.result() == null
            ? Html.NONE
            : tally(HypothesesCsv.parse(entry.result().hypotheses())));
  }

  /** How many rows have each verdict and standing. */
  static Html tally(List<Line> lines) {
    return tag(
        "span.tallies",
        lines.stream()
            .collect(
                Collectors.groupingBy(
                    line ->
                        List.of(
                            line.get(Field.VERDICT),
                            line.get(Field.STANDING),
                            line.get(Field.EVIDENCE)),
                    LinkedHashMap::new,
                    Collectors.counting()))
            .entrySet()
            .stream()
            .map(
                rows ->
                    tag(
                        "span",
                        rows.getValue() + " ",
                        ForestPlot.verdict(rows.getKey().get(0)),
                        " ",
                        tag(
                            rows.getKey().get(1).equals("confirmatory") ? "span.note" : "span.flag",
                            rows.getKey().get(1)),
                        rows.getKey().get(2).equals("simulated")
                            ? List.of(" ", tag("span.flag", "simulated"))
                            : Html.NONE)));
  }
}
