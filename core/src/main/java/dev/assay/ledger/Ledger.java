package dev.assay.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.io.digest.Sha256;
import dev.assay.io.file.TextFiles;
import dev.assay.io.json.Json;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record of a study's freeze, amendments, pilots and attempts. Each line holds the digests of
 * those that it follows, so none can be changed or removed unseen. Two branches may each add lines,
 * and a merge that keeps both sides' lines is a valid ledger.
 */
public final class Ledger {
  public static final Ledger EMPTY = new Ledger(List.of(), "");

  private static final int MOST_BYTES = 256 << 20;

  private final List<Entry> entries;

  /**
   * Kept as it was stored, since a record of a later release may have more fields than its line.
   */
  private final String text;

  private Ledger(List<Entry> entries, String text) {
    this.entries = List.copyOf(entries);
    this.text = text;
  }

  public List<Entry> entries() {
    return entries;
  }

  /** Reads a ledger; one that does not exist is empty. */
  public static Ledger read(Path file) {
    return Files.exists(file)
        ? parse(TextFiles.shown(file), TextFiles.read(file, MOST_BYTES))
        : EMPTY;
  }

  /**
   * Parses a ledger.
   *
   * @throws Refusal as {@code tampered} at the first line that was changed, added or removed
   */
  public static Ledger parse(String name, String text) {
    List<Entry> entries = new ArrayList<>();
    StringBuilder stored = new StringBuilder();
    Set<String> known = new HashSet<>();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      if (line.isBlank()) {
        continue;
      }
      if (line.matches("(<{7}|={7}|>{7}|\\|{7}).*")) {
        throw Refusal.invalid(
            name,
            number,
            "git has left a conflict here. Keep the lines of both sides, and delete only its"
                + " markers. To have git do so, add '*.ledger.jsonl merge=union' to"
                + " .gitattributes.");
      }
      Entry entry;
      try {
        ObjectNode json = Json.read(line.getBytes(UTF_8), ObjectNode.class);
        if (!digest(json).equals(json.path("sha256").asText())) {
          throw tampered(name, number, "this entry does not match its digest");
        }
        entry = Json.read(line.getBytes(UTF_8), Entry.class);
        if (!known.contains(entry.sha256())) {
          stored.append(line(json));
        }
      } catch (UnrecognizedPropertyException e) {
        throw Refusal.invalid(
            name,
            number,
            "this entry has the field "
                + Problem.quote(e.getPropertyName())
                + ", which a later release added. Upgrade Assay.");
      } catch (IOException | IllegalArgumentException e) {
        throw tampered(name, number, "this line is not a ledger entry");
      }
      if (!entry.parents().allMatch(known::contains)) {
        throw tampered(name, number, "the entry before this one was removed or replaced");
      }
      if (known.add(entry.sha256())) {
        entries.add(entry);
      }
    }
    return new Ledger(entries, stored.toString());
  }

  private static String digest(JsonNode entry) {
    return Sha256.ofJson(entry.<ObjectNode>deepCopy().without("sha256"));
  }

  private static String line(Object entry) {
    return new String(Json.bytes(entry), UTF_8) + "\n";
  }

  /** Appends an entry, and writes it to the file. The caller must hold the {@code StudyGuard}. */
  public Ledger append(Path file, Clock clock, Entry event) {
    String time = clock.instant().truncatedTo(ChronoUnit.MILLIS).toString();
    String previous = last(any -> true).map(Entry::sha256).orElse(null);
    Set<String> followed = entries.stream().flatMap(Entry::parents).collect(Collectors.toSet());
    List<String> otherBranches =
        entries.stream()
            .map(Entry::sha256)
            .filter(head -> !followed.contains(head) && !head.equals(previous))
            .toList();
    Entry entry =
        event.placed(
            time,
            previous,
            otherBranches,
            digest(Json.tree(event.placed(time, previous, otherBranches, ""))));
    Ledger ledger =
        new Ledger(Stream.concat(entries.stream(), Stream.of(entry)).toList(), text + line(entry));
    // Written whole and renamed: a full disk must not leave half a line, which reads as tampering.
    TextFiles.replace(file, ledger.text());
    return ledger;
  }

  public String text() {
    return text;
  }

  public Optional<Entry> last(Predicate<Entry> wanted) {
    return entries.stream().filter(wanted).reduce((earlier, later) -> later);
  }

  /** The digest of each version of the lock, oldest first. */
  public List<String> versions() {
    return entries.stream()
        .filter(entry -> entry.attempt() == null)
        .map(Entry::lockSha256)
        .distinct()
        .toList();
  }

  /** The digest of each input file that a real run has read. */
  public Map<String, String> pinned() {
    Map<String, String> pinned = new TreeMap<>();
    entries.stream()
        .filter(entry -> entry.isRun(false))
        .forEach(entry -> pinned.putAll(requireNonNull(entry.attempt()).inputs()));
    return pinned;
  }

  /**
   * The entries of pilots or of real runs, less the starts that stopped before any model replied.
   */
  public List<Entry> withOutcomes(boolean pilot) {
    Set<String> voided =
        entries.stream()
            .filter(entry -> entry.event() == Entry.Event.VOID)
            .flatMap(
                entry ->
                    Stream.concat(Stream.of(entry.sha256()), Stream.ofNullable(entry.previous())))
            .collect(Collectors.toSet());
    return entries.stream()
        .filter(entry -> entry.isRun(pilot) && !voided.contains(entry.sha256()))
        .toList();
  }

  /** The entries that another ledger lacks, such as an earlier copy of this one. */
  public List<Entry> beyond(Ledger other) {
    Set<String> known = other.entries.stream().map(Entry::sha256).collect(Collectors.toSet());
    return entries.stream().filter(entry -> !known.contains(entry.sha256())).toList();
  }

  /** The result of a build's latest real run, if that was under this lock and reached this look. */
  public Optional<Entry.Result> finished(String lockSha256, int look, @Nullable Build build) {
    return last(entry -> entry.isRun(false) && entry.isOf(build))
        .filter(
            entry ->
                entry.event() == Entry.Event.FINISH
                    && entry.lockSha256().equals(lockSha256)
                    && requireNonNull(entry.attempt()).look() >= look)
        .map(Entry::result);
  }

  private static Refusal tampered(String name, int line, String how) {
    return new Refusal(
        new Problem(
            name,
            line,
            Code.TAMPERED,
            how + ". A ledger is only ever added to: restore it from version control."));
  }
}
