package dev.assay.cli.report;

import static dev.assay.cli.report.Html.tag;

import dev.assay.analysis.row.Agreement;
import dev.assay.analysis.row.TermMean;
import dev.assay.analysis.stage.TermCurve;
import dev.assay.outcome.Window;
import dev.assay.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Builds the parts of the report on the means, an early stop, a judge's agreement, trials and
 * quantiles.
 */
public final class MethodSections {
  static final String K = "k";
  static final String SHARE = "share of trajectories";

  private MethodSections() {}

  static Html stop(Run run) throws IOException {
    return Window.read(run)
        .filter(Window::endsEarly)
        .map(
            window ->
                Parts.note(
                    "The run stopped after %s of %s tasks or clusters, since every prediction was settled."
                        .formatted(Numerals.count(window.to()), Numerals.count(window.planned()))))
        .orElse(Html.NONE);
  }

  public static Html means(List<TermMean> lines) {
    return lines.isEmpty()
        ? Html.NONE
        : tag(
            "div",
            Parts.table(
                List.of("term", "stratum", "#mean", "#low", "#high", "#level", "#tasks", "note"),
                TermMean.distinct(lines).stream()
                    .map(
                        mean ->
                            List.of(
                                mean.term(),
                                mean.stratum(),
                                Numerals.beside(mean.value()),
                                Numerals.beside(mean.ciLow()),
                                Numerals.beside(mean.ciHigh()),
                                Numerals.beside(mean.ciLevel()),
                                Numerals.count(mean.tasks()),
                                mean.note()))
                    .toList(),
                TermMean.TABLE.path()),
            Parts.note(
                "Each term of an estimate, on the tasks that its row used. Two of these intervals"
                    + " may overlap even when the difference is clear."));
  }

  public static Html agreement(List<Agreement> arms) {
    return arms.isEmpty()
        ? Html.NONE
        : tag(
            "div",
            Parts.table(
                List.of("arm", "#labelled", "#agreement", "#kappa"),
                arms.stream()
                    .map(
                        arm ->
                            List.of(
                                arm.arm(),
                                Numerals.count(arm.n()),
                                Numerals.beside(arm.agreement()),
                                Numerals.beside(arm.kappa())))
                    .toList(),
                Agreement.TABLE.path()),
            Parts.note(
                "How often the judge and the reference labels agree, counting 0.5 or more as right."
                    + " The verdicts are corrected by the labels. The other sections show the"
                    + " judge's own marks."));
  }

  /** A chart for each metric. */
  static List<Chart> charts(List<TermCurve> curves, String axis) {
    List<Chart> charts = new ArrayList<>();
    curves.stream()
        .collect(
            Collectors.groupingBy(
                TermCurve::quantity,
                LinkedHashMap::new,
                Collectors.mapping(
                    curve -> new Chart.Series(curve.name(), curve.points()), Collectors.toList())))
        .forEach(
            (quantity, series) ->
                charts.addAll(new Chart(quantity, axis, List.of(), series).split()));
    return charts;
  }

  /** Draws each metric's chart with its own vertical axis. */
  static Html curves(List<TermCurve> curves, String axis, String note) {
    List<Chart> charts = charts(curves, axis);
    return charts.isEmpty()
        ? Html.NONE
        : tag(
            "div",
            tag("div.charts", charts.stream().map(chart -> chart.draw(chart.up()))),
            Parts.note(
                note
                    + " The lines have no intervals, and at most "
                    + TermCurve.MOST
                    + " are drawn. The vertical axis need not start at 0."));
  }
}
