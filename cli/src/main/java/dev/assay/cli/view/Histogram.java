package dev.assay.cli.view;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;

import dev.assay.cli.report.Html;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Parts;
import java.util.DoubleSummaryStatistics;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/** Draws the distribution of a row's per-task differences. Each bar is a link to its tasks. */
final class Histogram {
  private static final int MOST_BARS = 21;

  private Histogram() {}

  static Html of(double[] differences, Url url) {
    double[] sorted = DoubleStream.of(differences).filter(Double::isFinite).sorted().toArray();
    if (sorted.length == 0) {
      return Parts.note("No task has a value yet.");
    }
    double span = sorted[sorted.length - 1] - sorted[0];
    boolean few =
        DoubleStream.of(sorted).mapToObj(Histogram::rounded).distinct().limit(MOST_BARS + 1).count()
            <= MOST_BARS;
    SortedMap<Double, DoubleSummaryStatistics> bars = new TreeMap<>();
    for (double value : sorted) {
      // Zero has a bar of its own, since ties are no evidence either way.
      double bar =
          few
              ? rounded(value)
              : Math.signum(value) * Math.ceil(Math.abs(value) / span * (MOST_BARS - 3));
      bars.computeIfAbsent(bar + 0.0, any -> new DoubleSummaryStatistics()).accept(value);
    }
    if (!few) {

      for (double bar = bars.firstKey(); bar < bars.lastKey(); bar++) {
        bars.putIfAbsent(bar + 0.0, new DoubleSummaryStatistics());
      }
    }
    double most =
        bars.values().stream().mapToLong(DoubleSummaryStatistics::getCount).max().orElseThrow();
    return tag("div.histogram", bars.values().stream().map(bar -> bar(bar, most, url)));
  }

  private static double rounded(double value) {
    return Math.rint(value * 1e9);
  }

  private static Html bar(DoubleSummaryStatistics bar, double most, Url url) {
    if (bar.getCount() == 0) {
      return tag("span");
    }
    String low = Numerals.brief(bar.getMin());
    String values =
        low.equals(Numerals.brief(bar.getMax()))
            ? low
            : low + " to " + Numerals.brief(bar.getMax());
    String from = Double.toString(bar.getMin());
    double height = Math.max(1, 60 * bar.getCount() / most);
    return tag(
        bar.getMin() > 0 ? "a.above" : bar.getMax() < 0 ? "a.below" : "a.tie",
        at(
            "href",
            url.without("page", "show").with("from", from).with("to", bar.getMax()),
            "aria-label",
            bar.getCount() + " tasks at " + values,
            "aria-current",
            from.equals(url.get("from"))),
        Numerals.count(bar.getCount()),
        tag(
            "svg",
            at("height", height, "width", "100%"),
            tag("rect", at("width", "100%", "height", "100%"))),
        tag("span", values));
  }
}
