package dev.assay.governance.citation;

import dev.assay.governance.prose.Sentence;
import dev.assay.governance.prose.WriteUp;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.study.Caveat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks that a write-up includes the caveats of each hypothesis that it cites. */
final class Caveats {
  private static final Pattern TOKEN =
      Pattern.compile("(?:(?<![\\p{L}\\d])-)?\\d++(?:\\.\\d++)?|\\p{L}++|[%<>]");

  /** A hyphen at a wrap may or may not have been kept, so none inside a word counts. */
  private static final Pattern INNER = Pattern.compile("(?<=\\p{L})[-'’](?=\\p{L})");

  private final WriteUp writeUp;
  private final Set<List<String>> seen = new HashSet<>();
  private @Nullable String prose;

  Caveats(WriteUp writeUp) {
    this.writeUp = writeUp;
  }

  /** The caveats that this citation is the first to need, and that the write-up lacks. */
  List<Problem> missing(Sentence sentence, Reference reference, CitedStudy study) {
    List<Problem> problems = new ArrayList<>();
    for (Caveat caveat : study.caveats()) {
      if (caveat.hypotheses().contains(reference.hypothesis())
          && seen.add(List.of(reference.study(), caveat.id()))
          && !carries(caveat.text())) {
        String message =
            "this cites %s/%s, but the write-up lacks its caveat %s. Add to the prose: %s"
                .formatted(
                    reference.study(),
                    reference.hypothesis(),
                    Problem.quote(caveat.id()),
                    caveat.text().strip());
        problems.add(new Problem(sentence.file(), sentence.line(), Code.MISSING_CAVEAT, message));
      }
    }
    return problems;
  }

  private boolean carries(String caveat) {
    if (prose == null) {
      prose = words(writeUp);
    }
    String text = Problem.printable(caveat);
    return prose.contains(words(WriteUp.parse("caveat.txt", text)))
        || prose.contains(words(WriteUp.parse("caveat.md", "Caveat: " + text)).substring(7));
  }

  /** The words and numbers in order, each between spaces. */
  private static String words(WriteUp document) {
    StringBuilder words = new StringBuilder(" ");
    for (Sentence sentence : document.sentences()) {
      String text = sentence.text().toLowerCase(Locale.ROOT).replace('−', '-');
      TOKEN
          .matcher(INNER.matcher(text).replaceAll(""))
          .results()
          .forEach(token -> words.append(token.group()).append(' '));
    }
    return words.toString();
  }
}
