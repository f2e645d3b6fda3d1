package dev.assay.cli.report;

import static dev.assay.cli.report.Html.tag;
import static java.util.Objects.requireNonNull;

import dev.assay.analysis.row.RankingLine;
import dev.assay.study.Prereg;
import dev.assay.study.Ranking;
import java.util.List;

/** Builds the report's Ranking section, with each entry's possible ranks drawn as an interval. */
final class RankingPlot {
  private RankingPlot() {}

  static Html of(List<RankingLine> lines, Prereg prereg) {
    Ranking ranking = prereg.ranking();
    if (ranking == null) {
      return Html.NONE;
    }
    List<RankingLine> entries = lines.stream().filter(line -> !line.isPair()).toList();
    Scale scale = new Scale(0.5, entries.size() + 0.5, true);
    return tag(
        "div",
        Parts.note(
            "The %s by %s, %s first, on the %s tasks that all of them have. The dot is an entry's rank, and the bar spans the ranks that the pairs' intervals leave possible. All hold together."
                .formatted(
                    ranking.over(),
                    ranking.metric(),
                    ranking.best(),
                    Numerals.count(entries.get(0).nTasks()))),
        entries.stream().map(entry -> row(entry, scale)),
        entries.get(0).reason().isEmpty() ? Html.NONE : tag("p.caveat", entries.get(0).reason()),
        Parts.table(
            List.of(
                "entry", "minus", "#difference", "#from", "#to", "method", "no interval because"),
            lines.stream()
                .filter(RankingLine::isPair)
                .map(
                    pair ->
                        List.of(
                            pair.entry(),
                            pair.versus(),
                            Numerals.beside(pair.value()),
                            Numerals.beside(pair.ciLow()),
                            Numerals.beside(pair.ciHigh()),
                            pair.method(),
                            pair.reason()))
                .toList(),
            RankingLine.TABLE.path()));
  }

  private static Html row(RankingLine entry, Scale scale) {
    Integer rank = entry.rank();
    String ranks = "rank " + entry.ranks();
    return tag(
        "div.row",
        tag("div", tag("b", entry.entry())),
        rank == null
            ? tag("div")
            : ForestPlot.plot(
                requireNonNull(entry.rankLow()),
                rank,
                requireNonNull(entry.rankHigh()),
                ranks,
                null,
                scale),
        tag("div.figures", tag("b", Numerals.beside(entry.value())), tag("div.note", ranks)));
  }
}
