package dev.assay.governance.prose;

import dev.assay.io.file.TextFiles;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Holds the sentences of a Markdown, LaTeX or plain text document, for the checks on forbidden
 * claims and citations.
 *
 * @param problems malformed markers, and markup that could not be read
 * @param inputs the files that it includes, whose sentences it has too
 * @param unread a note for each input that could not be found
 */
public record WriteUp(
    String name,
    List<Sentence> sentences,
    List<Problem> problems,
    Set<Path> inputs,
    List<String> unread) {
  static final int LIMIT = 16 << 20;
  private static final Set<String> BINARY =
      Set.of("pdf", "doc", "docx", "odt", "rtf", "pptx", "xlsx", "epub", "pages", "zip", "gz");

  /** A byte order mark, and the colour codes of text that was copied from a terminal. */
  private static final Pattern NOT_TEXT = Pattern.compile("^\\ufeff|\\e\\[[\\d;]{0,40}+m");

  /** Reads a file of at most 16 MiB, once {@code variables} has rewritten its source. */
  public static WriteUp read(Path file, UnaryOperator<String> variables) {
    String name = TextFiles.shown(file);
    if (BINARY.contains(extension(name))) {
      throw notText(name);
    }
    return parse(
        name, variables.apply(TextFiles.read(file, LIMIT)), new LatexInputs(file, variables));
  }

  /** Reads text in the format that the name's extension gives. */
  public static WriteUp parse(String name, String text) {
    return parse(name, text, new LatexInputs(null, UnaryOperator.identity()));
  }

  private static WriteUp parse(String name, String text, LatexInputs inputs) {
    String extension = extension(name);
    if (BINARY.contains(extension) || text.startsWith("%PDF-") || text.indexOf('\0') >= 0) {
      throw notText(name);
    }
    String source = source(text);
    List<Problem> problems = new ArrayList<>();
    List<Passage> passages =
        switch (extension) {
          case "md", "markdown", "qmd", "rmd" -> Markdown.read(source);
          case "mdx" -> Markdown.read(source.replace("{/*", "<!--").replace("*/}", "-->"));
          case "tex" -> Latex.read(name, source, problems, inputs);
          default -> PlainText.read(source);
        };
    Map<String, List<Passage>> files = new LinkedHashMap<>(Map.of(name, passages));
    files.putAll(inputs.passages);
    SentenceCleaner cleaner =
        new SentenceCleaner(files.values().stream().flatMap(List::stream).toList());
    List<Sentence> sentences = new ArrayList<>();
    files.forEach(
        (file, own) -> {
          Splitter splitter = new Splitter(file, cleaner, problems);
          own.stream()
              .flatMap(passage -> splitter.split(passage).stream())
              .sorted(Comparator.comparingLong(Sentence::line))
              .forEach(sentences::add);
        });
    return new WriteUp(
        name, List.copyOf(sentences), List.copyOf(problems), inputs.files, inputs.unread);
  }

  static String source(String text) {
    return NOT_TEXT.matcher(text).replaceAll("").replace("\r\n", "\n").replace('\r', '\n');
  }

  private static String extension(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  private static Refusal notText(String name) {
    return Refusal.invalid(
        name,
        1,
        "this is not a text file. Give its Markdown or LaTeX source, or export it as plain text.");
  }
}
