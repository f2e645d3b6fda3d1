package dev.assay.governance.prose;

import static java.util.Objects.requireNonNullElse;

import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Extracts the prose of a LaTeX file in one pass, as it would read when typeset. */
final class Latex {
  private static final Pattern PLAIN = Pattern.compile("[^\\\\%{}$~&`'\\n-]++");
  private static final Pattern NAME = Pattern.compile("(?s)([A-Za-z]++)\\*?[ \\t]*+|(.)");
  private static final Pattern BLANK_LINE = Pattern.compile("[ \\t]*+(?=\\n)");
  private static final Pattern INDENT = Pattern.compile("[ \\t]*+");
  private static final Pattern OPTION = Pattern.compile("\\[(?!assay)[^\\[\\]]{0,300}+\\]");
  private static final Pattern LENGTH = Pattern.compile("\\*?\\[-?[\\d.]{1,9}[a-z]{2}\\]");
  private static final Pattern TRIM = Pattern.compile("\\([lr]{1,2}\\)");
  private static final Pattern OPEN = Pattern.compile("[ \\t]*+\\{");
  private static final Pattern WORD = Pattern.compile("\\{([^{}\\n]{0,100}+)\\}");
  private static final Pattern LETTER = Pattern.compile("\\{\\\\?(\\p{L})\\}|\\\\?(\\p{L})");
  private static final Pattern VERB =
      Pattern.compile("\\{([^}\\n]{0,500}+)\\}|([^\\s{])([^\\n]{0,500}?)\\2");
  private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d\\\\,)\\d{3}(?!\\d)");
  private static final Pattern MARKER = Pattern.compile("assay[:-]");
  private static final Pattern ONLY_MARKER =
      Pattern.compile("\\{\\[assay[^\\]]{0,1000}+\\]\\.?\\}");
  private static final Pattern DEFINED = Pattern.compile("\\{?\\\\([A-Za-z]++)\\}?");
  private static final Pattern SHORT_BODY =
      Pattern.compile("\\{((?:[^{}#%]{0,300}+\\{[^{}#%]{0,300}+\\}){0,5}[^{}#%]{0,300}+)\\}");

  private static final Pattern FILE =
      Pattern.compile("\\{([^{}#\\n]{1,300}+)\\}|([\\w./-]{1,300}+)");
  private static final int LONGEST_INLINE = 30;

  private final String name;
  private final Cursor in;
  private final List<Problem> problems;
  private final Passages out = new Passages();
  private final Map<String, String> macros;
  private final LatexInputs inputs;

  /** The depth of braces at which each open aside began. */
  private final Deque<Integer> asides = new ArrayDeque<>();

  private int depth;
  private int tables;
  private int expanded;
  private boolean bracketOpen;

  private Latex(
      String name,
      String source,
      List<Problem> problems,
      Map<String, String> macros,
      LatexInputs inputs) {
    this.name = name;
    this.in = new Cursor(source);
    this.problems = problems;
    this.macros = macros;
    this.inputs = inputs;
  }

  static List<Passage> read(
      String name, String source, List<Problem> problems, LatexInputs inputs) {
    return new Latex(name, source, problems, new HashMap<>(), inputs).passages();
  }

  private List<Passage> passages() {
    while (!in.atEnd()) {
      if (in.take(PLAIN)) {
        add(in.group(0));
      } else {
        special(in.next());
      }
    }
    return out.finish();
  }

  private void add(String text) {
    out.add(text, in.line());
  }

  private void special(char c) {
    switch (c) {
      case '\\' -> {
        if (in.take(NAME)) {
          boolean spaced = in.group(0).endsWith(" ");
          command(requireNonNullElse(in.group(1), in.group(2)), spaced ? " " : "");
        }
      }
      case '%' -> {
        in.skipPast("\n");
        newLine("");
      }
      case '\n' -> newLine("\n");
      case '{' -> depth++;
      case '}' -> {
        depth--;
        if (!asides.isEmpty() && asides.peek() == depth) {
          asides.pop();
          out.endAside();
        }
      }
      case '~' -> add(" ");
      case '&' -> add(tables > 0 ? " | " : " ");
      case '`' -> add(in.take("`") ? "\"" : "'");
      case '\'' -> add(in.take("'") ? "\"" : "'");
      case '-' -> add(in.take("--") ? "—" : in.take("-") ? "–" : "-");
      default -> {}
    }
  }

  private void newLine(String wrap) {
    if (in.take(BLANK_LINE)) {
      out.end();
    } else {
      in.take(INDENT);
      add(wrap);
    }
  }

  private void command(String command, String space) {
    if (macros.containsKey(command)) {
      expand(macros.get(command) + space);
    } else if (LatexCommands.SYMBOLS.containsKey(command)) {
      String symbol = LatexCommands.SYMBOLS.get(command);
      add(
          symbol.length() == 1 && Character.isLetter(symbol.charAt(0)) && symbol.charAt(0) < 'Α'
              ? symbol
              : symbol + space);
    } else if (LatexCommands.ACCENTS.containsKey(command) && in.take(LETTER)) {
      add(requireNonNullElse(in.group(1), in.group(2)) + LatexCommands.ACCENTS.get(command));
    } else if (command.isBlank() || LatexCommands.SPACES.contains(command)) {
      add(in.sees(THOUSANDS) ? "," : " ");
    } else if (LatexCommands.HEADINGS.contains(command)) {
      out.end();
      aside();
    } else if (LatexCommands.ASIDES.contains(command)) {
      aside();
    } else if (LatexCommands.DEFINITIONS.contains(command)) {
      define();
    } else if (LatexCommands.INPUTS.contains(command) && in.take(FILE)) {
      inputs.read(
          requireNonNullElse(in.group(1), in.group(2)).replace("\"", "").strip(),
          name,
          in.line(),
          this::input);
    } else {
      structure(command);
    }
  }

  private void input(String file, String source) {
    countExpansion(source.length());
    Latex nested = new Latex(file, source, problems, macros, inputs);
    nested.tables = tables;
    List<Passage> passages = nested.passages();
    countExpansion(nested.expanded);
    // A script often writes one figure to a file, which then stands inside a sentence.
    if (passages.size() == 1 && passages.get(0).text().length() <= LONGEST_INLINE) {
      add(passages.get(0).text().strip());
    } else {
      inputs.passages.putIfAbsent(file, passages);
    }
  }

  private void structure(String command) {
    switch (command) {
      case "begin", "end" -> {
        if (in.take(WORD)) {
          environment(in.group(1), command.equals("begin"));
        }
      }
      case "item", "par" -> out.end();
      case "\\", "tabularnewline" -> {
        in.take(LENGTH);
        add(" ");
        if (tables > 0) {
          out.end();
        }
      }
      case "[" -> {
        bracketOpen = in.sees(MARKER);
        add(bracketOpen ? "[" : " ");
      }
      case "]" -> add(bracketOpen ? "]" : " ");
      case "verb", "lstinline" -> {
        if (in.take(VERB)) {
          add(Markers.disable(requireNonNullElse(in.group(1), in.group(3))));
        }
      }
      case "numrange", "SIrange", "qtyrange" -> {
        if (in.take(WORD)) {
          add(in.group(1) + " to ");
        }
      }
      case "num", "SI", "qty" -> in.take(OPTION);
      case "cmidrule" -> {
        in.take(OPTION);
        in.take(TRIM);
        skipArguments(1);
      }
      case "toprule", "midrule", "bottomrule", "addlinespace" -> in.take(LENGTH);
      case "iffalse" -> skipPast("\\fi");
      default -> skipArguments(LatexCommands.hiddenArguments(command));
    }
  }

  private void environment(String environment, boolean begins) {
    if (LatexCommands.DISPLAYS.contains(environment)) {
      add(" ");
      return;
    }
    out.end();
    boolean table = environment.startsWith("tabular") || environment.equals("longtable");
    if (!begins) {
      tables -= table && tables > 0 ? 1 : 0;
    } else if (LatexCommands.VERBATIM.contains(environment)) {
      skipPast("\\end{" + environment + "}");
    } else if (table) {
      tables++;
      skipArguments(environment.matches("tabular.") ? 2 : 1);
    } else if (environment.matches("(table|figure|itemize|enumerate)\\*?")) {
      in.take(OPTION);
    }
  }

  private void aside() {
    in.take(OPTION);
    // A footnote that holds only a marker marks the sentence that it hangs from.
    if (!in.sees(ONLY_MARKER) && in.take(OPEN)) {
      asides.push(depth++);
      out.beginAside();
    }
  }

  /**
   * Records a short macro, since papers keep their figures in macros. A longer body is read as
   * prose where it is defined.
   */
  private void define() {
    out.end();
    if (!in.take(DEFINED)) {
      return;
    }
    String macro = in.group(1);
    if (in.take(SHORT_BODY)) {
      Latex body = new Latex(name, in.group(1), new ArrayList<>(), macros, inputs);
      macros.put(
          macro, body.passages().stream().map(Passage::text).collect(Collectors.joining(" ")));
      countExpansion(body.expanded);
    } else {
      in.take(OPTION);
      aside();
    }
  }

  private void expand(String text) {
    countExpansion(text.length());
    add(text);
  }

  private void countExpansion(int characters) {
    expanded += characters;
    if (expanded > WriteUp.LIMIT) {
      throw Refusal.invalid(
          name,
          in.line(),
          "macros and inputs expand to more than the limit of 16 MiB. Split the file.");
    }
  }

  private void skipArguments(int count) {
    for (int i = 0; i < count; i++) {
      if (in.take(OPTION)) {
        in.take(OPTION);
      }
      int line = in.line();
      int open = in.take(OPEN) ? 1 : 0;
      while (open > 0 && !in.atEnd()) {
        char c = in.next();
        open += c == '{' ? 1 : c == '}' ? -1 : 0;
        if (c == '\\' && !in.atEnd()) {
          in.next();
        }
      }
      if (open > 0) {
        unclosed(line, "}");
      }
    }
  }

  private void skipPast(String closer) {
    int line = in.line();
    if (!in.skipPast(closer)) {
      unclosed(line, closer);
    }
  }

  private void unclosed(int line, String closer) {
    problems.add(
        Problem.invalid(
            name,
            line,
            "what opens here never closes, so the rest of the file cannot be read. Add "
                + Problem.quote(closer)
                + "."));
  }
}
