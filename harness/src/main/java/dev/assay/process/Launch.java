package dev.assay.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.io.json.Json;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes how to start a program: its command, folder and secret variables. The command does not
 * pass through a shell.
 *
 * @param secrets variables to set, whose values are kept out of every message
 */
public record Launch(List<String> words, Path folder, Map<String, String> secrets) {
  /** All that a child inherits, so that it cannot print a secret that Assay would not recognise. */
  private static final Set<String> INHERITED =
      Set.of(
          "PATH",
          "HOME",
          "USER",
          "LANG",
          "LC_ALL",
          "LC_CTYPE",
          "TZ",
          "TMPDIR",
          "TEMP",
          // Programs on Windows need these.
          "SYSTEMROOT",
          "USERPROFILE",
          "APPDATA",
          "LOCALAPPDATA",
          "PATHEXT",
          "COMSPEC");

  ProcessBuilder builder() {
    List<String> command = new ArrayList<>(words);
    if (namesAPath()) {
      // Windows would look for a relative path in Assay's own folder.
      command.set(0, folder.toAbsolutePath().resolve(words.get(0)).toString());
    }
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toAbsolutePath().toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> !INHERITED.contains(name.toUpperCase(Locale.ROOT)));
    builder.environment().putAll(secrets);
    builder.environment().put(Python.CHILD_VARIABLE, "1");
    return builder;
  }

  /** The text with each secret of at least {@code shortest} characters replaced by its name. */
  public String scrub(String text, int shortest) {
    // Longest first, since one secret may hold another.
    SortedMap<String, String> names =
        new TreeMap<>(
            Comparator.comparingInt(String::length)
                .reversed()
                .thenComparing(Comparator.naturalOrder()));
    secrets.forEach(
        (name, value) -> {
          if (value.length() >= shortest) {
            String quoted = new String(Json.bytes(value), UTF_8);
            names.put(value, name);
            names.put(quoted.substring(1, quoted.length() - 1), name);
          }
        });
    if (names.keySet().stream().noneMatch(text::contains)) {
      return text;
    }
    return Pattern.compile(
            names.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|")))
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement("[" + names.get(found.group()) + "]"));
  }

  /** The end of what a child wrote, fit for a message: one short line with no secret. */
  public String excerpt(String text) {
    String line = scrub(text, 1).replaceAll("[\\s\\p{Cc}]+", " ").strip();
    int length = line.codePointCount(0, line.length());
    return length <= 1000
        ? line
        : "..." + line.substring(line.offsetByCodePoints(0, length - 1000));
  }

  /**
   * A child's account of a failure, with no secret. It keeps its lines, so that a traceback can be
   * read. A long one loses its middle, since languages differ in which end names the error.
   */
  public String errorText(String text) {
    String kept = scrub(text, 1).replace("\r\n", "\n").replaceAll("[\\p{Cc}&&[^\\n]]", " ").strip();
    return kept.codePointCount(0, kept.length()) <= 4000
        ? kept
        : kept.substring(0, kept.offsetByCodePoints(0, 1000))
            + "\n...\n"
            + kept.substring(kept.offsetByCodePoints(kept.length(), -3000));
  }

  /** Whether the first word names a file that can be executed. It starts nothing. */
  boolean findsProgram() {
    String program = words.get(0);
    if (namesAPath()) {
      return executable(folder.toAbsolutePath().resolve(program).toFile());
    }
    return onPath(program, secrets.getOrDefault("PATH", System.getenv("PATH")), folder).isPresent();
  }

  private boolean namesAPath() {
    return words.get(0).contains("/") || words.get(0).contains(File.separator);
  }

  static Optional<File> onPath(String program, @Nullable String path, Path folder) {
    return Stream.of(requireNonNullElse(path, "").split(File.pathSeparator))
        .flatMap(
            entry ->
                Stream.of(program, program + ".exe")
                    .map(name -> folder.toAbsolutePath().resolve(entry).resolve(name).toFile()))
        .filter(Launch::executable)
        .findFirst();
  }

  private static boolean executable(File file) {
    return file.isFile() && file.canExecute();
  }

  @Override
  public String toString() {
    return words.toString();
  }
}
