package dev.assay.io.file;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Recognises the files that file managers, editors, git and interrupted writes leave in a folder.
 * Assay leaves them out when it lists a folder, so it never reads one by accident.
 */
public final class StrayFiles {
  private static final Pattern NAME =
      Pattern.compile(
          String.join(
              "|",
              "\\.DS_Store|\\._.*|\\.localized|Icon\r|\\.directory",
              "(eh)?Thumbs\\.db|desktop\\.ini",
              "\\.git(attributes|ignore|keep)",
              "#.*#|\\.#.*|~\\$.*|~.*\\.tmp|\\.~lock\\..*#",
              // Endings are tested by looking back from the end, which is quicker than
              // backtracking.
              ".*+(?<=~|\\.bak|\\.sw[m-p]|\\.kate-swp|:Zone\\.Identifier|"
                  + Pattern.quote(AtomicOutput.SUFFIX)
                  + ")"),
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  private static final Set<String> FOLDERS =
      Set.of(".ipynb_checkpoints", "__MACOSX", ".AppleDouble", ".git");

  private StrayFiles() {}

  /** Whether a relative path, with forward slashes, is that of such a file. */
  public static boolean isStray(String path) {
    List<String> names = List.of(path.split("/", -1));
    return NAME.matcher(names.get(names.size() - 1)).matches()
        || names.stream().anyMatch(FOLDERS::contains);
  }
}
