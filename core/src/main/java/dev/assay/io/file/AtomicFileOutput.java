package dev.assay.io.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.locks.LockSupport;

/** Writes a local file atomically, by writing it under a temporary name and then renaming it. */
public final class AtomicFileOutput extends AtomicOutput {
  private static final int MOST_ATTEMPTS = 100;

  private final FileChannel channel;
  private final Path temporary;
  private final Path target;
  private boolean committed;

  private AtomicFileOutput(FileChannel channel, Path temporary, Path target) {
    super(Channels.newOutputStream(channel));
    this.channel = channel;
    this.temporary = temporary;
    this.target = target;
  }

  public static AtomicFileOutput create(Path target) throws IOException {
    Path folder = requireNonNull(target.toAbsolutePath().getParent());
    Path temporary = folder.resolve(temporary(target.getFileName().toString()));
    for (int attempt = 1; ; attempt++) {
      try {
        if (!Files.isDirectory(folder)) {
          Files.createDirectories(folder);
        }
        return new AtomicFileOutput(
            FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
            temporary,
            target);
      } catch (NoSuchFileException | FileAlreadyExistsException e) {
        // A folder is deleted with its last file, which another thread may be deleting just now.
        if (attempt == MOST_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** Waits until what was written would survive a power cut. */
  void sync() throws IOException {
    flush();
    channel.force(true);
  }

  @Override
  public void commit() throws IOException {
    flush();
    channel.close();
    for (int attempt = 1; !committed; attempt++) {
      try {
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        committed = true;
      } catch (AccessDeniedException e) {
        // Windows does not replace a file while it is being read, as those of progress often are.
        if (attempt == MOST_ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(10_000_000);
      }
    }
  }

  /** Commits unless the target exists, and says whether it did. */
  public boolean commitIfAbsent() throws IOException {
    flush();
    channel.close();
    try {
      linkOrMove();
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  private void linkOrMove() throws IOException {
    try {
      // A rename would replace the target, whereas a link fails. Closing removes the old name.
      Files.createLink(target, temporary);
    } catch (FileAlreadyExistsException e) {
      throw e;
    } catch (FileSystemException | UnsupportedOperationException noHardLinks) {
      // This looks for the target and then renames, so two writers at one instant may both succeed.
      Files.move(temporary, target);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
    if (!committed) {
      Files.deleteIfExists(temporary);
    }
  }
}
