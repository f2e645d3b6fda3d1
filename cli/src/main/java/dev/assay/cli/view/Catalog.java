package dev.assay.cli.view;

import static java.util.Objects.requireNonNull;

import dev.assay.cli.workflow.StoredRun;
import dev.assay.governance.citation.CitedStudy;
import dev.assay.problem.Problem;
import dev.assay.run.LocalStore;
import dev.assay.run.Run;
import dev.assay.run.RunFolder;
import dev.assay.workspace.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the studies and runs that the viewer may show: those of a workspace, or one run alone. */
public final class Catalog implements Closeable {
  private static final int MOST_OPEN = 3;

  private final @Nullable Workspace workspace;
  private final @Nullable StoredRun single;
  private final Path place;
  private final ExecutorService background = Executors.newCachedThreadPool();
  private final Map<String, OpenRun> open = new LinkedHashMap<>(16, 0.75f, true);

  private Catalog(@Nullable Workspace workspace, @Nullable StoredRun single, Path place) {
    this.workspace = workspace;
    this.single = single;
    this.place = place;
  }

  public static Catalog of(Workspace workspace) {
    return new Catalog(workspace, null, workspace.root());
  }

  /** A run's folder, or a zip of one. */
  public static Catalog ofRun(Path path) throws IOException {
    StoredRun stored = StoredRun.open(path);
    stored.manifest();
    return new Catalog(null, stored, path);
  }

  Optional<Workspace> workspace() {
    return Optional.ofNullable(workspace);
  }

  /**
   * The names of the runs. A single run has the name that its folder would have in its workspace,
   * so that links work in both.
   */
  List<String> runs() throws IOException {
    if (single != null) {
      Run run = new StoredRun(new LinklessStore(single.store(), place.toString())).run();
      return List.of(
          run.attempt().pilot()
              ? CitedStudy.nameOf(run)
              : RunFolder.name(run.lock().study(), run.attempt().build()));
    }
    Path runs = requireNonNull(workspace).runs();
    if (!Files.isDirectory(runs)) {
      return List.of();
    }
    try (Stream<Path> folders = Files.list(runs)) {
      return folders
          .filter(folder -> Files.exists(folder.resolve(RunFolder.MANIFEST)))
          .map(folder -> folder.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  /** A run as it is now. What has been read of a finished one is kept. */
  synchronized OpenRun run(String name) throws IOException {
    if (!runs().contains(name)) {
      throw Response.notFound("run " + Problem.quote(name));
    }
    Path folder = workspace == null ? place : workspace.runs().resolve(name);
    StoredRun stored =
        new StoredRun(
            new LinklessStore(
                single == null ? new LocalStore(folder) : single.store(), folder.toString()));
    OpenRun known = open.get(name);
    if (known == null || !known.manifest.equals(stored.manifest())) {
      Optional.ofNullable(known).ifPresent(OpenRun::cancel);
      open.put(name, new OpenRun(name, folder, stored, background));
      if (open.size() > MOST_OPEN) {
        requireNonNull(open.remove(open.keySet().iterator().next())).cancel();
      }
    }
    return requireNonNull(open.get(name));
  }

  /**
   * Whether a file, once links are followed, is in a workspace and is not one that holds secrets.
   */
  static boolean isOwn(Path file, Workspace workspace) throws IOException {
    if (!Files.exists(file)) {
      return file.toAbsolutePath().normalize().startsWith(workspace.root());
    }
    Path real = file.toRealPath();
    return real.startsWith(workspace.root().toRealPath())
        && !real.getFileName().toString().startsWith(".env");
  }

  @Override
  public synchronized void close() throws IOException {
    open.values().forEach(OpenRun::cancel);
    background.shutdownNow();
    if (single != null) {
      single.close();
    }
  }
}
