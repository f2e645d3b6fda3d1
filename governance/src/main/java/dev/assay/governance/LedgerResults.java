package dev.assay.governance;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.TermMean;
import dev.assay.analysis.standing.Standing;
import dev.assay.governance.citation.CitedStudy;
import dev.assay.governance.citation.Results;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.lock.LockFile;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads the verdicts of a workspace's studies from its ledgers, so that citations can be checked
 * without a run folder.
 */
public final class LedgerResults implements Results {
  private static final String PILOT = ".pilot";

  private final Workspace workspace;
  private final Map<String, Optional<CitedStudy>> known = new HashMap<>();

  public LedgerResults(Workspace workspace) {
    this.workspace = workspace;
  }

  @Override
  public Optional<CitedStudy> study(String name) {
    return known.computeIfAbsent(name, this::read);
  }

  private Optional<CitedStudy> read(String cited) {
    boolean pilot = cited.endsWith(PILOT);
    String name = pilot ? cited.substring(0, cited.length() - PILOT.length()) : cited;
    if (!workspace.studiesWithLedgers().contains(name)) {
      return Optional.empty();
    }
    Optional<Lock> lock = LockFile.read(workspace.lock(name));
    // Verdicts under an earlier version are history, and may not be cited as the study's.
    List<Entry> runs =
        Ledger.read(workspace.ledger(name)).withOutcomes(pilot).stream()
            .filter(
                entry ->
                    pilot
                        || lock.filter(now -> now.sha256().equals(entry.lockSha256())).isPresent())
            .toList();
    Optional<Entry> latest =
        runs.stream()
            .filter(entry -> entry.event() == Entry.Event.FINISH)
            .reduce(
                (earlier, later) -> earlier.instant().isAfter(later.instant()) ? earlier : later);
    try {
      return Optional.of(
          new CitedStudy(
              latest.map(finish -> rows(finish, runs)).orElse(List.of()),
              lock.map(frozen -> frozen.judged().caveats()).orElse(List.of()),
              TermMean.TABLE.parse(
                  latest.map(Entry::result).map(Entry.Result::means).orElse(""),
                  "a table of means in the ledger of " + name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Collection<String> names() {
    return workspace.studiesWithLedgers();
  }

  /** A merge can show that another attempt came first, which the stored standings do not know. */
  private static List<Line> rows(Entry finish, List<Entry> runs) {
    Entry first =
        runs.stream()
            .filter(entry -> entry.isOf(requireNonNull(finish.attempt()).build()))
            .min(Comparator.comparing(Entry::instant))
            .orElseThrow();
    boolean repeated =
        !requireNonNull(finish.attempt()).sharesOutcomes(requireNonNull(first.attempt()));
    return HypothesesCsv.parse(requireNonNull(finish.result()).hypotheses()).stream()
        .map(
            line ->
                repeated && line.get(Field.STANDING).equals("confirmatory")
                    ? line.with(Field.STANDING, Standing.REPEATED)
                    : line)
        .toList();
  }
}
