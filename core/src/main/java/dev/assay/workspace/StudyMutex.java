package dev.assay.workspace;

import static java.util.Objects.requireNonNull;

import dev.assay.io.file.TextFiles;
import dev.assay.problem.Code;
import dev.assay.problem.Refusal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps two commands from changing one study at once. It uses the operating system's file lock,
 * which is released however the process ends.
 */
public final class StudyMutex {
  private StudyMutex() {}

  /** Does the work while holding the study, or refuses if another command holds it. */
  public static <T> T holding(Study study, Supplier<T> work) {
    Path file = file(study.workspace(), study.name());
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      try (FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        Object opened = identity(file);
        // A holder deletes the file as it leaves, so the one that we locked may be gone.
        if (channel.tryLock() != null && Objects.equals(opened, identity(file))) {
          try {
            return work.get();
          } finally {
            Files.deleteIfExists(file);
          }
        }
      }
    } catch (OverlappingFileLockException | NoSuchFileException e) {
      throw busy(study);
    } catch (IOException e) {
      throw Refusal.io(TextFiles.shown(file), "write in the workspace", e);
    }
    throw busy(study);
  }

  /**
   * Whether a command is working on the study now. A killed one leaves its file, but not its lock.
   */
  public static boolean isHeld(Workspace workspace, String study) {
    try (FileChannel channel = FileChannel.open(file(workspace, study), StandardOpenOption.READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (OverlappingFileLockException e) {
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static Path file(Workspace workspace, String study) {
    return workspace.lock(study).resolveSibling("." + study + ".busy");
  }

  private static @Nullable Object identity(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  private static Refusal busy(Study study) {
    return new Refusal(
        study.problem(
            "/spec/study",
            Code.INVALID,
            study.name()
                + " is already running in another assay process. Wait for that one to end, or stop"
                + " it."));
  }
}
