package dev.assay.governance.prose;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Lists what LaTeX's common commands put on the page. For any other command, the text of its
 * arguments is kept.
 */
final class LatexCommands {
  static final Set<String> VERBATIM =
      words("verbatim verbatim* Verbatim lstlisting minted alltt comment filecontents");
  static final Set<String> DISPLAYS = words("math displaymath equation equation* align align*");
  static final Set<String> HEADINGS =
      words("title author part chapter section subsection subsubsection paragraph subparagraph");
  static final Set<String> ASIDES = words("footnote footnotetext thanks caption marginpar");
  static final Set<String> INPUTS = words("input include subfile");
  static final Set<String> DEFINITIONS = words("newcommand renewcommand providecommand def");

  /** The combining mark of each accent. */
  static final Map<String, String> ACCENTS =
      pairs(
          "' \u0301 ` \u0300 ^ \u0302 \" \u0308 ~ \u0303 = \u0304 . \u0307 c \u0327 v \u030c"
              + " u \u0306 H \u030b r \u030a k \u0328");

  static final Map<String, String> SYMBOLS =
      pairs(
          "% % _ _ & & # # $ $ { { } } pm ± times × cdot · le ≤ leq ≤ ge ≥ geq ≥ lt < gt > approx ≈"
              + " sim ~ neq ≠ to → rightarrow → alpha α beta β Delta Δ delta δ ldots ... dots ..."
              + " textless < textgreater > textminus − textendash – textemdash — percent %"
              + " textpercent % textunderscore _ lbrack [ rbrack ] ss ß o ø O Ø l ł L Ł ae æ oe œ"
              + " aa å i i S § LaTeX LaTeX TeX TeX eg e.g. ie i.e. textsuperscript ^");

  static final Set<String> SPACES = words(", ; : quad qquad space xspace newline linebreak hfill");

  private static final Set<String> ONE_HIDDEN =
      words(
          "label ref eqref autoref pageref cref Cref nameref url href includegraphics input include"
              + " documentclass usepackage bibliography bibliographystyle bibitem vspace hspace"
              + " color textcolor colorbox cellcolor rowcolor phantom hphantom vphantom index cline"
              + " pagestyle thispagestyle hypersetup captionsetup");
  private static final Set<String> TWO_HIDDEN =
      words("multicolumn multirow setlength setcounter resizebox");

  private LatexCommands() {}

  /** How many of a command's first arguments are not prose. */
  static int hiddenArguments(String command) {
    if (TWO_HIDDEN.contains(command)) {
      return 2;
    }
    return ONE_HIDDEN.contains(command) || command.toLowerCase(Locale.ROOT).contains("cite")
        ? 1
        : 0;
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }

  private static Map<String, String> pairs(String text) {
    String[] words = text.split(" ");
    Map<String, String> map = new HashMap<>();
    for (int i = 0; i < words.length; i += 2) {
      map.put(words[i], words[i + 1]);
    }
    return Map.copyOf(map);
  }
}
