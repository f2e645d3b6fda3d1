package dev.assay.file;

import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Lists a folder that a spec names as an input. */
public final class Folders {
  private static final int MOST_FILES = 10_000;

  private Folders() {}

  /** Whether a path within a folder is passed over, as editors' and systems' own files are. */
  public static boolean isHidden(String relative) {
    return relative.startsWith(".") || relative.contains("/.");
  }

  /** The files at any depth that are not hidden: sorted, relative and with forward slashes. */
  public static List<String> files(Path folder) {
    List<String> names = new ArrayList<>();
    try {
      collect(folder, "", names);
    } catch (IOException e) {
      throw Refusal.io(TextFiles.shown(folder), "list this folder", e);
    }
    Collections.sort(names);
    return names;
  }

  private static void collect(Path folder, String prefix, List<String> names) throws IOException {
    try (java.nio.file.DirectoryStream<Path> entries =
        Files.newDirectoryStream(folder.resolve(prefix))) {
      for (Path entry : entries) {
        String name = prefix + entry.getFileName();
        if (isHidden(name)) {
          continue;
        }
        // The lock holds text in NFC, so it could not give any other name back.
        if (!Normalizer.isNormalized(name, Normalizer.Form.NFC)
            || name.contains("\uFFFD")
            || !Problem.printable(name).equals(name)) {
          throw Refusal.invalid(
              TextFiles.shown(entry),
              1,
              "this name would not be the same on every system. Rename it in plain ASCII.");
        }
        if (Files.isDirectory(entry, java.nio.file.LinkOption.NOFOLLOW_LINKS)) {
          collect(folder, name + "/", names);
        } else if (Files.isRegularFile(entry)) {
          names.add(name);
        } else {
          throw Refusal.invalid(
              TextFiles.shown(entry),
              1,
              "only files, links to files and folders can be pinned. Copy what this stands for, or"
                  + " remove it.");
        }
        if (names.size() > MOST_FILES) {
          throw Refusal.invalid(
              TextFiles.shown(folder),
              1,
              "the folder holds more than the limit of " + MOST_FILES + " files. Split it.");
        }
      }
    }
  }

  /** What the path of each file in a folder starts with, given the folder's path in a spec. */
  public static String prefix(String folder) {
    return folder.endsWith("/") ? folder : folder + "/";
  }

  /** Those of some pinned paths that lie in a folder, sorted. */
  public static List<String> within(String folder, Collection<String> paths) {
    String prefix = prefix(folder);
    return paths.stream()
        .filter(path -> path.startsWith(prefix) && !isHidden(path.substring(prefix.length())))
        .sorted()
        .toList();
  }
}
