package dev.assay.governance.citation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.row.HypothesesCsv;
import dev.assay.governance.prose.WriteUp;
import dev.assay.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Sentences as a paper would have them, about the rows of paper.csv. */
class NaturalProseTest {
  /** The sentences that were judged wrongly. */
  private record Score(List<String> falseAlarms, List<String> missed) {}

  private static String resource(String name) throws IOException {
    try (InputStream in = NaturalProseTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static Score score(String name) throws IOException {
    CitedStudy study =
        new CitedStudy(HypothesesCsv.parse(resource("paper.csv")), List.of(), List.of());
    List<String> falseAlarms = new ArrayList<>();
    List<String> missed = new ArrayList<>();
    List<String> lines = resource(name).lines().skip(1).toList();
    for (String line : lines) {
      String text =
          line.substring(line.indexOf('\t') + 1).replaceAll("<([a-z][\\w@=]*)>", "[assay:s/$1]");
      List<Problem> problems =
          Citations.check(WriteUp.parse("a.md", text), any -> Optional.of(study), any -> true)
              .problems();
      if (line.startsWith("fair") && !problems.isEmpty()) {
        falseAlarms.add(text + " " + problems.get(0).message());
      } else if (line.startsWith("unfair") && problems.isEmpty()) {
        missed.add(text);
      }
    }
    return new Score(falseAlarms, missed);
  }

  @Test
  void judgesTheDevelopmentSentences() throws IOException {
    Score score = score("development.tsv");

    assertThat(score.falseAlarms).hasSizeLessThanOrEqualTo(1);
    assertThat(score.missed).hasSizeLessThanOrEqualTo(2);
  }

  /**
   * A rule added for one of these sentences would void the figures in docs/reference/write-ups.md.
   */
  @Test
  void keepsItsFiguresOnTheHeldOutSentences() throws IOException {
    Score score = score("held-out.tsv");

    assertThat(List.of(score.falseAlarms.size(), score.missed.size())).isEqualTo(List.of(4, 6));
  }
}
