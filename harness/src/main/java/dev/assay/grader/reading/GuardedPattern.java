package dev.assay.grader.reading;

import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * A pattern that is tried only on a text with one of some cheap signs. Most replies need few of a
 * reading's patterns, and trying them all would cost more than the call to the model.
 */
final class GuardedPattern {
  private final Pattern pattern;

  /** The signs that start with each ASCII character. */
  private final char[][][] signsAt = new char[Byte.MAX_VALUE + 1][0][];

  /** Every match in an ASCII text must hold one of the signs, in upper or lower case. */
  GuardedPattern(String pattern, String... signs) {
    this.pattern = Pattern.compile(pattern);
    for (String sign : signs) {
      char first = sign.charAt(0);
      char[][] alike = Arrays.copyOf(signsAt[first], signsAt[first].length + 1);
      alike[alike.length - 1] = sign.toCharArray();
      signsAt[first] = alike;
      signsAt[Character.toUpperCase(first)] = alike;
    }
  }

  Pattern pattern() {
    return pattern;
  }

  boolean mayMatch(String text) {
    char[] chars = text.toCharArray();
    for (int at = 0; at < chars.length; at++) {
      if (chars[at] >= signsAt.length) {
        return true;
      }
      for (char[] sign : signsAt[chars[at]]) {
        if (isAt(sign, chars, at)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isAt(char[] sign, char[] text, int at) {
    int same = 1;
    // Setting this bit makes a capital small, and at worst lets an unneeded search go ahead.
    while (same < sign.length
        && at + same < text.length
        && (text[at + same] | ' ') == (sign[same] | ' ')) {
      same++;
    }
    return same == sign.length;
  }

  boolean isIn(String text) {
    return mayMatch(text) && pattern.matcher(text).find();
  }

  String replace(String text, String replacement) {
    return mayMatch(text) ? pattern.matcher(text).replaceAll(replacement) : text;
  }
}
