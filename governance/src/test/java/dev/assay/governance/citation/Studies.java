package dev.assay.governance.citation;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.governance.prose.WriteUp;
import dev.assay.problem.Problem;
import dev.assay.study.Caveat;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A study with a row of each kind. */
final class Studies {
  private static final List<Line> ROWS =
      List.of(
          row("up", "SUPPORTED", "0.0612 0.0304 0.0921"),
          row("down", "SUPPORTED", "-0.0612 -0.0921 -0.0304")
              .with(Field.PREDICT, "below 0")
              .with(Field.STATEMENT, "Careful prompting lowers accuracy."),
          row("open", "INCONCLUSIVE", "0.02 -0.01 0.05").with(Field.P, "0.210000"),
          row("void", "UNADJUDICATED", ""),
          row("short", "REFUTED", "0.11 0.09 0.13")
              .with(Field.PREDICT, "above 0.15")
              .with(Field.STATEMENT, "Careful prompting raises accuracy by more than 0.15."),
          row("wrong", "REFUTED", "-0.06 -0.09 -0.03"),
          row("wait", "PENDING", ""),
          row("cost", "REPORTED", "-1234.4 -1500 -1000")
              .with(Field.ESTIMATE, "tokens(careful) - tokens(plain)")
              .with(Field.PREDICT, "")
              .with(Field.STATEMENT, "Token use at noise 0.25."),
          row("by", "SUPPORTED", "0.08 0.04 0.12").with(Field.STRATUM, "model=mini;family=coding"),
          row("by", "INCONCLUSIVE", "0.01 -0.02 0.03")
              .with(Field.STRATUM, "model=mini;family=math"),
          row("noted", "SUPPORTED", "0.06 0.03 0.09"));

  private Studies() {}

  static Results withStanding(String standing) {
    Map<String, CitedStudy> studies =
        Map.of(
            "s",
            new CitedStudy(
                ROWS.stream().map(row -> row.with(Field.STANDING, standing)).toList(),
                List.of(
                    new Caveat(
                        "small", "It's one well-known model, on 40 tasks.", List.of("noted"))),
                List.of()),
            "draft",
            new CitedStudy(List.of(), List.of(), List.of()));
    return new Results() {
      @Override
      public Optional<CitedStudy> study(String name) {
        return Optional.ofNullable(studies.get(name));
      }

      @Override
      public Collection<String> names() {
        return studies.keySet();
      }
    };
  }

  /** The problems of a Markdown text in which {@code <ID>} cites a row of the study. */
  static List<Problem> problems(String text) {
    return problems(text, "confirmatory");
  }

  static List<Problem> problems(String text, String standing) {
    String cited = text.replaceAll("<([a-z][\\w@=;]*)>", "[assay:s/$1]");
    return Citations.check(WriteUp.parse("a.md", cited), withStanding(standing), study -> true)
        .problems();
  }

  private static Line row(String id, String verdict, String figures) {
    String[] parts = figures.isEmpty() ? new String[] {"", "", ""} : figures.split(" ");
    return Line.empty()
        .with(Field.HYPOTHESIS, id)
        .with(Field.VERDICT, verdict)
        .with(Field.VALUE, parts[0])
        .with(Field.CI_LOW, parts[1])
        .with(Field.CI_HIGH, parts[2])
        .with(Field.CI_LEVEL, "0.950000")
        .with(Field.P, "0.003100")
        .with(Field.N_TASKS, 1200)
        .with(Field.N_EFFECTIVE, 310)
        .with(Field.N_MISSING, 4)
        .with(Field.STATEMENT, "Careful prompting raises accuracy.")
        .with(Field.ESTIMATE, "accuracy(careful) - accuracy(plain)")
        .with(Field.PREDICT, "above 0");
  }
}
