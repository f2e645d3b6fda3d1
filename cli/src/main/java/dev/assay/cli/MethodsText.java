package dev.assay.cli;

import dev.assay.analysis.row.Agreement;
import dev.assay.analysis.row.RankingLine;
import dev.assay.analysis.row.TermMean;
import dev.assay.outcome.Window;
import dev.assay.problem.Problem;
import dev.assay.study.Prereg;
import dev.assay.study.Ranking;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Formats for the terminal what some methods add to a run: its means, its stop, its ranking and its
 * judge's agreement.
 */
final class MethodsText {
  private static final int MOST_MEANS = 12;

  private MethodsText() {}

  static String means(List<TermMean> lines) {
    List<TermMean> means = TermMean.distinct(lines);
    if (means.isEmpty()) {
      return "";
    }
    if (means.size() > MOST_MEANS) {
      return "The mean of each term is in " + TermMean.TABLE.path() + ".\n";
    }
    List<List<String>> table =
        new ArrayList<>(List.of(List.of("term", "mean", "interval", "tasks")));
    for (TermMean mean : means) {
      table.add(
          List.of(
              Problem.printable(mean.term() + " " + mean.stratum()).strip(),
              brief(mean.value()),
              mean.ciLow() == null
                  ? ""
                  : "[" + brief(mean.ciLow()) + ", " + brief(mean.ciHigh()) + "]",
              Integer.toString(mean.tasks())));
    }
    return VerdictTable.aligned(table)
        + "Two of these intervals may overlap even when the difference is clear.\n\n";
  }

  static String stop(@Nullable Window window) {
    return window == null
        ? ""
        : window.endsEarly()
            ? String.format(
                Locale.ROOT,
                "Stopped after %,d of %,d tasks or clusters, since every prediction was settled.%n",
                window.to(),
                window.planned())
            : "No early look settled every prediction, so all the tasks were run.\n";
  }

  static String ranking(List<RankingLine> lines, Prereg prereg) {
    Ranking ranking = prereg.ranking();
    if (ranking == null) {
      return "";
    }
    List<List<String>> table =
        new ArrayList<>(List.of(List.of("rank", "entry", ranking.metric(), "possible ranks")));
    lines.stream()
        .filter(line -> !line.isPair())
        .forEach(
            line ->
                table.add(
                    List.of(
                        Objects.toString(line.rank(), ""),
                        Problem.printable(line.entry()),
                        brief(line.value()),
                        line.ranks())));
    return "\nThe "
        + ranking.over()
        + " by "
        + ranking.metric()
        + ", "
        + ranking.best()
        + " first. The possible ranks all hold together; each pair's interval is in ranking.csv.\n"
        + VerdictTable.aligned(table)
        + lines.stream()
            .map(RankingLine::reason)
            .filter(reason -> !reason.isEmpty())
            .distinct()
            .map(reason -> "Ranking: " + Problem.printable(reason) + "\n")
            .collect(Collectors.joining())
        + "\n";
  }

  static String agreement(List<Agreement> arms) {
    if (arms.isEmpty()) {
      return "";
    }
    List<List<String>> table =
        new ArrayList<>(List.of(List.of("arm", "labelled", "agreement", "kappa")));
    arms.forEach(
        arm ->
            table.add(
                List.of(
                    arm.arm(),
                    Integer.toString(arm.n()),
                    brief(arm.agreement()),
                    brief(arm.kappa()))));
    return "\n"
        + "The judge against the reference labels. Verdicts and means are corrected by the"
        + " labels.\n"
        + VerdictTable.aligned(table)
        + "\n";
  }

  private static String brief(@Nullable BigDecimal figure) {
    return figure == null ? "" : VerdictTable.brief(figure.toPlainString());
  }
}
