package dev.assay.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** The engine's side of running scripts that use Assay's Python package. */
final class Python {
  /** Set for every child. It tells a decorated script to answer requests. */
  static final String CHILD_VARIABLE = "ASSAY_SUBPROCESS";

  /** How the package begins each reply. */
  private static final byte[] REPLY_START = "{\"assay\":1,".getBytes(ISO_8859_1);

  private static final Pattern IMPORT = Pattern.compile("\\b(import|from) [\\w., ]*\\bassay\\b");
  private static final Pattern DECORATOR =
      Pattern.compile("(?m)^[ \\t]*(@(\\w+\\.)?|(\\w+ *= *)?assay\\.)(agent|scorer) *([(#]|$)");

  private Python() {}

  /**
   * Replaces a bare {@code python} or {@code python3} with the interpreter that started Assay, if
   * one did. Its environment need not be activated, and on Windows it has no {@code python3}.
   */
  static List<String> withInterpreter(List<String> command) {
    String interpreter = System.getProperty("assay.python");
    List<String> words = new ArrayList<>(command);
    if (interpreter != null && List.of("python", "python3").contains(words.get(0))) {
      words.set(0, interpreter);
    }
    return words;
  }

  /**
   * Whether the command names a script with a decorated function. Such a script may print before
   * any of the package's code has run, so only its source can show that those lines are no replies.
   */
  static boolean isDecorated(Launch launch) throws IOException {
    for (String word : launch.words()) {
      File script =
          new File(word).isAbsolute()
              ? new File(word)
              : new File(launch.folder().toAbsolutePath().toFile(), word);
      if (word.endsWith(".py") && script.isFile()) {
        String source = Files.readString(script.toPath(), ISO_8859_1);
        if (IMPORT.matcher(source).find() && DECORATOR.matcher(source).find()) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean isReply(byte[] line) {
    return Arrays.equals(REPLY_START, Arrays.copyOf(line, REPLY_START.length));
  }
}
