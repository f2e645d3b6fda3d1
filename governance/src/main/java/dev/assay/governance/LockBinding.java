package dev.assay.governance;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import dev.assay.io.file.LineEnds;
import dev.assay.io.file.TextFiles;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Builds;
import dev.assay.lock.Change;
import dev.assay.lock.Lock;
import dev.assay.lock.LockFile;
import dev.assay.problem.Code;
import dev.assay.problem.Finding;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.recorded.Recorded;
import dev.assay.run.RunFolder;
import dev.assay.study.Labels;
import dev.assay.study.Spec;
import dev.assay.study.schema.Format;
import dev.assay.study.schema.Resolved;
import dev.assay.study.schema.Revisions;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a study's lock agrees with its ledger, and that the study has not changed since it
 * was frozen.
 */
public final class LockBinding {
  private LockBinding() {}

  /**
   * The lock of a study, after checking it against the ledger; empty for a draft.
   *
   * @throws Refusal as {@code tampered} when lock and ledger disagree
   */
  public static Optional<Lock> lock(Study study, Ledger ledger) {
    Path file = study.workspace().lock(study.name());
    Optional<Lock> lock = LockFile.read(file);
    List<String> recorded = ledger.versions();
    boolean ran =
        Files.exists(study.workspace().runs().resolve(study.name()).resolve(RunFolder.MANIFEST));
    if (lock.stream()
            .flatMap(frozen -> frozen.versions().stream())
            .map(Lock::sha256)
            .toList()
            .equals(recorded)
        && (lock.isPresent() || !ran)) {
      return lock;
    }
    String how =
        lock.isEmpty()
            ? "the study has been frozen or run, but its lock is gone"
            : recorded.isEmpty()
                ? "the ledger, "
                    + TextFiles.shown(study.workspace().ledger(study.name()))
                    + ", does not record this lock"
                : "the ledger records another lock, " + recorded.get(recorded.size() - 1);
    throw new Refusal(
        new Problem(
            TextFiles.shown(file),
            1,
            Code.TAMPERED,
            how + ". Restore both from version control, or from the run folder's copies."));
  }

  public static Problem notFrozen(Study study) {
    return study.problem(
        "/spec/study",
        Code.NOT_FROZEN,
        study.name()
            + " is not frozen. Try it with 'assay run --pilot', then freeze it with 'assay freeze "
            + TextFiles.shown(study.file())
            + "'.");
  }

  /**
   * What has changed. A file that the lock awaits may appear, and is bound once a run has read it.
   * A new build of a recurring study is no change.
   */
  public static List<Change> changes(Study study, Lock frozen, Ledger ledger, Lock now) {
    Lock expected = Builds.withoutFiles(frozen.withInputs(expected(frozen, ledger, now)));
    return Stream.concat(
            Change.between(expected, Builds.withoutFiles(Builds.asFrozen(now, frozen))).stream(),
            labels(study, frozen, ledger).stream())
        .toList();
  }

  /** Reference labels are pinned once they have given verdicts, until an amendment changes them. */
  private static Optional<Change> labels(Study study, Lock frozen, Ledger ledger) {
    Labels labels = study.prereg().labels();
    Set<String> inForce = new HashSet<>();
    for (Lock version : frozen.versions()) {
      if (version.changesLabels()) {
        inForce.clear();
      }
      inForce.add(version.sha256());
    }
    String pinned =
        ledger
            .last(
                entry ->
                    entry.result() != null
                        && entry.isRun(false)
                        && inForce.contains(entry.lockSha256()))
            .map(Entry::result)
            .map(Entry.Result::labelsSha256)
            .orElse(null);
    if (labels == null || pinned == null) {
      return Optional.empty();
    }
    String now = Lock.digestOf(labels.path(study.resolve(""), study.spec()));
    return pinned.equals(now)
        ? Optional.empty()
        : Optional.of(
            new Change("/prereg/labels/file", "the digest of " + labels.file(), pinned, now));
  }

  /**
   * Returns the digest that each input should have: the one in the lock, or else the one that a run
   * read, or else its current digest.
   */
  public static SortedMap<String, @Nullable String> expected(Lock frozen, Ledger ledger, Lock now) {
    Map<String, String> pinned = ledger.pinned();
    Set<String> read =
        ledger
            .last(entry -> entry.isRun(false) && entry.lockSha256().equals(frozen.sha256()))
            .map(entry -> requireNonNull(entry.attempt()).inputs().keySet())
            .orElse(Set.of());
    SortedMap<String, @Nullable String> inputs = new TreeMap<>(frozen.inputs());
    for (Resolved.Input input : Format.named("spec").resolve(frozen.spec()).inputs()) {
      if (input.awaited() && input.glob().isPresent()) {
        boolean open = input.among(pinned.keySet()).isEmpty();
        // An amendment lists the files that matched then, so files that are gone are not expected.
        input
            .among(open ? now.inputs().keySet() : read)
            .forEach(path -> inputs.putIfAbsent(path, null));
      }
    }
    inputs.replaceAll(
        (path, digest) ->
            digest != null ? digest : pinned.getOrDefault(path, now.inputs().get(path)));
    return inputs;
  }

  /** Whether an amendment now would come after outcomes: a run's, or a recorded file's. */
  public static boolean outcomesExist(Study study, Lock frozen, Ledger ledger) {
    // The frozen spec's files count too, or naming another file would hide them.
    Spec before =
        Spec.of(Format.named("spec").resolve(frozen.spec()).tree(), false, Revisions.NEWEST);
    return frozen.isLate()
        || !ledger.withOutcomes(false).isEmpty()
        || Stream.of(before, study.spec())
            .flatMap(spec -> Recorded.paths(spec, false).stream())
            .anyMatch(
                path ->
                    frozen.inputs().get(path) != null || !study.inputs().matching(path).isEmpty());
  }

  /** Each change as {@code drift}, at the place where it was made. */
  public static List<Problem> drift(Study study, List<Change> changes) {
    try {
      return study.locate(Checks.BINDING.findings(new Drift(study, changes)));
    } catch (IOException e) {
      throw Refusal.io(TextFiles.shown(study.file()), "read the files that it names", e);
    }
  }

  /** The ways in which a study differs from its lock. */
  record Drift(Study study, List<Change> changes) {
    List<Finding> findings() {
      return changes.stream().map(change -> drift(study, change)).toList();
    }
  }

  private static Finding drift(Study study, Change change) {
    String remedy =
        (study.spec().recurring() == null
                ? ""
                : " A build may change only the settings in 'may_change', and files that no other"
                    + " setting names.")
            + " Undo the change, or put it on the record with 'assay amend --reason TEXT'.";
    if (change.pointer().startsWith("/components")) {
      return new Finding("/spec", Code.DRIFT, "the revision of " + change.words() + "." + remedy);
    }
    for (Resolved.Input input : study.specPart().resolved().inputs()) {
      String path = JsonPointer.compile(change.pointer()).last().getMatchingProperty();
      if (change.pointer().startsWith("/inputs/") && !input.among(List.of(path)).isEmpty()) {
        if (input.glob().isPresent() && (change.frozen() == null || change.now() == null)) {
          return new Finding(
              "/spec" + input.pointer(),
              Code.DRIFT,
              Problem.printable(path)
                  + (change.now() == null ? " was removed from" : " was added to")
                  + (input.folder()
                      ? " the folder after the freeze."
                      : " the files that match, after they were pinned.")
                  + remedy);
        }
        String lineEnds =
            onlyLineEndsDiffer(study.resolve(path), String.valueOf(change.frozen()))
                ? " Only its line ends differ, as they do when git converts them or an editor adds"
                    + " a blank last line. Remove that line, or mark the file -text in"
                    + " .gitattributes and check it out again."
                : remedy;
        return new Finding(
            "/spec" + input.pointer(),
            Code.DRIFT,
            "the digest of " + change.words() + "." + lineEnds);
      }
    }
    return new Finding(
        change.pointer().startsWith("/inputs") ? "/spec" : change.pointer(),
        Code.DRIFT,
        change.words() + "." + remedy);
  }

  private static boolean onlyLineEndsDiffer(Path file, String frozen) {
    try {
      return Files.exists(file)
          && LineEnds.digests(Files.newInputStream(file)).stream().anyMatch(frozen::contains);
    } catch (IOException e) {
      throw Refusal.io(TextFiles.shown(file), "read this file", e);
    }
  }
}
