package dev.assay.cli.workflow;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.analysis.standing.ComparisonDigests;
import dev.assay.call.Journal;
import dev.assay.governance.Baseline;
import dev.assay.governance.Commitments;
import dev.assay.governance.PriorAttempts;
import dev.assay.governance.RunIntegrity;
import dev.assay.governance.StudyContent;
import dev.assay.governance.timestamp.TimestampSeed;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Build;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Safeguards;
import dev.assay.lock.Builds;
import dev.assay.lock.Lock;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.provider.Models;
import dev.assay.recorded.Recorded;
import dev.assay.run.Manifest;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.study.Spec;
import dev.assay.study.schema.Resolved;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Decides which attempt a run is, from the ledger and from what the run folder holds. */
final class Attempts {

  private final Study study;
  private final Lock lock;
  private final Ledger ledger;
  private final boolean pilot;
  private final int look;
  private final boolean deterministic;
  private final SortedMap<String, String> inputs;
  private final @Nullable Build build;
  private @Nullable StudyContent content;

  /**
   * The run that a folder holds.
   *
   * @param entry the ledger's last word on it
   * @param elsewhere the entries that carried on its outcomes in some other copy of the folder
   * @param lost how many of its conversations the service lost, if it has finished
   */
  record Stored(Entry entry, boolean finished, List<Entry> elsewhere, int lost) {
    /** What a folder holds, once it is seen to be what the ledger says. */
    static Optional<Stored> in(RunStore store, Ledger ledger) throws IOException {
      Optional<Entry> entry = RunIntegrity.check(store, ledger);
      if (entry.isEmpty()) {
        return Optional.empty();
      }
      Manifest manifest = RunFolder.manifest(store).orElseThrow();
      Attempt attempt = requireNonNull(entry.get().attempt());
      boolean finished = manifest.finished() != null;
      List<Entry> since =
          finished
              ? ledger.beyond(RunFolder.ledger(store))
              : ledger
                  .entries()
                  .subList(ledger.entries().indexOf(entry.get()) + 1, ledger.entries().size());
      List<Entry> elsewhere =
          ledger.withOutcomes(attempt.pilot()).stream()
              .filter(
                  other ->
                      attempt.sharesOutcomes(requireNonNull(other.attempt()))
                          && since.contains(other))
              .toList();
      return Optional.of(
          new Stored(entry.get(), finished, elsewhere, finished ? Journal.lost(store).size() : 0));
    }

    Attempt attempt() {
      return requireNonNull(entry.attempt());
    }

    /**
     * Whether a start under this lock keeps the trajectories. A simulated run that was repeated and
     * left unfinished has not been checked, so it starts afresh.
     */
    boolean isKeptUnder(Lock lock) {
      return !attempt().deterministic()
          || (entry.lockSha256().equals(lock.sha256()) && (entry.result() == null || finished));
    }

    /** The conversations that the service lost, if the next attempt is to try them again. */
    List<String> retriedBy(Attempt next, RunStore store) throws IOException {
      return next.guards().retried() > attempt().guards().retried()
          ? Journal.lost(store)
          : List.of();
    }

    /** The outcomes that no start of an unfinished run accounts for, which are drawn again. */
    List<String> unaccounted(RunStore store, Spec spec) throws IOException {
      return isOpen()
          ? Commitments.of(store).unaccounted(entry, RunRecord.inFlight(spec))
          : List.of();
    }

    /** Whether the ledger commits to its outcomes so far, and has no result for it. */
    boolean isOpen() {
      return !finished && entry.result() == null && RunRecord.commits(attempt());
    }
  }

  /** Takes the frozen lock, and the one that the study on disk would give now. */
  Attempts(Study study, Lock lock, Lock now, Ledger ledger, boolean pilot) {
    this.study = study;
    this.ledger = ledger;
    this.pilot = pilot;
    this.look = look(study, lock, ledger, pilot);
    this.deterministic = Models.allSimulated(study.spec());
    this.inputs = inputs(study, now, pilot);
    this.build = pilot ? null : Builds.in(now);
    this.lock = Builds.apply(lock, build, inputs);
  }

  /** The attempt to make now. It is the stored one if that needs only to be resumed or verified. */
  Attempt next(Optional<Stored> stored) throws IOException {
    // Earlier outcomes are carried over if they are deterministic, or are still in the run folder.
    Optional<Entry> carried =
        deterministic
            ? ledger.last(entry -> entry.isRun(pilot) && entry.isOf(build))
            : stored.map(Stored::entry);
    if (carried.isEmpty()) {
      return create(null, 0);
    }
    Attempt earlier = requireNonNull(carried.get().attempt());
    boolean sameLock = carried.get().lockSha256().equals(lock.sha256());
    if (!deterministic) {
      Stored run = stored.orElseThrow();
      boolean done = sameLock && run.finished && earlier.look() == look;
      // Going on from an older copy of the folder would draw again what another copy has drawn.
      if (!pilot
          && run.elsewhere.stream()
              .anyMatch(entry -> !done || entry.instant().isBefore(run.entry.instant()))) {
        return create(null, 0);
      }
      if (done && run.lost > 0 && run.elsewhere.isEmpty()) {
        return create(earlier, run.lost);
      }
    }
    return sameLock && !hasNewPrecedent(earlier) ? earlier.atLook(look) : create(earlier, 0);
  }

  /**
   * A merge can bring in an attempt that came first, and the standings must then be found again.
   */
  private boolean hasNewPrecedent(Attempt attempt) throws IOException {
    return !pilot
        && attempt.isStrict()
        && !attempt
            .earlier()
            .containsAll(new PriorAttempts(study, ledger).earlier(attempt, content(), false));
  }

  /** A new attempt, which carries on an earlier one's outcomes or else draws its own. */
  private Attempt create(@Nullable Attempt carried, int retried) throws IOException {
    int number =
        1
            + ledger.entries().stream()
                .filter(entry -> entry.isRun(pilot))
                .mapToInt(entry -> requireNonNull(entry.attempt()).number())
                .max()
                .orElse(0);
    String draw =
        carried != null
            ? carried.guards().draw()
            : deterministic ? null : UUID.randomUUID().toString();
    Safeguards safeguards =
        new Safeguards(
            Safeguards.RULES,
            draw,
            retried + (carried == null ? 0 : carried.guards().retried()),
            pilot ? 0 : lateFrom(),
            pilot ? 0 : sharedAlpha(),
            pilot ? null : TimestampSeed.of(study.workspace(), lock, ledger));
    SortedSet<String> comparisons =
        pilot ? new TreeSet<>() : new ComparisonDigests(lock, inputs).all(study.spec());
    Attempt attempt =
        new Attempt(
            number,
            look,
            pilot,
            carried == null ? number : carried.origin(),
            deterministic,
            inputs,
            setAside(study),
            comparisons,
            List.of(),
            new TreeMap<>(),
            safeguards,
            carried != null ? carried.build() : withBaseline());
    if (pilot) {
      return attempt;
    }
    PriorAttempts prior = new PriorAttempts(study, ledger);
    // A retry is no new comparison, so attempts that began after its outcomes do not count.
    boolean onlyRetries = carried != null && retried > 0 && carried.earlier().isEmpty();
    return attempt.following(
        prior.earlier(attempt, content(), !onlyRetries), prior.predating(lock, inputs));
  }

  private @Nullable Build withBaseline() {
    return build == null ? null : build.against(Baseline.pinned(ledger));
  }

  /** What the ledger must record of an attempt's content, or null if it has done so before. */
  Entry.@Nullable Content contentToRecord(Attempt attempt) throws IOException {
    return ledger.withOutcomes(pilot).stream()
            .anyMatch(entry -> entry.content() != null && attempt.equals(entry.attempt()))
        ? null
        : content().stored();
  }

  private StudyContent content() throws IOException {
    if (content == null) {
      content = new StudyContent(study, lock, inputs, pilot);
    }
    return content;
  }

  private int lateFrom() {
    Instant first =
        ledger.withOutcomes(false).stream()
            .map(Entry::instant)
            .min(Comparator.naturalOrder())
            .orElse(Instant.MAX);
    return lock.versions().stream()
        .filter(version -> version.amendment() != null && !version.isLate())
        .filter(
            version ->
                ledger.entries().stream()
                    .anyMatch(
                        entry ->
                            entry.attempt() == null
                                && entry.lockSha256().equals(version.sha256())
                                && entry.instant().isAfter(first)))
        .mapToInt(Lock::version)
        .findFirst()
        .orElse(0);
  }

  private int sharedAlpha() {
    return ledger.withOutcomes(false).stream()
        .map(Entry::result)
        .filter(Objects::nonNull)
        .mapToInt(
            result ->
                (int)
                    HypothesesCsv.parse(result.hypotheses()).stream()
                        .filter(
                            line ->
                                !line.get(Field.PREDICT).isEmpty()
                                    && !line.get(Field.STANDING).equals("exploratory"))
                        .count())
        .max()
        .orElse(0);
  }

  private static SortedMap<String, Integer> setAside(Study study) {
    Resolved spec = study.specPart().resolved();
    SortedMap<String, Integer> counts = new TreeMap<>();
    for (Resolved.Input input : spec.inputs()) {
      input
          .taskSet()
          .ifPresent(
              set -> counts.merge(input.path(), spec.tree().at(set + "/pilot").asInt(), Math::max));
    }
    return counts;
  }

  private static int look(Study study, Lock lock, Ledger ledger, boolean pilot) {
    int look = study.prereg().analysis().look(study.spec().trials());
    int reached =
        ledger
            .last(entry -> entry.isRun(pilot) && entry.lockSha256().equals(lock.sha256()))
            .map(Entry::attempt)
            .map(Attempt::look)
            .orElse(1);
    if (look < reached) {
      throw new Refusal(
          study.problem(
              "/spec/trials",
              Code.INVALID,
              "the study has gone on to look "
                  + reached
                  + ", and cannot go back. Set 'trials: "
                  + study.prereg().analysis().looks().get(reached - 1)
                  + "'. Earlier verdicts are in the run's history/."));
    }
    return look;
  }

  private static SortedMap<String, String> inputs(Study study, Lock now, boolean pilot) {
    Set<String> unread = new HashSet<>(Recorded.paths(study.spec(), !pilot));
    Recorded.paths(study.spec(), pilot).forEach(unread::remove);
    SortedMap<String, String> inputs = new TreeMap<>();
    List<Problem> absent = new ArrayList<>();
    for (Resolved.Input input : study.specPart().resolved().inputs()) {
      String digest = now.inputs().get(input.path());
      if (unread.contains(input.path())) {
        continue;
      }
      if (input.folder()
          || (input.glob().isPresent() && !input.among(now.inputs().keySet()).isEmpty())) {
        input
            .among(now.inputs().keySet())
            .forEach(path -> inputs.put(path, requireNonNull(now.inputs().get(path))));
      } else if (digest == null) {
        absent.add(
            study.problem(
                "/spec" + input.pointer(),
                Code.INVALID,
                "there is no file "
                    + study.inputs().shown(input.path())
                    + (input.pointer().endsWith("/domain/answers")
                        ? " yet. Run 'assay domain SPEC' to write it."
                        : " yet. Put the outcomes there, and run again.")));
      } else {
        inputs.put(input.path(), digest);
      }
    }
    Refusal.ifAny(absent);
    return inputs;
  }
}
