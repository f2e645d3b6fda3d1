package dev.assay.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.io.digest.Sha256;
import java.util.Base64;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A fragment of HTML, for the report or the viewer. Any child that is not already a fragment is
 * treated as text, and is escaped and limited in length here, so that a user's or a model's words
 * cannot become markup.
 */
public final class Html {
  public static final Html NONE = new Html("");
  private static final int LONGEST_TEXT = 4000;
  private static final Set<String> VOID = Set.of("br", "hr", "input", "link", "meta");
  private final String markup;

  /** An attribute, given among a tag's children. Its name is always the program's own. */
  public record Attribute(String name, String value) {}

  private Html(String markup) {
    this.markup = markup;
  }

  /** The whole page. Its policy allows the program's stylesheet, and nothing else. */
  static String page(String title, String stylesheet, Html body) {
    String digest =
        Base64.getEncoder()
            .encodeToString(HexFormat.of().parseHex(Sha256.of(stylesheet.getBytes(UTF_8))));
    return """
    <!DOCTYPE html>
    <html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-%s'; img-src data:; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    %s<style>%s</style></head>
    %s</html>
    """
        .formatted(digest, tag("title", title).markup, stylesheet, tag("body", body).markup);
  }

  /** An element, named like {@code td.figure} with its classes. Lists and streams are flattened. */
  public static Html tag(String selector, Object... children) {
    List<String> names = List.of(selector.split("\\.", -1));
    StringBuilder open = new StringBuilder("<").append(names.get(0));
    StringBuilder inner = new StringBuilder();
    if (names.size() > 1) {
      append(open, inner, at("class", String.join(" ", names.subList(1, names.size()))));
    }
    append(open, inner, List.of(children));
    return new Html(
        open + ">" + (VOID.contains(names.get(0)) ? "" : inner + "</" + names.get(0) + ">"));
  }

  /** Text of any length. */
  public static Html whole(String text) {
    StringBuilder escaped = new StringBuilder();
    escape(escaped, text);
    return new Html(escaped.toString());
  }

  public String markup() {
    return markup;
  }

  /** Attributes, as names and values in turn. */
  public static List<Attribute> at(Object... pairs) {
    return IntStream.range(0, pairs.length / 2)
        .mapToObj(
            i ->
                new Attribute(
                    pairs[2 * i].toString(),
                    pairs[2 * i + 1] instanceof Double number
                        ? Numerals.fixed(number, 1)
                        : pairs[2 * i + 1].toString()))
        .toList();
  }

  /** The beginning and end of a long text, and how much lies between. */
  static String clip(String text, int most) {
    int length = text.codePointCount(0, text.length());
    if (length <= most + most / 4) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, most / 2))
        + " […"
        + Numerals.count(length - most / 2 * 2)
        + " characters left out…] "
        + text.substring(text.offsetByCodePoints(text.length(), -(most / 2)));
  }

  private static void append(StringBuilder open, StringBuilder inner, Object child) {
    if (child instanceof Html html) {
      inner.append(html.markup);
    } else if (child instanceof Attribute attribute) {
      escape(open.append(' ').append(attribute.name).append("=\""), attribute.value);
      open.append('"');
    } else if (child instanceof Collection<?> many) {
      many.forEach(each -> append(open, inner, each));
    } else if (child instanceof Stream<?> many) {
      many.forEachOrdered(each -> append(open, inner, each));
    } else {
      escape(inner, clip(child.toString(), LONGEST_TEXT));
    }
  }

  private static void escape(StringBuilder out, String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '&' -> out.append("&amp;");
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        case '"' -> out.append("&quot;");
        case '\n', '\r', '\t' -> out.append(c);
        default -> out.append(Character.isISOControl(c) || reorders(c) ? '�' : c);
      }
    }
  }

  /** A direction override could make the figures beside it read backwards. */
  private static boolean reorders(char c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  }

  public boolean isEmpty() {
    return markup.isEmpty();
  }
}
