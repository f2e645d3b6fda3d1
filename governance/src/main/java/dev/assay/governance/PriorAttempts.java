package dev.assay.governance;

import static java.util.Objects.requireNonNull;

import dev.assay.io.file.TextFiles;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Builds;
import dev.assay.lock.Lock;
import dev.assay.lock.LockFile;
import dev.assay.problem.Refusal;
import dev.assay.recorded.Recorded;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Searches the workspace for signs that a run's outcomes could have been known in advance: earlier
 * attempts at the same comparisons, and recorded files that are older than the freeze.
 */
public final class PriorAttempts {
  private final Study study;
  private final Ledger own;
  private final SortedMap<String, Ledger> ledgers = new TreeMap<>();

  public PriorAttempts(Study study, Ledger own) {
    this.study = study;
    this.own = own;
    study
        .workspace()
        .studiesWithLedgers()
        .forEach(name -> ledgers.put(name, Ledger.read(study.workspace().ledger(name))));
  }

  /**
   * The attempts and pilots, in any ledger, that had already seen some of an attempt's comparisons
   * when its outcomes were drawn.
   *
   * @param isNew whether the attempt is starting now, so that it follows all of its study's others
   */
  public List<Attempt.Earlier> earlier(Attempt attempt, StudyContent content, boolean isNew) {
    Instant drawn =
        own.withOutcomes(false).stream()
            .filter(entry -> attempt.sharesOutcomes(requireNonNull(entry.attempt())))
            .map(Entry::instant)
            .min(Comparator.naturalOrder())
            .orElse(Instant.MAX);
    Map<List<Object>, Attempt.Earlier> earlier = new LinkedHashMap<>();
    for (boolean pilot : List.of(false, true)) {
      ledgers.forEach(
          (name, ledger) -> {
            boolean isOwn = name.equals(study.name());
            for (Entry entry : ledger.withOutcomes(pilot)) {
              Attempt other = requireNonNull(entry.attempt());
              boolean before = entry.instant().isBefore(drawn);
              boolean ownRun = isOwn && !pilot;
              if (ownRun ? (!attempt.sharesOutcomes(other) && (before || isNew)) : before) {
                SortedSet<String> shared =
                    isOwn && isSameBuild(attempt, other)
                        ? attempt.comparisons()
                        : shared(attempt, content, entry, isOwn && pilot);
                if (!shared.isEmpty()) {
                  earlier
                      .computeIfAbsent(
                          List.of(name, other.number(), pilot),
                          key -> new Attempt.Earlier(name, other.number(), pilot, new TreeSet<>()))
                      .comparisons()
                      .addAll(shared);
                }
              }
            }
          });
    }
    // Every build shares its baseline with all before it, and to list them all would make the
    // ledger grow with the square of their number.
    Set<Set<String>> listed = new HashSet<>();
    return earlier.values().stream()
        .filter(
            each ->
                attempt.build() == null
                    || each.comparisons().equals(attempt.comparisons())
                    || listed.add(each.comparisons()))
        .toList();
  }

  private static boolean isSameBuild(Attempt one, Attempt other) {
    return one.build() != null
        && other.build() != null
        && one.build().content().equals(other.build().content());
  }

  private static SortedSet<String> shared(
      Attempt attempt, StudyContent content, Entry entry, boolean ownPilot) {
    Attempt other = requireNonNull(entry.attempt());
    if (ownPilot
        && attempt.setAside().entrySet().stream()
            .anyMatch(now -> now.getValue() < other.setAside().getOrDefault(now.getKey(), 0))) {
      return attempt.comparisons();
    }
    SortedSet<String> shared = new TreeSet<>(other.comparisons());
    shared.retainAll(attempt.comparisons());
    Entry.Content asked = entry.content();
    if (asked != null) {
      shared.addAll(content.sharedWith(asked, ownPilot));
    }
    return shared;
  }

  /** A warning for each of the study's pilots that had tasks which its real run would now have. */
  static List<String> pilotWarnings(Study study, Ledger ledger) {
    List<Entry> pilots =
        ledger.withOutcomes(true).stream()
            .filter(entry -> entry.content() != null && !entry.content().tasks().isEmpty())
            .toList();
    if (pilots.isEmpty() || study.spec().isRecorded()) {
      return List.of();
    }
    StudyContent content;
    try {
      content = new StudyContent(study, Lock.of(study), Map.of(), false);
    } catch (IOException e) {
      throw Refusal.io(TextFiles.shown(study.file()), "read the files that it names", e);
    }
    return pilots.stream()
        .filter(entry -> !content.sharedWith(requireNonNull(entry.content()), true).isEmpty())
        .map(
            entry ->
                "the real run has tasks that pilot "
                    + requireNonNull(entry.attempt()).number()
                    + " had, so its rows will say 'repeated'. Raise 'pilot' until those tasks are"
                    + " set aside again, or take them out of the file. Tasks with the same text"
                    + " count as one, whatever their ids.")
        .toList();
  }

  /**
   * For each file that the lock awaited, anything which shows that it existed at the freeze. An
   * amendment made while the file was out of sight counts as a freeze, since it labels no row.
   */
  public SortedMap<String, String> predating(Lock lock, Map<String, String> inputs)
      throws IOException {
    SortedMap<String, String> signs = new TreeMap<>();
    // Each build's outcomes replace the last one's under the same name, so only their content can
    // be old.
    Set<String> ofBuild =
        study.spec().recurring() != null && study.spec().isRecorded()
            ? Builds.files(lock, inputs.keySet())
            : Set.of();
    Predicate<String> awaited = path -> lock.inputs().get(path) == null || ofBuild.contains(path);
    String plan = lock.lastBeforeOutcomes().sha256();
    Optional<Instant> frozen =
        own.last(entry -> entry.attempt() == null && entry.lockSha256().equals(plan))
            .map(Entry::instant);
    for (Map.Entry<String, String> input : inputs.entrySet()) {
      if (frozen.isPresent() && awaited.test(input.getKey())) {
        sign(
                study.resolve(input.getKey()),
                input.getValue(),
                frozen.get(),
                !ofBuild.contains(input.getKey()))
            .ifPresent(sign -> signs.put(input.getKey(), sign));
      }
    }
    Predicate<String> open = awaited.and(path -> !signs.containsKey(path));
    if (frozen.isPresent() && inputs.keySet().stream().anyMatch(open)) {
      // A log may be dated to the second, so only an earlier second is surely earlier.
      Instant second = frozen.get().truncatedTo(ChronoUnit.SECONDS);
      Recorded.ownDates(study.spec(), study.prereg(), study.inputs())
          .forEach(
              (path, date) -> {
                if (open.test(path) && date.isBefore(second)) {
                  signs.put(path, "the log says that its run had begun by " + date);
                }
              });
    }
    return signs;
  }

  private Optional<String> sign(Path file, String digest, Instant frozen, boolean byName)
      throws IOException {
    for (Map.Entry<String, Ledger> ledger : ledgers.entrySet()) {
      Set<String> pinning =
          LockFile.read(study.workspace().lock(ledger.getKey())).stream()
              .flatMap(lock -> lock.versions().stream())
              .filter(lock -> lock.inputs().containsValue(digest))
              .map(Lock::sha256)
              .collect(Collectors.toSet());
      Predicate<Entry> knew =
          entry ->
              pinning.contains(entry.lockSha256())
                  || (entry.attempt() != null && entry.attempt().inputs().containsValue(digest));
      if (ledger.getValue().last(knew.and(entry -> entry.instant().isBefore(frozen))).isPresent()) {
        return Optional.of("the ledger of " + ledger.getKey() + " shows it");
      }
    }
    // Commits are dated to the second, so only an earlier second is surely earlier.
    if (Stream.of(
            GitHistory.firstCommitOfContent(file),
            byName ? GitHistory.firstCommitOfName(file) : Optional.<Instant>empty())
        .flatMap(Optional::stream)
        .anyMatch(frozen.truncatedTo(ChronoUnit.SECONDS)::isAfter)) {
      return Optional.of("git history shows it");
    }
    return Files.getLastModifiedTime(file).toInstant().isBefore(frozen)
        ? Optional.of("its own date shows it")
        : Optional.empty();
  }
}
