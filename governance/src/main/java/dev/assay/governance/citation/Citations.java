package dev.assay.governance.citation;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.verdict.Verdict;
import dev.assay.governance.prose.Citation;
import dev.assay.governance.prose.Sentence;
import dev.assay.governance.prose.WriteUp;
import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Checks each sentence of a write-up that has a citation against the rows of hypotheses.csv that it
 * cites.
 */
public final class Citations {
  static final int LONGEST_SENTENCE = 4000;
  private static final int MOST_CITATIONS = 100;

  private final Results results;
  private final Map<String, Optional<CitedStudy>> studies = new HashMap<>();
  private final Set<Problem> problems = new LinkedHashSet<>();
  private final List<Cited> withRows = new ArrayList<>();
  private final Caveats caveats;

  /** How many citations were checked, what was wrong, and the citations that name rows. */
  public record Checked(int citations, List<Problem> problems, List<Cited> cited) {}

  /**
   * One citation with its rows.
   *
   * @param part the words of the sentence that the rows must support
   */
  public record Cited(Sentence sentence, String written, String part, List<Line> rows) {}

  private Citations(WriteUp writeUp, Results results) {

    this.results = results;
    this.caveats = new Caveats(writeUp);
  }

  /** Checks, and counts, only the citations of the chosen studies. */
  public static Checked check(WriteUp writeUp, Results results, Predicate<String> chosen) {
    Citations check = new Citations(writeUp, results);
    int count = 0;
    for (Sentence sentence : writeUp.sentences()) {
      List<Citation> citations =
          sentence.citations().stream()
              .filter(citation -> chosen.test(Reference.studyOf(citation.written())))
              .toList();
      count += citations.size();
      if (!citations.isEmpty()) {
        check.sentence(sentence, citations);
      }
    }
    return new Checked(count, List.copyOf(check.problems), List.copyOf(check.withRows));
  }

  /** A note for each citation of a study that is not chosen, which {@link #check} passes over. */
  public static List<String> unchecked(WriteUp writeUp, Predicate<String> chosen) {
    return writeUp.sentences().stream()
        .flatMap(
            sentence ->
                sentence.citations().stream()
                    .filter(citation -> !chosen.test(Reference.studyOf(citation.written())))
                    .map(
                        citation ->
                            "%s:%d: %s is of another study, so it and the figures of its sentence were not checked. 'assay check' reads every study."
                                .formatted(
                                    sentence.file(),
                                    sentence.line(),
                                    Problem.quote(citation.written()))))
        .toList();
  }

  private void sentence(Sentence sentence, List<Citation> citations) {
    if (sentence.text().length() > LONGEST_SENTENCE
        || sentence.citations().size() > MOST_CITATIONS) {
      report(
          sentence,
          "a citing sentence may have at most %d characters and %d citations. Split this one."
              .formatted(LONGEST_SENTENCE, MOST_CITATIONS));
      return;
    }
    List<CitedRow> all = new ArrayList<>();
    int resolved = 0;
    for (Citation citation : citations) {
      List<CitedRow> rows = resolve(sentence, citation.written());
      if (!rows.isEmpty()) {
        resolved++;
        all.addAll(rows);
        String part = scope(sentence, citation);
        withRows.add(
            new Cited(
                sentence, citation.written(), part, rows.stream().map(CitedRow::line).toList()));
        OverclaimCheck.fault(part, rows).ifPresent(fault -> report(sentence, fault));
      }
    }
    // A figure may belong to any row that is cited, so all of them must be known.
    if (resolved == sentence.citations().size()) {
      FigureCheck.faults(sentence.text(), all).forEach(fault -> report(sentence, fault));
    }
  }

  /**
   * Returns the words that a citation must support: those since the previous citation and, for the
   * last citation, those after it too.
   */
  private static String scope(Sentence sentence, Citation citation) {
    String text = sentence.text();
    int start = 0;
    int end = text.length();
    for (Citation other : sentence.citations()) {
      if (other.written().equals(citation.written())) {
        continue;
      }
      if (other.offset() < citation.offset()) {
        start = other.offset();
      } else if (other.offset() > citation.offset()) {
        end = citation.offset();
      }
    }
    // In "A [1] and B [2] were inconclusive", or "A rose [1], as did B [2]", the verb is shared.
    return Cues.predicates(text.substring(start, end)) ? text.substring(start, end) : text;
  }

  /**
   * Returns the rows that a citation refers to. If it has no usable row, reports a problem and
   * returns none.
   */
  private List<CitedRow> resolve(Sentence sentence, String written) {
    String cited = Problem.quote(written);
    Reference reference = Reference.parse(written).orElse(null);
    if (reference == null && written.contains(Variable.UNKNOWN)) {
      return none(
          sentence,
          "the variable "
              + Problem.printable(written.replaceAll("^\\[assay:|]$", ""))
              + ". The export's assay.sty and _variables.yml list what can be printed.");
    }
    if (reference == null) {
      return none(
          sentence,
          cited + " is not a citation. Write [assay:STUDY/ID] or [assay:STUDY/ID@family=coding].");
    }
    CitedStudy study = studies.computeIfAbsent(reference.study(), results::study).orElse(null);
    if (study == null) {
      Collection<String> names = results.names();
      String advice =
          names.isEmpty() ? "Check its name." : Suggestions.forWord(reference.study(), names);
      return none(
          sentence,
          "there is no study " + Problem.quote(reference.study()) + " to cite. " + advice);
    }
    if (study.rows().isEmpty()) {
      return none(sentence, cited + " cites a study that has no verdicts yet. Run it first.");
    }
    List<Line> rows =
        study.rows().stream()
            .filter(row -> row.get(Field.HYPOTHESIS).equals(reference.hypothesis()))
            .toList();
    if (rows.isEmpty()) {
      return none(
          sentence,
          cited
              + " cites a hypothesis that the study does not have. "
              + Suggestions.forWord(
                  reference.hypothesis(), column(study.rows(), Field.HYPOTHESIS)));
    }
    problems.addAll(caveats.missing(sentence, reference, study));
    return inStratum(sentence, cited, reference, rows).stream()
        .map(
            line ->
                new CitedRow(
                    reference.study(),
                    line,
                    study.means().stream().filter(mean -> mean.isOf(line)).toList()))
        .toList();
  }

  private List<Line> inStratum(
      Sentence sentence, String cited, Reference reference, List<Line> rows) {
    Set<String> stratum = reference.stratum();
    List<Line> meant =
        rows.stream()
            .filter(
                row -> stratum.isEmpty() || stratum.equals(Reference.parts(row.get(Field.STRATUM))))
            .toList();
    if (meant.isEmpty()) {
      List<String> strata = column(rows, Field.STRATUM);
      String advice =
          strata.isEmpty()
              ? "It has no strata: leave out the @ part."
              : Suggestions.forWord(String.join(";", stratum), strata);
      return none(sentence, cited + " names no stratum of the hypothesis. " + advice);
    }
    if (column(meant, Field.VERDICT).contains(Verdict.PENDING.name())) {
      return none(sentence, cited + " cites a row that is PENDING. Finish the run first.");
    }
    return meant;
  }

  private static List<String> column(List<Line> rows, Field field) {
    return rows.stream().map(row -> row.get(field)).filter(text -> !text.isEmpty()).toList();
  }

  private <T> List<T> none(Sentence sentence, String message) {
    report(sentence, message);
    return List.of();
  }

  private void report(Sentence sentence, String message) {
    problems.add(new Problem(sentence.file(), sentence.line(), Code.UNSUPPORTED_CLAIM, message));
  }
}
