package dev.assay.governance;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.call.Journal;
import dev.assay.execution.arms.Receipts;
import dev.assay.io.digest.Sha256;
import dev.assay.io.json.Json;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.Checksums;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Keeps an author from choosing among live outcomes. Whenever a run starts or stops, the ledger
 * commits to a list of the conversations that exist. In between, the workers' receipts account for
 * each new one.
 */
public final class Commitments {
  private static final String FOLDER = "commitments";

  private final RunStore store;
  private final SortedMap<String, String> files;

  private Commitments(RunStore store, SortedMap<String, String> files) {
    this.store = store;
    this.files = files;
  }

  /** Digests the conversations and journals that the folder holds now. */
  public static Commitments of(RunStore store) throws IOException {
    SortedMap<String, String> files =
        new TreeMap<>(Checksums.of(store, Stage.ARMS.folder()).digests());
    files.keySet().removeIf(path -> !RunFolder.isTrajectory(path));
    return new Commitments(store, files);
  }

  /** The outcomes that a start found, and those that its workers have given receipts for so far. */
  public static Commitments promised(RunStore store, Entry start) throws IOException {
    SortedMap<String, String> files =
        new TreeMap<>(of(store).read(requireNonNull(start.commitment())));
    Receipts.read(store)
        .forEach(
            (path, digests) -> {
              if (digests.size() == 1) {
                files.put(path, digests.iterator().next());
              }
            });
    // Only the names of journals matter here, since they mark what may still change.
    for (String journal : store.list(Journal.FOLDER)) {
      files.putIfAbsent(journal, "");
    }
    return new Commitments(store, files);
  }

  /** No outcomes, to which {@link #plus} adds some. */
  static Commitments none(RunStore store) {
    return new Commitments(store, new TreeMap<>());
  }

  /** These outcomes and some more. */
  public Commitments plus(Map<String, String> more) {
    SortedMap<String, String> all = new TreeMap<>(files);
    all.putAll(more);
    return new Commitments(store, all);
  }

  public Entry.Commitment commitment(boolean complete) {
    return new Entry.Commitment(Sha256.of(list()), complete);
  }

  /** Stores the list, against which the folder is checked later. */
  public void write() throws IOException {
    if (!files.isEmpty()) {
      store.write(file(Sha256.of(list())), list());
    }
  }

  private byte[] list() {
    return Json.bytes(files);
  }

  private static String file(String digest) {
    return FOLDER + "/" + digest + ".json";
  }

  /**
   * Checks the folder against the ledger's last word on an unfinished run.
   *
   * @param inFlight the most conversations that can have been under way at once
   * @return the files that nothing accounts for, which are not to be used
   * @throws Refusal as {@code tampered} if outcomes were deleted, replaced or brought in
   */
  public List<String> unaccounted(Entry entry, int inFlight) throws IOException {
    Entry.Commitment commitment = entry.commitment();
    boolean isVoid = entry.event() == Entry.Event.VOID;
    if (commitment == null) {
      // Release 0.1.0 made no commitments, but a start to which no model replied has no outcomes.
      return files.keySet().stream().filter(path -> isVoid && !isJournal(path)).toList();
    }
    Map<String, String> committed = read(commitment);
    boolean exact = commitment.complete() && !isVoid;
    Map<String, Set<String>> receipts = exact || isVoid ? Map.of() : Receipts.read(store);
    requireUnchanged(exact ? committed : lasting(committed), receipts);

    List<String> added =
        files.keySet().stream()
            .filter(
                path ->
                    !requireNonNull(files.get(path)).equals(committed.get(path))
                        && !receipts.containsKey(path))
            .filter(path -> exact || isVoid || (store.canAppend() && !isJournal(path)))
            .toList();
    // A kill can come between a conversation and its receipt, but only for those in flight.
    if (exact || (!isVoid && added.size() > inFlight)) {
      refuseAny(added, "put in the folder by something other than this run");
    }
    return added;
  }

  private void requireUnchanged(Map<String, String> committed, Map<String, Set<String>> receipts) {
    Map<String, Set<String>> expected = new HashMap<>(receipts);
    committed.forEach((path, digest) -> expected.putIfAbsent(path, Set.of(digest)));
    expected
        .entrySet()
        .removeIf(file -> file.getValue().contains(files.getOrDefault(file.getKey(), "")));
    refuseAny(List.copyOf(expected.keySet()), "deleted or changed since the run stored them");
  }

  /** Refuses a finished run that lacks any outcome which its ledger committed to along the way. */
  public static void requireKept(RunStore store, Checksums found, Ledger ledger, Attempt attempt)
      throws IOException {
    Commitments finished = new Commitments(store, found.digests());
    for (Entry entry : ledger.entries()) {
      Attempt own = entry.attempt();
      Entry.Commitment commitment = entry.commitment();
      if (commitment != null && own != null && own.sharesOutcomes(attempt)) {
        finished.refuseAny(
            lasting(finished.read(commitment)).entrySet().stream()
                .filter(file -> !file.getValue().equals(found.digests().get(file.getKey())))
                .map(Map.Entry::getKey)
                .toList(),
            "deleted or changed after the ledger committed to them at " + entry.time());
      }
    }
  }

  /**
   * Journals come and go, and so does a conversation that the service lost, which keeps its own.
   */
  private static Map<String, String> lasting(Map<String, String> committed) {
    Map<String, String> lasting = new TreeMap<>(committed);
    lasting.keySet().removeIf(path -> committed.containsKey(Journal.fileOf(path)));
    return lasting;
  }

  /** The digest of each conversation that is there for good. */
  Map<String, String> lasting() {
    Map<String, String> lasting = lasting(files);
    lasting.keySet().removeIf(Commitments::isJournal);
    return lasting;
  }

  private static boolean isJournal(String path) {
    return path.startsWith(Journal.FOLDER + "/");
  }

  Map<String, String> read(Entry.Commitment commitment) throws IOException {
    // A run may have been killed before it stored its list, and an empty list is never stored.
    for (Map<String, String> known : List.of(files, Map.<String, String>of())) {
      if (Sha256.of(Json.bytes(known)).equals(commitment.sha256())) {
        return known;
      }
    }
    String file = file(commitment.sha256());
    if (!store.exists(file) || !Sha256.of(store.bytes(file)).equals(commitment.sha256())) {
      throw tampered(
          file, "this list of outcomes, to which the ledger commits, is missing or has changed");
    }
    Map<String, String> committed = new TreeMap<>();
    store
        .read(file, JsonNode.class)
        .forEachEntry((path, digest) -> committed.put(path, digest.asText()));
    return committed;
  }

  private void refuseAny(List<String> paths, String how) {
    if (!paths.isEmpty()) {
      throw tampered(
          Collections.min(paths),
          "outcomes were "
              + how
              + ": this file"
              + (paths.size() == 1 ? "" : " and " + (paths.size() - 1) + " more"));
    }
  }

  private Refusal tampered(String path, String how) {
    return new Refusal(
        new Problem(
            store.shown(path),
            1,
            Code.TAMPERED,
            how
                + ". Restore the folder as the run left it, or move it away to make a new attempt,"
                + " whose rows will say 'repeated'."));
  }
}
