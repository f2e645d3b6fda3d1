package dev.assay.cli.view;

import dev.assay.problem.Refusal;
import dev.assay.run.ReadOnlyStore;
import dev.assay.run.RunStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads a run folder that may be a stranger's. It follows no link, since one could lead to any
 * file.
 */
record LinklessStore(RunStore store, String folder) implements ReadOnlyStore {
  @Override
  public InputStream open(String path) throws IOException {
    Path root = Path.of(folder).toRealPath();
    Path file = root.resolve(path);
    if (Files.isDirectory(root) && !file.toRealPath().equals(file)) {
      throw Refusal.invalid(
          shown(path),
          1,
          "this is a link, which the viewer does not follow. Put the file itself there.");
    }
    return store.open(path);
  }

  @Override
  public boolean exists(String path) throws IOException {
    return store.exists(path);
  }

  @Override
  public List<String> listAll(String below) throws IOException {
    return store.listAll(below);
  }

  @Override
  public String shown(String path) {
    return store.shown(path);
  }
}
