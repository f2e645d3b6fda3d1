package dev.assay.cli.export;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes text and tables in the two formats that papers are written in. */
enum Markup {
  MARKDOWN("md") {
    @Override
    String text(String plain) {
      // A hyphen, a number or an underscore is markup only at the start of a line or of a word.
      return oneLine(plain)
          .replaceAll(
              "[\\\\`*\\[\\]<>|#$&~^{}@]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|^[-+=:](?!\\d)|(?<=^\\d{1,9})[.)](?!\\d)",
              "\\\\$0");
    }

    @Override
    String table(List<Column> columns, String note) {
      List<String> lines = rows(columns, joining(" | ", "| ", " |\n"));
      lines.add(
          1,
          columns.stream()
              .map(column -> column.numeric ? "---:" : "---")
              .collect(joining(" | ", "| ", " |\n")));
      return String.join("", lines) + (note.isEmpty() ? "" : "\n" + text(note) + "\n");
    }
  },
  LATEX("tex") {
    @Override
    String text(String plain) {
      return SPECIAL
          .matcher(oneLine(plain))
          .replaceAll(found -> Matcher.quoteReplacement(latex(found.group())));
    }

    @Override
    String table(List<Column> columns, String note) {
      List<String> lines = rows(columns, joining(" & ", "", " \\\\\n"));
      lines.add(1, "\\midrule\n");
      return columns.stream()
              .map(column -> column.numeric ? "r" : "l")
              .collect(joining("", "\\begin{tabular}{@{}", "@{}}\n\\toprule\n"))
          + String.join("", lines)
          + "\\bottomrule\n"
          + (note.isEmpty()
              ? ""
              : "\\multicolumn{"
                  + columns.size()
                  + "}{@{}l@{}}{\\footnotesize "
                  + text(note)
                  + "} \\\\\n")
          + "\\end{tabular}\n";
    }
  };

  private static final Pattern SPECIAL =
      Pattern.compile("[0-9a-f]{64}|(?<![\\w.-])-(?=\\d)|--|[\\\\{}$&#%_~^<>|\\[\\]*\"`]");

  final String extension;

  /** One column of a table, whose first cell is its heading. */
  record Column(boolean numeric, List<String> cells) {
    static <T> Column of(String heading, boolean numeric, List<T> rows, Function<T, String> cell) {
      return new Column(
          numeric, Stream.concat(Stream.of(heading), rows.stream().map(cell)).toList());
    }

    boolean isBlank() {
      return cells.stream().skip(1).allMatch(String::isEmpty);
    }
  }

  Markup(String extension) {
    this.extension = extension;
  }

  /** Plain text, on one line, in which nothing can be read as markup. */
  abstract String text(String plain);

  abstract String table(List<Column> columns, String note);

  final List<String> rows(List<Column> columns, Collector<CharSequence, ?, String> line) {
    return IntStream.range(0, columns.get(0).cells.size())
        .mapToObj(row -> columns.stream().map(column -> text(column.cells.get(row))).collect(line))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  static String oneLine(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC)
        .replaceAll("[\\p{Cf}\\p{Cn}\\p{Cs}]", "")
        .replaceAll("[\\p{Cc}\\p{Z}]++", " ")
        .strip();
  }

  private static String latex(String special) {
    return switch (special) {
      case "\\" -> "\\textbackslash{}";
      case "~" -> "\\textasciitilde{}";
      case "^" -> "\\textasciicircum{}";
      case "<" -> "\\textless{}";
      case ">" -> "\\textgreater{}";
      case "|" -> "\\textbar{}";
      case "`" -> "\\textasciigrave{}";
      case "\"" -> "''";
      case "--" -> "-{}-{}";
      case "-" -> "\\mbox{$-$}";
      // After the end of a table's row, these would be read as its options.
      case "[", "]", "*" -> "{" + special + "}";
      // A digest is wider than a column, so it may break anywhere.
      default ->
          special.length() == 1
              ? "\\" + special
              : "\\texttt{"
                  + special.replaceAll("(?<=\\G.{4})(?!$)", "\\\\hspace{0pt plus .5pt}")
                  + "}";
    };
  }
}
