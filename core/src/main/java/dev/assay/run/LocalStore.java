package dev.assay.run;

import dev.assay.file.Draft;
import dev.assay.file.FileDraft;
import dev.assay.file.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A run folder on a file system. */
public final class LocalStore implements RunStore {
  private static final long serialVersionUID = 1L;

  private final String root;

  public LocalStore(Path root) {
    this.root = root.toAbsolutePath().normalize().toString();
  }

  @Override
  public InputStream open(String path) throws IOException {
    return Files.newInputStream(resolve(path));
  }

  @Override
  public Draft create(String path) throws IOException {
    return FileDraft.create(resolve(path));
  }

  @Override
  public boolean exists(String path) {
    return Files.exists(resolve(path));
  }

  @Override
  public List<String> list(String folder) throws IOException {
    if (!Files.isDirectory(resolve(folder))) {
      return List.of();
    }
    Path start = resolve(folder).toRealPath();
    String prefix = folder.isEmpty() ? "" : folder + "/";
    try (Stream<Path> files =
        Files.find(start, Integer.MAX_VALUE, (file, kind) -> !kind.isDirectory())) {
      return files
          .map(
              file ->
                  prefix
                      + start.relativize(file).toString().replace(java.io.File.separatorChar, '/'))
          .sorted()
          .toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void delete(Collection<String> paths) throws IOException {
    SortedSet<Path> folders = new TreeSet<>(Comparator.reverseOrder());
    for (String path : paths) {
      Files.deleteIfExists(resolve(path));
      for (Path folder = Path.of(path).getParent(); folder != null; folder = folder.getParent()) {
        folders.add(folder);
      }
    }
    // Deepest first. Deleting a folder that still holds files does nothing.
    folders.forEach(folder -> resolve(folder.toString()).toFile().delete());
  }

  @Override
  public String shown(String path) {
    return TextFiles.shown(resolve(path));
  }

  private Path resolve(String path) {
    return Path.of(root, path);
  }
}
