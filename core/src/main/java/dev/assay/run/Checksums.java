package dev.assay.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.io.digest.Sha256;
import dev.assay.io.file.LineEnds;
import dev.assay.io.file.StrayFiles;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Computes and verifies the digest of each file in a run folder. The digests are stored in the
 * format of {@code sha256sum}.
 */
public record Checksums(SortedMap<String, String> digests) {
  public static final String FILE = "SHA256SUMS";

  private static final Pattern LINE = Pattern.compile("([0-9a-f]{64}) [ *](?:\\./)?(.+)");

  /**
   * Digests what a folder of the run holds now, less its stray files. Release 0.1.0 listed those
   * too, and the ledger's digests then cover them. Nothing reads them, so the listed digests stand.
   */
  public static Checksums of(RunStore store, String folder) throws IOException {
    return of(store, folder, store.listAll(folder));
  }

  /** The same, for a caller that has listed the folder already. */
  static Checksums of(RunStore store, String folder, List<String> paths) throws IOException {
    boolean sealed = store.exists(FILE);
    Map<String, String> listed = new HashMap<>();
    for (String line : sealed ? lines(store) : List.<String>of()) {
      Matcher entry = LINE.matcher(line);
      if (entry.matches()
          && StrayFiles.isStray(entry.group(2))
          && (folder.isEmpty() || entry.group(2).startsWith(folder + "/"))) {
        listed.put(entry.group(2), entry.group(1));
      }
    }
    SortedMap<String, String> digests = new ConcurrentSkipListMap<>(listed);
    // The copy of an input is read whatever its name is, so it is never taken on trust.
    digests.keySet().removeIf(Run::isCopy);
    Parallel.forEach(
        paths,
        path -> {
          boolean input = Run.isCopy(path) && (!sealed || listed.containsKey(path));
          if (input || !(path.equals(FILE) || StrayFiles.isStray(path))) {
            digests.put(path, Sha256.of(store.open(path)));
          }
        });
    return new Checksums(new TreeMap<>(digests));
  }

  /** The run's digest, which is that of its SHA256SUMS with LF and no blank lines. */
  public static String ofRun(RunStore store) throws IOException {
    return Sha256.of(
        lines(store).stream()
            .filter(line -> !line.isBlank())
            .collect(Collectors.joining("\n", "", "\n"))
            .getBytes(UTF_8));
  }

  private static List<String> lines(RunStore store) throws IOException {
    return new String(store.bytes(FILE), UTF_8).lines().toList();
  }

  /** Returns these checksums, with the digests of the given files computed again. */
  Checksums with(RunStore store, String... paths) throws IOException {
    SortedMap<String, String> more = new TreeMap<>(digests);
    for (String path : paths) {
      more.put(path, Sha256.of(store.open(path)));
    }
    return new Checksums(more);
  }

  /**
   * How these differ from the folder's SHA256SUMS: a problem for each file.
   *
   * @throws Refusal when line ends were changed, since every later check would fail for that reason
   */
  public List<Problem> against(RunStore store) throws IOException {
    if (!store.exists(FILE)) {
      return List.of(tampered(store, FILE, 1, "the file is missing"));
    }
    List<Problem> problems = new ArrayList<>();
    Set<String> unlisted = new TreeSet<>(digests.keySet());
    List<String> converted = new ArrayList<>();
    int number = 0;
    for (String line : lines(store)) {
      number++;
      if (line.isBlank()) {
        continue;
      }
      Matcher entry = LINE.matcher(line);
      if (!entry.matches()) {
        problems.add(tampered(store, FILE, number, "this line is not a digest and a path"));
      } else if (!unlisted.remove(entry.group(2))) {
        problems.add(tampered(store, FILE, number, entry.group(2) + " is listed but missing"));
      } else if (!entry.group(1).equals(digests.get(entry.group(2)))) {
        if (LineEnds.digests(store.open(entry.group(2))).contains(entry.group(1))) {
          converted.add(entry.group(2));
        } else {
          problems.add(tampered(store, entry.group(2), 1, "the file has changed since the run"));
        }
      }
    }
    unlisted.forEach(
        path -> problems.add(tampered(store, path, 1, "the file is not listed in " + FILE)));
    if (!converted.isEmpty()) {
      // Any other change is reported alone, so that it is never put down to line ends.
      throw new Refusal(problems.isEmpty() ? List.of(lineEnds(store, converted)) : problems);
    }
    return problems;
  }

  private static Problem lineEnds(RunStore store, List<String> paths) {
    return new Problem(
        store.shown(paths.get(0)),
        1,
        Code.TAMPERED,
        (paths.size() == 1
                ? "this file differs"
                : "this file and " + (paths.size() - 1) + " more differ")
            + " from "
            + FILE
            + " in line ends or a blank last line, so nothing further was checked. If git converted"
            + " them (core.autocrlf), put '* -text' in a .gitattributes file in the run folder,"
            + " delete the other files and check them out again. If an editor did, remove the blank"
            + " line or run dos2unix.");
  }

  /** One digest over what the arms did: the part of a run that cannot be derived again. */
  public String trajectories() {
    return over(RunFolder::isTrajectory);
  }

  /** One digest over the five stages. */
  public String stages() {
    return over(RunFolder::isInStage);
  }

  private String over(Predicate<String> wanted) {
    SortedMap<String, String> kept = new TreeMap<>(digests);
    kept.keySet().removeIf(path -> !wanted.test(path));
    return Sha256.of(new Checksums(kept).text().getBytes(UTF_8));
  }

  String text() {
    return digests.entrySet().stream()
        .map(file -> file.getValue() + "  " + file.getKey() + "\n")
        .collect(Collectors.joining());
  }

  private static Problem tampered(RunStore store, String path, int line, String how) {
    return new Problem(
        store.shown(path),
        line,
        Code.TAMPERED,
        how + ". Restore the run folder as the run left it.");
  }
}
