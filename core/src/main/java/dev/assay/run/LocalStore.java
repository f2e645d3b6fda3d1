package dev.assay.run;

import dev.assay.io.file.AtomicFileOutput;
import dev.assay.io.file.AtomicOutput;
import dev.assay.io.file.TextFiles;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Reads and writes a run folder on a local or mounted file system. */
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
  public AtomicOutput create(String path) throws IOException {
    return AtomicFileOutput.create(resolve(path));
  }

  @Override
  public boolean writeIfAbsent(String path, byte[] bytes) throws IOException {
    try (AtomicFileOutput draft = AtomicFileOutput.create(resolve(path))) {
      draft.write(bytes);
      return draft.commitIfAbsent();
    }
  }

  @Override
  public boolean canAppend() {
    return true;
  }

  @Override
  public OutputStream openToAppend(String path) throws IOException {
    try {
      return new FileOutputStream(resolve(path).toFile(), true);
    } catch (FileNotFoundException absent) {
      write(path, new byte[0]);
      return new FileOutputStream(resolve(path).toFile(), true);
    }
  }

  @Override
  public byte[] bytes(String path) throws IOException {
    return Files.readAllBytes(resolve(path));
  }

  @Override
  public boolean exists(String path) {
    return Files.exists(resolve(path));
  }

  @Override
  public List<String> listAll(String folder) throws IOException {
    if (!Files.isDirectory(resolve(folder))) {
      return List.of();
    }
    Path start = resolve(folder).toRealPath();
    String prefix = folder.isEmpty() ? "" : folder + "/";
    List<String> paths = new ArrayList<>();
    Files.walkFileTree(
        start,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes kind) {
            paths.add(prefix + start.relativize(file).toString().replace(File.separatorChar, '/'));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure)
              throws IOException {
            // Another writer's draft may be renamed as it is being listed.
            return failure instanceof NoSuchFileException
                ? FileVisitResult.CONTINUE
                : super.visitFileFailed(file, failure);
          }
        });
    Collections.sort(paths);
    return paths;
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
