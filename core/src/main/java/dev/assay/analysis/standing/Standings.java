package dev.assay.analysis.standing;

import dev.assay.analysis.row.PlannedRow;
import dev.assay.lock.Builds;
import dev.assay.lock.Lock;
import dev.assay.run.Run;
import dev.assay.study.Analysis;
import dev.assay.study.Caveat;
import dev.assay.study.Hypothesis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Derives each row's standing from the lock's versions and the attempt's entry in the ledger. */
public final class Standings {
  private final Run run;
  private final ComparisonDigests comparisons;
  private final Set<String> ofBuild;
  private final Set<String> amended = new HashSet<>();
  private final Map<String, List<String>> lostCaveats = new HashMap<>();

  public Standings(Run run) {
    this.run = run;
    this.comparisons = new ComparisonDigests(run.lockAsRun(), run.attempt().inputs());
    this.ofBuild =
        run.attempt().build() == null
            ? Set.of()
            : Builds.files(run.lockAsRun(), run.attempt().inputs().keySet());
    List<Lock> versions = run.lock().versions();
    for (int v = 1; v < versions.size(); v++) {
      if (v >= firstLate()) {
        HypothesisDependencies before =
            new HypothesisDependencies(versions.get(v - 1), versions.get(v));
        HypothesisDependencies after =
            new HypothesisDependencies(versions.get(v), versions.get(v - 1));
        run.prereg().hypotheses().stream()
            .map(Hypothesis::id)
            .filter(id -> !before.of(id).equals(after.of(id)))
            .forEach(amended::add);
        droppedCaveats(versions.get(v - 1), versions.get(v));
      }
    }
  }

  /**
   * The position of the first version that was made after outcomes existed, or one past the last.
   */
  int firstLate() {
    int merged = run.attempt().guards().lateFrom();
    int byLock = run.lock().lastBeforeOutcomes().version();
    return merged > 0 ? Math.min(merged - 1, byLock) : byLock;
  }

  private void droppedCaveats(Lock before, Lock after) {
    List<Caveat> kept = after.judged().caveats();
    for (Caveat caveat : before.judged().caveats()) {
      caveat.hypotheses().stream()
          .filter(
              id ->
                  kept.stream()
                      .noneMatch(
                          now ->
                              now.hypotheses().contains(id)
                                  && now.text().strip().equals(caveat.text().strip())))
          .forEach(
              id -> lostCaveats.computeIfAbsent(id, key -> new ArrayList<>()).add(caveat.text()));
    }
  }

  /** Whether the hypothesis, or anything that it uses, was changed after outcomes existed. */
  boolean isChanged(String hypothesis) {
    return amended.contains(hypothesis);
  }

  /** The registered caveats that an amendment took from a hypothesis after outcomes existed. */
  public List<String> lostCaveats(String hypothesis) {
    return lostCaveats.getOrDefault(hypothesis, List.of());
  }

  /** The standing of a row, apart from that of any parts that it has. */
  public Standing of(PlannedRow row) {
    if (run.attempt().pilot() || row.hypothesis().exploratory()) {
      return Standing.EXPLORATORY;
    }
    List<String> files = files(row);
    if (files.stream().anyMatch(file -> isOlder(file) && !isBaseline(file, files))) {
      return Standing.RETROSPECTIVE;
    }
    if (amended.contains(row.hypothesis().id())
        || (run.attempt().isStrict() && lostCaveats.containsKey(row.hypothesis().id()))) {
      return Standing.AMENDED;
    }
    if (!earlier(row).isEmpty()) {
      return Standing.REPEATED;
    }
    return files.isEmpty() ? Standing.CONFIRMATORY : Standing.ATTESTED;
  }

  /**
   * Whether a recorded file existed at the freeze. A build's file changes, so its content counts.
   */
  private boolean isOlder(String file) {
    return run.attempt().predating().containsKey(file)
        || (ofBuild.contains(file)
            ? run.lock().inputs().containsValue(run.attempt().inputs().get(file))
            : run.lock().inputs().get(file) != null);
  }

  /** A baseline is meant to be older than the builds that a row compares with it. */
  private boolean isBaseline(String file, List<String> ofRow) {
    return !ofBuild.contains(file) && ofRow.stream().anyMatch(ofBuild::contains);
  }

  /** What a reader should know about how a row came by its standing. */
  public List<String> caveats(PlannedRow row) {
    List<String> caveats = new ArrayList<>();
    Hypothesis hypothesis = row.hypothesis();
    String dropped = run.prereg().dropped().get(hypothesis.id());
    if (dropped != null) {
      caveats.add("Dropped by an amendment after outcomes existed: " + dropped);
    }
    if (run.attempt().isStrict()) {
      lostCaveats(hypothesis.id())
          .forEach(
              text ->
                  caveats.add("An amendment removed this caveat after outcomes existed: " + text));
    }
    if (run.attempt().guards().retried() > 0) {
      caveats.add(
          "Conversations that the service had lost were tried again after verdicts had been read: "
              + run.attempt().guards().retried());
    }
    boolean corrected =
        run.prereg().analysis().multiplicity() != Analysis.Multiplicity.NONE
            && hypothesis.sharesAlpha();
    if (corrected && !amended.isEmpty() && !amended.contains(hypothesis.id())) {
      caveats.add(
          "Other rows were amended after outcomes existed, which can move this row's level");
    }
    if (!earlier(row).isEmpty()) {
      caveats.add("Attempted before, in " + String.join(", ", earlier(row)));
    }
    List<String> files = files(row);
    if (files.stream().anyMatch(file -> isOlder(file) && isBaseline(file, files))) {
      caveats.add("The baseline's outcomes existed when the plan was frozen");
    }
    int plan = run.lock().lastBeforeOutcomes().version();
    String planned = plan == 1 ? "the freeze" : "version " + plan + " of the lock";
    files.stream()
        .map(file -> run.attempt().predating().get(file))
        .filter(Objects::nonNull)
        .distinct()
        .forEach(sign -> caveats.add("A recorded file is older than " + planned + ": " + sign));
    return caveats;
  }

  private List<String> earlier(PlannedRow row) {
    return run.attempt().earlier().stream()
        .filter(earlier -> comparisons.madeBy(earlier.comparisons(), run.spec(), row))
        .map(
            earlier ->
                earlier.study() + (earlier.pilot() ? " pilot " : " attempt ") + earlier.attempt())
        .toList();
  }

  private static List<String> files(PlannedRow row) {
    return row.sources().stream().flatMap(source -> source.files().stream()).toList();
  }
}
