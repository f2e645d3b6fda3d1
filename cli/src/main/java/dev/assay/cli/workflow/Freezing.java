package dev.assay.cli.workflow;

import static java.util.Objects.requireNonNull;

import dev.assay.governance.LockBinding;
import dev.assay.governance.Preflight;
import dev.assay.governance.timestamp.Authority;
import dev.assay.governance.timestamp.TimestampSeed;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Builds;
import dev.assay.lock.Lock;
import dev.assay.lock.LockFile;
import dev.assay.problem.Refusal;
import dev.assay.study.schema.Resolved;
import dev.assay.workspace.Study;
import dev.assay.workspace.StudyMutex;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Does the work of {@code assay freeze} and {@code assay amend}. It checks a study, adds an entry
 * to its ledger and writes its lock.
 */
public final class Freezing {
  private Freezing() {}

  /** A study's lock, and whether this command wrote it. */
  public record Frozen(Lock lock, boolean written) {}

  /**
   * Freezes a study.
   *
   * @param authority where a spec with {@code seed: timestamp} gets its seed
   */
  public static Frozen freeze(
      Study study, @Nullable Authority authority, Clock clock, Consumer<String> warn) {
    return StudyMutex.holding(
        study,
        () -> {
          Ledger ledger = Ledger.read(study.workspace().ledger(study.name()));
          Lock now = Lock.of(study);
          if (!Files.exists(study.workspace().lock(study.name()))
              && ledger.versions().equals(List.of(now.sha256()))) {
            return write(study, now);
          }
          Optional<Lock> frozen = LockBinding.lock(study, ledger);
          if (frozen.isPresent()) {
            Refusal.ifAny(
                LockBinding.drift(study, LockBinding.changes(study, frozen.get(), ledger, now)));
            return new Frozen(frozen.get(), false);
          }
          return record(study, ledger, Entry.Event.FREEZE, now, authority, clock, warn);
        });
  }

  public static Frozen amend(Study study, String reason, Clock clock, Consumer<String> warn) {
    return StudyMutex.holding(
        study,
        () -> {
          Ledger ledger = Ledger.read(study.workspace().ledger(study.name()));
          Optional<Lock> next =
              LockFile.read(study.workspace().lock(study.name()))
                  .map(frozen -> next(study, frozen, ledger, reason));
          if (next.filter(
                  lock ->
                      ledger.versions().equals(lock.versions().stream().map(Lock::sha256).toList()))
              .isPresent()) {
            return write(study, next.get());
          }
          Lock frozen =
              LockBinding.lock(study, ledger)
                  .orElseThrow(() -> new Refusal(LockBinding.notFrozen(study)));
          if (requireNonNull(next.orElseThrow().amendment()).changes().isEmpty()) {
            return new Frozen(frozen, false);
          }
          TimestampSeed.requireSameSource(study, frozen, next.get());
          return record(study, ledger, Entry.Event.AMEND, next.get(), null, clock, warn);
        });
  }

  /** The version that an amendment would add now. */
  static Lock next(Study study, Lock frozen, Ledger ledger, String reason) {
    Lock now = Lock.of(study);
    Map<String, String> pinned = ledger.pinned();
    Map<String, @Nullable String> expected = LockBinding.expected(frozen, ledger, now);
    // A file that was absent at the freeze keeps a null digest, unless it has been replaced since a
    // run read it.
    SortedMap<String, @Nullable String> inputs = new TreeMap<>(now.inputs());
    inputs.replaceAll(
        (path, digest) ->
            expected.containsKey(path)
                    && frozen.inputs().get(path) == null
                    && Objects.equals(digest, expected.get(path))
                ? null
                : digest);
    // A file that matches a glob but that no run has read may still be removed, so the lock does
    // not list it.
    Set<String> named =
        study.specPart().resolved().inputs().stream()
            .map(Resolved.Input::path)
            .collect(Collectors.toSet());
    inputs
        .entrySet()
        .removeIf(
            input ->
                input.getValue() == null
                    && !named.contains(input.getKey())
                    && !pinned.containsKey(input.getKey()));
    boolean outcomesExisted = LockBinding.outcomesExist(study, frozen, ledger);
    return frozen.amend(
        Builds.asFrozen(now.withInputs(inputs), frozen),
        reason,
        outcomesExisted,
        LockBinding.changes(study, frozen, ledger, now));
  }

  /** The ledger is written first. If the lock then is not, the same command again writes it. */
  private static Frozen record(
      Study study,
      Ledger ledger,
      Entry.Event event,
      Lock lock,
      @Nullable Authority authority,
      Clock clock,
      Consumer<String> warn) {
    Refusal.ifAny(Preflight.checkPlan(study, ledger, warn));
    Long seed =
        event == Entry.Event.FREEZE && lock.seedsFromTimestamp()
            ? TimestampSeed.obtain(study, lock, authority)
            : null;
    ledger.append(
        study.workspace().ledger(study.name()), clock, Entry.ofVersion(event, lock.sha256(), seed));
    return write(study, lock);
  }

  private static Frozen write(Study study, Lock lock) {
    LockFile.write(study.workspace().lock(study.name()), lock);
    return new Frozen(lock, true);
  }
}
