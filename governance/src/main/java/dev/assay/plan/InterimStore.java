package dev.assay.plan;

import dev.assay.io.file.AtomicOutput;
import dev.assay.run.LocalStore;
import dev.assay.run.RunFolder;
import dev.assay.run.RunStore;
import dev.assay.run.Stage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/**
 * Keeps the scores of an interim look in a temporary folder, and everything else in the run folder.
 * A run that is interrupted therefore shows no figures.
 */
record InterimStore(RunStore shared, String folder) implements RunStore, Closeable {
  InterimStore(RunStore shared) throws IOException {
    this(shared, Files.createTempDirectory("assay-look").toString());
  }

  private RunStore local() {
    return new LocalStore(Path.of(folder));
  }

  private RunStore holder(String path) {
    return path.startsWith(Stage.SCORES.folder()) || path.startsWith(RunFolder.PARTS)
        ? local()
        : shared;
  }

  @Override
  public InputStream open(String path) throws IOException {
    return holder(path).open(path);
  }

  @Override
  public byte[] bytes(String path) throws IOException {
    return holder(path).bytes(path);
  }

  @Override
  public AtomicOutput create(String path) throws IOException {
    return holder(path).create(path);
  }

  @Override
  public boolean writeIfAbsent(String path, byte[] bytes) throws IOException {
    return holder(path).writeIfAbsent(path, bytes);
  }

  @Override
  public boolean exists(String path) throws IOException {
    return holder(path).exists(path);
  }

  @Override
  public List<String> listAll(String path) throws IOException {
    return holder(path).listAll(path);
  }

  @Override
  public void delete(Collection<String> paths) throws IOException {
    for (String path : paths) {
      holder(path).delete(List.of(path));
    }
  }

  @Override
  public boolean canAppend() {
    return shared.canAppend();
  }

  @Override
  public OutputStream openToAppend(String path) throws IOException {
    return holder(path).openToAppend(path);
  }

  @Override
  public String shown(String path) {
    return shared.shown(path);
  }

  @Override
  public void close() throws IOException {
    local().delete(local().listAll(""));
    Path.of(folder).toFile().delete();
  }
}
