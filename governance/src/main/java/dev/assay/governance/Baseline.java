package dev.assay.governance;

import static java.util.Objects.requireNonNull;

import dev.assay.io.digest.Sha256;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Build;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.outcome.Cell;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.Checksums;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.study.Recurring;
import dev.assay.trajectory.Trajectory;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the live conversations that every build of a recurring study is compared with. A run that
 * finishes commits to them in the ledger, and the next build copies them into its own folder.
 *
 * @param source a run folder that has them all
 * @param files the digest of each
 */
public record Baseline(RunStore source, Map<String, String> files) {

  /** Lists the baseline of a run that has called its models, if it is a build's. */
  public static Entry.@Nullable Commitment commit(Run run) throws IOException {
    Recurring recurring = run.spec().recurring();
    if (recurring == null || run.attempt().pilot() || run.attempt().deterministic()) {
      return null;
    }
    Map<String, String> files = new TreeMap<>();
    for (Map.Entry<String, String> file : Commitments.of(run.store()).lasting().entrySet()) {
      Cell cell = run.store().read(file.getKey(), Trajectory.class).cell();
      if (recurring.isBaseline(cell.arm(), cell.model())) {
        files.put(file.getKey(), file.getValue());
      }
    }
    if (files.isEmpty()) {
      return null;
    }
    Commitments list = Commitments.none(run.store()).plus(files);
    list.write();
    return list.commitment(true);
  }

  /**
   * The digest of the list that a new build takes, or null if no run has finished. A later run can
   * only add to it, as when an amendment adds tasks.
   */
  public static @Nullable String pinned(Ledger ledger) {
    Entry pinned = null;
    for (Entry finish : finishes(ledger).toList()) {
      Attempt attempt = requireNonNull(finish.attempt());
      if (pinned == null
          || listOf(pinned).equals(takenBy(attempt))
          || attempt.sharesOutcomes(requireNonNull(pinned.attempt()))) {
        pinned = finish;
      }
    }
    return pinned == null ? null : listOf(pinned);
  }

  /**
   * Finds the baseline that an attempt takes, in its own folder or in an earlier build's.
   *
   * @param folders gives the run folder of a name
   * @throws Refusal as {@code tampered} when no folder has it whole
   */
  public static Baseline find(Run run, Ledger ledger, Function<String, RunStore> folders)
      throws IOException {
    String list = takenBy(run.attempt());
    if (list == null) {
      return new Baseline(run.store(), Map.of());
    }
    List<RunStore> holders =
        holders(ledger, list)
            .map(holder -> RunFolder.name(run.lock().study(), holder.build()))
            .distinct()
            .map(folders)
            .toList();
    for (RunStore store : Stream.concat(Stream.of(run.store()), holders.stream()).toList()) {
      Optional<Baseline> whole = in(store, list);
      if (whole.isPresent()) {
        return whole.get();
      }
    }
    throw new Refusal(
        new Problem(
            holders.get(holders.size() - 1).shown(""),
            1,
            Code.TAMPERED,
            "the stored baseline is missing or changed, here and in every other build's folder."
                + " Restore one of them from version control. To draw another baseline, freeze a"
                + " new study."));
  }

  private static Optional<Baseline> in(RunStore store, String list) throws IOException {
    Baseline baseline;
    try {
      baseline = new Baseline(store, read(store, list));
    } catch (Refusal noSuchList) {
      return Optional.empty();
    }
    for (String path : baseline.files.keySet()) {
      if (!baseline.isIn(store, path)) {
        return Optional.empty();
      }
    }
    return Optional.of(baseline);
  }

  /** Copies the conversations that a folder lacks, and their list. */
  public void copyTo(RunStore store) throws IOException {
    for (String path : files.keySet()) {
      if (!isIn(store, path)) {
        store.write(path, source.bytes(path));
      }
    }
    Commitments.none(store).plus(files).write();
  }

  private boolean isIn(RunStore store, String path) throws IOException {
    return store.exists(path) && Sha256.of(store.open(path)).equals(files.get(path));
  }

  /**
   * Checks that a finished run has the baseline which an earlier one stored, and says which.
   *
   * @throws Refusal as {@code tampered} when it does not
   */
  public static Optional<String> audit(Run run, Checksums found, Ledger ledger) throws IOException {
    String list = takenBy(run.attempt());
    if (list == null) {
      return Optional.empty();
    }
    Map<String, String> files = read(run.store(), list);
    Optional<Attempt> first =
        holders(ledger, list).filter(other -> !other.sharesOutcomes(run.attempt())).findFirst();
    if (first.isEmpty() || !found.digests().entrySet().containsAll(files.entrySet())) {
      throw new Refusal(
          new Problem(
              run.store().shown(Trajectory.FOLDER),
              1,
              Code.TAMPERED,
              "the baseline is not the one that an earlier run stored. Do not rely on this run's"
                  + " verdicts."));
    }
    return Optional.of(
        "The baseline's %s conversations are those that attempt %s stored."
            .formatted(files.size(), first.get().number()));
  }

  private static Map<String, String> read(RunStore store, String list) throws IOException {
    return Commitments.none(store).read(new Entry.Commitment(list, true));
  }

  private static Stream<Attempt> holders(Ledger ledger, String list) {
    return finishes(ledger)
        .filter(finish -> listOf(finish).equals(list))
        .map(finish -> requireNonNull(finish.attempt()));
  }

  private static Stream<Entry> finishes(Ledger ledger) {
    return ledger.entries().stream()
        .filter(entry -> entry.event() == Entry.Event.FINISH && entry.commitment() != null);
  }

  private static String listOf(Entry finish) {
    return requireNonNull(finish.commitment()).sha256();
  }

  private static @Nullable String takenBy(Attempt attempt) {
    Build build = attempt.build();
    return build == null ? null : build.baseline();
  }
}
