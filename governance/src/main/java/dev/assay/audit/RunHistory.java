package dev.assay.audit;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.Rows;
import dev.assay.analysis.standing.FreedAlpha;
import dev.assay.analysis.standing.Standings;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.outcome.TaskIndex;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells an auditor what happened on the way to a run's verdicts that the rows do not show. */
final class RunHistory {
  private static final int MOST_ROWS = 20;

  private RunHistory() {}

  /** How often a live run stopped, and how well each stop is accounted for. */
  static List<String> notes(Run run, Ledger ledger) {
    List<Entry> own =
        ledger.withOutcomes(false).stream()
            .filter(entry -> run.attempt().sharesOutcomes(requireNonNull(entry.attempt())))
            .toList();
    long starts = own.stream().filter(entry -> entry.event() == Entry.Event.ATTEMPT).count();
    long stops = own.stream().filter(entry -> entry.event() == Entry.Event.STOP).count();
    long unrecorded =
        starts - own.stream().filter(entry -> entry.event() != Entry.Event.ATTEMPT).count();
    List<String> notes = new ArrayList<>();
    if (run.attempt().deterministic() || run.attempt().pilot()) {
      return notes;
    }
    if (stops > 0) {
      notes.add(
          "Stops that were resumed, at each of which the ledger committed to the outcomes so far: "
              + stops
              + ".");
    }
    if (unrecorded > 0) {
      notes.add(
          "Starts that ended with no entry in the ledger, as after a kill or under release 0.1.0: "
              + unrecorded
              + ". The ledger cannot show that their outcomes were kept until the next start.");
    }
    return notes;
  }

  /** The verdicts of the attempts that the workspace knows of and the run folder does not. */
  static List<String> otherAttempts(Run run, List<Entry> unknown, Ledger copy) {
    Instant began =
        copy.last(entry -> entry.event() == Entry.Event.ATTEMPT)
            .map(Entry::instant)
            .orElse(Instant.MIN);
    List<String> notes = new ArrayList<>();
    for (Entry entry : unknown) {
      Entry.Result result = entry.result();
      if (result != null
          && entry.isRun(false)
          && !run.attempt().pilot()
          && entry.isOf(run.attempt().build())) {
        Attempt other = requireNonNull(entry.attempt());
        boolean before =
            !other.sharesOutcomes(run.attempt())
                && unknown.stream()
                    .anyMatch(
                        start -> other.equals(start.attempt()) && start.instant().isBefore(began));
        notes.add(
            "The workspace's ledger also has attempt "
                + other.number()
                + ", which finished at "
                + entry.time()
                + " with "
                + HypothesesCsv.parse(result.hypotheses()).stream()
                    .limit(MOST_ROWS)
                    .map(line -> line.shown() + " " + line.get(Field.VERDICT))
                    .collect(Collectors.joining(", "))
                + "."
                + (before
                    ? " It began before this run, on another branch, so read this run's rows as"
                        + " 'repeated'."
                    : ""));
      }
    }
    return notes;
  }

  /** For a run of release 0.1.0, where the rules that came after it would be stricter. */
  static List<String> underTodaysRules(Run run) throws IOException {
    TaskIndex index = TaskIndex.read(run.store());
    List<Line> lines = HypothesesCsv.read(run.store(), RunFolder.HYPOTHESES);
    Set<Integer> helped =
        FreedAlpha.helped(run, index, Rows.of(run.spec(), run.prereg(), index), lines);
    Standings standings = new Standings(run);
    return IntStream.range(0, lines.size())
        .filter(
            row ->
                helped.contains(row)
                    || !standings.lostCaveats(lines.get(row).get(Field.HYPOTHESIS)).isEmpty())
        .limit(MOST_ROWS)
        .mapToObj(
            row ->
                "Under today's rules, "
                    + lines.get(row).shown()
                    + " would say 'amended': an amendment after outcomes existed "
                    + (helped.contains(row) ? "left it more of alpha." : "removed its caveat."))
        .toList();
  }
}
