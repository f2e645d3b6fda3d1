package dev.assay.governance.citation;

import dev.assay.governance.prose.Sentence;
import dev.assay.problem.Problem;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Holds what {@code check --uncited} finds in the write-ups.
 *
 * @param sentences a note for each sentence that gives a result and cites nothing
 * @param cited the hypotheses that are cited, as {@code STUDY/ID}
 */
public record Uncited(List<String> sentences, Set<String> cited) {
  private static final Pattern MEASURED =
      Cues.words(
          "accuracy|success|scored?s?|solved|reached|achiev\\w+|recall|precision|difference|effect");

  public static Uncited of(List<Sentence> sentences) {
    return new Uncited(
        sentences.stream()
            .filter(sentence -> sentence.citations().isEmpty() && givesResult(sentence.text()))
            .map(
                sentence ->
                    "%s:%d: %s gives a result, and cites no row."
                        .formatted(
                            sentence.file(), sentence.line(), Problem.quote(sentence.text())))
            .toList(),
        sentences.stream()
            .flatMap(sentence -> sentence.citations().stream())
            .flatMap(citation -> Reference.parse(citation.written()).stream())
            .map(reference -> reference.study() + "/" + reference.hypothesis())
            .collect(Collectors.toSet()));
  }

  /** A whole number with no unit is far more often a count or a setting. */
  private static boolean givesResult(String text) {
    return text.length() <= Citations.LONGEST_SENTENCE
        && FigureReader.read(text).stream()
            .anyMatch(
                figure ->
                    switch (figure.role()) {
                      case P, HALF_WIDTH, FROM_TO -> true;
                      case ESTIMATE, INTERVAL, CELL ->
                          (figure.first().percent() || figure.first().number().scale() > 0)
                              && (figure.role() != Figure.Role.ESTIMATE
                                  || Direction.isIn(text)
                                  || Cues.has(MEASURED, text));
                      default -> false;
                    });
  }
}
