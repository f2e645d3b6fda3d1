package dev.assay.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.assay.io.digest.Sha256;
import dev.assay.io.file.AtomicOutput;
import dev.assay.io.json.Json;
import dev.assay.ledger.Attempt;
import dev.assay.ledger.Build;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Ledger;
import dev.assay.lock.Lock;
import dev.assay.lock.LockFile;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.spi.Inputs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prepares a run folder before the stages start, and seals it with checksums after they end. It
 * also names and reads the files at the top of the folder.
 */
public final class RunFolder {
  public static final String HYPOTHESES = "hypotheses.csv";
  public static final String REPORT = "report.html";
  public static final String MANIFEST = "manifest.json";
  public static final String GOVERNANCE = "governance.json";
  public static final String LOCK = "lock.json";
  public static final String LEDGER = "ledger.jsonl";
  private static final String HISTORY = "history";

  /** Files that stages hand to each other, and that a finished run does not keep. */
  public static final String SCRATCH = "scratch";

  /** Each batch's part of a table, until the parts are joined. */
  public static final String PARTS = SCRATCH + "/parts";

  private RunFolder() {}

  /** The name of the folder of a study's real run. Each build of a recurring study has its own. */
  public static String name(String study, @Nullable Build build) {
    return build == null ? study : study + "." + build.id();
  }

  /** Whether a file holds what an arm did. */
  public static boolean isTrajectory(String path) {
    return path.startsWith(Stage.ARMS.folder() + "/")
        && !path.equals(Stage.ARMS.hypotheses())
        && !path.endsWith(AtomicOutput.SUFFIX);
  }

  public static Optional<Manifest> manifest(RunStore store) throws IOException {
    if (!store.exists(MANIFEST)) {
      return Optional.empty();
    }
    try {
      return Optional.of(store.read(MANIFEST, Manifest.class));
    } catch (JsonProcessingException e) {
      throw new Refusal(
          new Problem(
              store.shown(MANIFEST),
              1,
              Code.TAMPERED,
              "this is not a run's manifest. Restore it, or move the folder away."));
    }
  }

  public static Lock lock(RunStore store) throws IOException {
    return LockFile.parse(store.shown(LOCK), text(store, LOCK));
  }

  public static Ledger ledger(RunStore store) throws IOException {
    return Ledger.parse(store.shown(LEDGER), text(store, LEDGER));
  }

  private static String text(RunStore store, String path) throws IOException {
    if (!store.exists(path)) {
      throw new Refusal(
          new Problem(
              store.shown(path),
              1,
              Code.TAMPERED,
              "the file is missing. Restore the run folder as the run left it."));
    }
    return new String(store.bytes(path), UTF_8);
  }

  /** The verdicts of the attempts and looks before a run, by their paths in its folder. */
  public static SortedMap<String, String> history(Ledger ledger, Entry run) {
    Attempt own = requireNonNull(run.attempt());
    SortedMap<String, String> history = new TreeMap<>();
    for (Entry entry : ledger.entries()) {
      Attempt attempt = entry.attempt();
      if (own.equals(attempt)) {
        break;
      }
      if (entry.event() == Entry.Event.FINISH
          && attempt != null
          && attempt.pilot() == own.pilot()
          && attempt.isOf(own.build())) {
        String folder = HISTORY + "/attempt-" + attempt.number() + "-look-" + attempt.look();
        // Attempts on two branches may have got the same number.
        boolean taken = attempt.isStrict() && history.containsKey(folder + "/" + HYPOTHESES);
        history.put(
            folder + (taken ? "-" + entry.sha256().substring(0, 8) : "") + "/" + HYPOTHESES,
            requireNonNull(entry.result()).hypotheses());
      }
    }
    return history;
  }

  /** Fails, changing nothing, when the folder cannot be written. */
  public static void requireWritable(RunStore store) {
    try {
      String probe = "writable" + AtomicOutput.SUFFIX;
      store.write(probe, "");
      store.delete(List.of(probe));
    } catch (IOException e) {
      throw Refusal.io(store.shown(""), "write the run folder (--out names another place)", e);
    }
  }

  /**
   * Readies the folder: what is derived is cleared, and the inputs and earlier verdicts are copied
   * in.
   *
   * @param keepTrajectories whether finished trajectories stay, to be found again
   */
  public static void open(
      Run run, Manifest manifest, Ledger ledger, Inputs inputs, boolean keepTrajectories)
      throws IOException {
    RunStore store = run.store();
    store.write(MANIFEST, Json.pretty(manifest));
    store.delete(
        store.listAll("").stream()
            .filter(path -> isDerived(path) && !(keepTrajectories && isTrajectory(path)))
            .toList());
    store.write(LOCK, Json.pretty(run.lock()));
    for (Map.Entry<String, String> verdicts :
        history(ledger, ledger.last(manifest::isIn).orElseThrow()).entrySet()) {
      store.write(verdicts.getKey(), verdicts.getValue());
    }
    store.write(LEDGER, ledger.text());
    copyInputs(run, inputs);
  }

  /** Copies the input files to where {@link Run#inputs} reads them. */
  public static void copyInputs(Run run, Inputs inputs) throws IOException {
    for (Map.Entry<String, String> input : run.attempt().inputs().entrySet()) {
      copy(run, inputs, input.getKey(), input.getValue());
    }
  }

  /** Copies a file that no lock pins yet, if it exists, and returns its digest. */
  public static @Nullable String copyIfPresent(RunStore store, Path file, String to)
      throws IOException {
    if (!Files.isRegularFile(file)) {
      return null;
    }
    try (InputStream in = Files.newInputStream(file);
        AtomicOutput copy = store.create(to)) {
      String digest = Sha256.ofCopy(in, copy);
      copy.commit();
      return digest;
    }
  }

  /** Clears the scratch files, and digests the rest. */
  public static Checksums collect(RunStore store) throws IOException {
    List<String> paths = store.listAll("");
    store.delete(paths.stream().filter(RunFolder::isTemporary).toList());
    return Checksums.of(store, "", paths.stream().filter(path -> !isTemporary(path)).toList());
  }

  /** Writes the last files, and returns the run's digest. */
  public static String seal(RunStore store, Checksums collected, Manifest manifest, Ledger ledger)
      throws IOException {
    store.write(LEDGER, ledger.text());
    byte[] last = Json.pretty(manifest).getBytes(UTF_8);
    Checksums all = collected.with(store, LEDGER, GOVERNANCE, REPORT);
    all.digests().put(MANIFEST, Sha256.of(last));
    byte[] sums = all.text().getBytes(UTF_8);
    store.write(Checksums.FILE, sums);
    // Last, so that a manifest that says "finished" is always in a sealed folder.
    store.write(MANIFEST, last);
    return Sha256.of(sums);
  }

  private static boolean isTemporary(String path) {
    return path.startsWith(SCRATCH + "/")
        || (path.endsWith(AtomicOutput.SUFFIX) && !Run.isCopy(path));
  }

  private static boolean isDerived(String path) {
    return isTemporary(path)
        || path.equals(HYPOTHESES)
        || path.equals(Checksums.FILE)
        || path.equals(GOVERNANCE)
        || path.equals(REPORT)
        || isInStage(path);
  }

  public static boolean isInStage(String path) {
    return Stream.of(Stage.values()).anyMatch(stage -> path.startsWith(stage.folder() + "/"));
  }

  private static void copy(Run run, Inputs inputs, String path, String pinned) throws IOException {
    try (InputStream in = inputs.open(path);
        AtomicOutput copy = run.store().create(run.copyOf(path))) {
      if (!Sha256.ofCopy(in, copy).equals(pinned)) {
        throw new Refusal(
            new Problem(
                inputs.shown(path),
                1,
                Code.DRIFT,
                "the file changed as the run started. Restore it, and run again."));
      }
      copy.commit();
    }
  }
}
