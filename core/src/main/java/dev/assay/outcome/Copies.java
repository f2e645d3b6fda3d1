package dev.assay.outcome;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.io.digest.Sha256;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Finds tasks that have the same content under different ids. It keeps a hash of each task. */
public final class Copies {
  /** Characters that show nothing, though Unicode counts them as letters or marks. */
  private static final String BLANKS = "\u034f\u115f\u1160\u2800";

  private static final int GROUP = 100;

  private final Map<String, Long> hashes = new HashMap<>();
  private final List<Content> waiting = new ArrayList<>();
  private CompletableFuture<Void> hashing = CompletableFuture.allOf();

  private record Content(String task, String text) {}

  /** Adds a content of a task. A task may have several, in any order. */
  public void add(TaskInfo task, String content) {
    waiting.add(new Content(task.key(), content));
    if (waiting.size() == GROUP) {
      hashWaiting();
    }
  }

  /** Tasks are read on one thread, so a second one hashes each group while the next is read. */
  private void hashWaiting() {
    hashing.join();
    List<Content> group = List.copyOf(waiting);
    waiting.clear();
    hashing = CompletableFuture.runAsync(() -> group.forEach(this::hash));
  }

  private void hash(Content content) {
    String digest = Sha256.of(folded(content.text).getBytes(UTF_8));
    hashes.merge(content.task, HexFormat.fromHexDigitsToLong(digest, 0, 16), Long::sum);
  }

  /** The same tasks, in which each one that has a copy names the first of its kind. */
  public List<TaskIndex.Member> mark(List<TaskIndex.Member> members) {
    hashing.join();
    waiting.forEach(this::hash);
    waiting.clear();
    Map<Long, String> first = new HashMap<>();
    Set<Long> repeated = new HashSet<>();
    hashes.forEach(
        (key, hash) ->
            first.merge(
                hash,
                key,
                (a, b) -> {
                  repeated.add(hash);
                  return a.compareTo(b) < 0 ? a : b;
                }));
    return members.stream()
        .map(
            member -> {
              Long hash = hashes.get(member.task().key());
              return repeated.contains(hash) ? member.withSameAs(first.get(hash)) : member;
            })
        .toList();
  }

  /**
   * A text without its case, Unicode form, spacing and invisible characters. One space stays
   * between digits, since "1 23" and "12 3" are different numbers.
   */
  public static String folded(String text) {
    char[] normal = Normalizer.normalize(text, Normalizer.Form.NFKD).toCharArray();
    // A change of case keeps a character's length, and a space is written only in place of one, so
    // this folds in place.
    int length = 0;
    boolean afterDigit = false;
    boolean spaced = false;
    for (int i = 0; i < normal.length; ) {
      char unit = normal[i];
      if (unit >= 'a' && unit <= 'z') {
        // Most characters are these, and need no look-up.
        normal[length++] = normal[i++];
        afterDigit = false;
        continue;
      }
      int c = Character.codePointAt(normal, i);
      i += Character.charCount(c);
      if (c == ' ' || Character.isWhitespace(c)) {
        spaced = true;
      } else if (!isInvisible(c)) {
        boolean digit = Character.isDigit(c);
        if (spaced && afterDigit && digit) {
          normal[length++] = ' ';
        }
        length +=
            Character.toChars(Character.toLowerCase(Character.toUpperCase(c)), normal, length);
        afterDigit = digit;
        spaced = false;
      }
    }
    return new String(normal, 0, length);
  }

  private static boolean isInvisible(int c) {
    return Character.isIdentifierIgnorable(c)
        || (c > Byte.MAX_VALUE
            && (BLANKS.indexOf(c) >= 0
                || Character.UnicodeBlock.VARIATION_SELECTORS.equals(
                    Character.UnicodeBlock.of(c))));
  }
}
