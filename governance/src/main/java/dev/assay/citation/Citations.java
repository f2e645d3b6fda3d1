package dev.assay.citation;

import dev.assay.problem.Code;
import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import dev.assay.prose.Citation;
import dev.assay.prose.Sentence;
import dev.assay.prose.WriteUp;
import dev.assay.row.Field;
import dev.assay.row.Line;
import dev.assay.study.Caveat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a write-up's citations, and the caveats that they oblige it to carry. */
public final class Citations {
  private static final Pattern FORM =
      Pattern.compile("\\[assay: ?([A-Za-z0-9][\\w.-]*)/([A-Za-z0-9][\\w.-]*)(?:@(.+))?\\]");

  private final WriteUp writeUp;
  private final Results results;
  private final List<Problem> problems = new ArrayList<>();
  private final Set<Caveat> owed = new HashSet<>();
  private @Nullable String prose;

  /** How many citations were checked, and what was wrong. */
  public record Checked(int citations, List<Problem> problems) {}

  private Citations(WriteUp writeUp, Results results) {
    this.writeUp = writeUp;
    this.results = results;
  }

  /** Checks the citations of the studies that {@code wanted} accepts. */
  public static Checked check(WriteUp writeUp, Results results, Predicate<String> wanted) {
    Citations citations = new Citations(writeUp, results);
    int count =
        writeUp.sentences().stream().mapToInt(sentence -> citations.check(sentence, wanted)).sum();
    return new Checked(count, citations.problems);
  }

  private int check(Sentence sentence, Predicate<String> wanted) {
    List<Line> rows = new ArrayList<>();
    int known = problems.size();
    int count = 0;
    for (Citation citation : sentence.citations()) {
      Matcher form = FORM.matcher(citation.written());
      if (!form.matches()) {
        add(
            sentence,
            Problem.quote(citation.written())
                + " is not a citation. Write [assay:STUDY/ID], or [assay:STUDY/ID@family=coding]"
                + " for a stratum.");
      } else if (wanted.test(form.group(1))) {
        count++;
        rows.addAll(rows(sentence, form.group(1), form.group(2), form.group(3)));
      }
    }
    boolean resolved =
        problems.subList(known, problems.size()).stream()
            .noneMatch(problem -> problem.code() == Code.UNSUPPORTED_CLAIM);
    if (count > 0 && resolved) {
      String text = sentence.text().replace('\u2212', '-').replace('\u2019', '\'');
      FigureCheck figures = new FigureCheck(text, rows);
      // Where another study is cited too, a figure or a verdict may be that study's.
      if (count == sentence.citations().size()) {
        Stream.concat(figures.faults().stream(), new Stance(text, rows, figures).faults().stream())
            .forEach(fault -> add(sentence, Problem.quote(text) + " " + fault + ". " + held(rows)));
      }
    }
    return count;
  }

  private List<Line> rows(Sentence sentence, String name, String id, @Nullable String stratum) {
    Optional<CitedStudy> study = results.study(name);
    if (study.isEmpty() || study.get().rows().isEmpty()) {
      add(
          sentence,
          study.isEmpty()
              ? "there is no study " + Problem.quote(name) + " in this workspace. Check its name."
              : name + " has no verdicts under its present lock. Run it before citing it.");
      return List.of();
    }
    List<Line> all = study.get().rows();
    List<Line> rows = all.stream().filter(row -> row.get(Field.HYPOTHESIS).equals(id)).toList();
    List<Line> chosen =
        rows.stream()
            .filter(row -> stratum == null || parts(row.get(Field.STRATUM)).equals(parts(stratum)))
            .toList();
    if (rows.isEmpty()) {
      add(
          sentence,
          name
              + " has no hypothesis "
              + Problem.quote(id)
              + ". "
              + Suggestions.forWord(
                  id, all.stream().map(row -> row.get(Field.HYPOTHESIS)).toList()));
    } else if (chosen.isEmpty()) {
      add(
          sentence,
          id
              + " has no stratum "
              + Problem.quote(String.valueOf(stratum))
              + ". "
              + Suggestions.forWord(
                  String.valueOf(stratum),
                  rows.stream()
                      .map(row -> row.get(Field.STRATUM))
                      .filter(each -> !each.isEmpty())
                      .toList()));
    }
    for (Caveat caveat : study.get().caveats()) {
      // A conjunction's row repeats the caveats of its parts.
      boolean applies =
          caveat.hypotheses().contains(id)
              || chosen.stream()
                  .anyMatch(row -> row.get(Field.CAVEATS).contains(caveat.text().strip()));
      if (applies
          && owed.add(caveat)
          && !prose().contains(words(WriteUp.parse("caveat.md", caveat.text())))) {
        problems.add(
            new Problem(
                writeUp.name(),
                sentence.line(),
                Code.MISSING_CAVEAT,
                "this cites "
                    + name
                    + "/"
                    + id
                    + " without its caveat "
                    + caveat.id()
                    + ". Add the text: "
                    + caveat.text().strip()));
      }
    }
    return chosen;
  }

  private String prose() {
    if (prose == null) {
      prose = words(writeUp);
    }
    return prose;
  }

  private static String words(WriteUp writeUp) {
    return writeUp.sentences().stream()
        .map(Sentence::text)
        .collect(Collectors.joining(" ", " ", " "))
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]+", " ");
  }

  private static Set<String> parts(String stratum) {
    return Stream.of(stratum.split(";")).map(String::strip).collect(Collectors.toSet());
  }

  private static String held(List<Line> rows) {
    return rows.stream()
        .limit(4)
        .map(
            row ->
                row.shown()
                    + " is "
                    + row.get(Field.VERDICT)
                    + " and "
                    + row.get(Field.STANDING)
                    + (row.get(Field.VALUE).isEmpty()
                        ? ""
                        : ", at "
                            + row.get(Field.VALUE)
                            + " ["
                            + row.get(Field.CI_LOW)
                            + ", "
                            + row.get(Field.CI_HIGH)
                            + "] on "
                            + row.get(Field.N_TASKS)
                            + " tasks"))
        .collect(
            Collectors.joining("; ", "", ". Say that, or move the rest to a sentence of its own."));
  }

  private void add(Sentence sentence, String message) {
    problems.add(new Problem(writeUp.name(), sentence.line(), Code.UNSUPPORTED_CLAIM, message));
  }
}
