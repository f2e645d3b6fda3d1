package dev.assay.audit;

import dev.assay.io.file.StrayFiles;
import dev.assay.io.file.TextFiles;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.run.ReadOnlyStore;
import dev.assay.run.RunFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;

/** Reads a run folder inside a zip file, without unpacking it. */
public final class ZipStore implements ReadOnlyStore, Closeable {
  private static final long serialVersionUID = 1L;
  private static final long MOST_EXPANDED_BYTES = 64L << 30;
  private static final int MOST_EXPANSION = 500;

  private final transient ZipFile zip;
  private final SortedMap<String, String> entries = new TreeMap<>();
  private final String name;

  private ZipStore(ZipFile zip, String name) {
    this.zip = zip;
    this.name = name;
  }

  /** Opens a zip that holds one run, at its top or in a folder. */
  public static ZipStore open(Path file) throws IOException {
    ZipStore store = new ZipStore(new ZipFile(file.toFile()), TextFiles.shown(file));
    try {
      store.index(Files.size(file));
    } catch (Refusal refusal) {
      store.close();
      throw refusal;
    }
    return store;
  }

  private void index(long size) {
    List<String> names =
        zip.stream().map(ZipEntry::getName).filter(path -> !slashed(path).endsWith("/")).toList();
    if (zip.stream().mapToDouble(ZipEntry::getSize).sum()
        > Math.min(MOST_EXPANDED_BYTES, (1 << 26) + size * MOST_EXPANSION)) {
      throw Refusal.invalid(
          name,
          1,
          "the zip expands past the limit of 64 GiB, or "
              + MOST_EXPANSION
              + " times its size. If you trust it, unpack it and audit the folder.");
    }
    List<String> roots =
        names.stream()
            .map(ZipStore::slashed)
            .filter(path -> ("/" + path).endsWith("/" + RunFolder.MANIFEST))
            .filter(path -> !StrayFiles.isStray(path))
            .distinct()
            .toList();
    if (roots.size() != 1) {
      throw Refusal.invalid(
          name,
          1,
          "the zip holds "
              + roots.size()
              + " run folders. Give one that holds a single run, with its "
              + RunFolder.MANIFEST
              + ".");
    }
    String root = roots.get(0).substring(0, roots.get(0).length() - RunFolder.MANIFEST.length());
    for (String path : names.stream().filter(each -> slashed(each).startsWith(root)).toList()) {
      if (entries.put(slashed(path).substring(root.length()), path) != null) {
        throw new Refusal(
            new Problem(
                name,
                1,
                Code.TAMPERED,
                "the zip holds "
                    + path
                    + " twice, so tools may disagree on its content. Ask for the folder."));
      }
    }
  }

  /** Some Windows archivers write backslashes, which no path of a run holds. */
  private static String slashed(String path) {
    return path.replace('\\', '/');
  }

  @Override
  public InputStream open(String path) throws IOException {
    if (!exists(path)) {
      throw new NoSuchFileException(shown(path));
    }
    ZipEntry entry = zip.getEntry(entries.get(path));
    // No further than its stated size, by which the limit was checked.
    return BoundedInputStream.builder()
        .setInputStream(zip.getInputStream(entry))
        .setMaxCount(entry.getSize() + 1)
        .get();
  }

  @Override
  public boolean exists(String path) {
    return entries.containsKey(path);
  }

  @Override
  public List<String> listAll(String folder) {
    return entries.keySet().stream()
        .filter(path -> folder.isEmpty() || path.startsWith(folder + "/"))
        .toList();
  }

  @Override
  public String shown(String path) {
    return path.isEmpty() ? name : name + "!" + path;
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
