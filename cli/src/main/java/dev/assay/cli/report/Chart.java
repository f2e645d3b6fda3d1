package dev.assay.cli.report;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;

import dev.assay.analysis.stage.Incidence;
import dev.assay.analysis.stage.Profile;
import dev.assay.analysis.stage.TermCurve;
import dev.assay.outcome.Cell;
import dev.assay.outcome.Layout;
import dev.assay.run.Run;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Draws an SVG line chart. Its lines differ in dashes and markers as well as in colour.
 *
 * @param quantity what the vertical axis shows
 * @param categories the names of the positions 0, 1 and so on; empty when the axis is of numbers
 */
public record Chart(String quantity, String axis, List<String> categories, List<Series> series) {
  private static final List<String> MARKERS =
      List.of(
          "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
          "m-3-3h6v6h-6z",
          "m0-4l4 7h-8z",
          "m0-4l4 4l-4 4l-4-4z",
          "m0 4l4-7h-8z",
          "m-4 0l7-4v8z");
  private static final int MOST_MARKERS = 15;
  private static final double LEFT = 38;
  private static final double RIGHT = 350;
  private static final double TOP = 18;
  private static final double BOTTOM = 182;

  /** One line's points. */
  public record Series(String name, SortedMap<Double, Double> points) {}

  /** As many charts as it takes for each line to have a marker of its own, evenly filled. */
  List<Chart> split() {
    int parts = (series.size() + MARKERS.size() - 1) / MARKERS.size();
    return IntStream.range(0, parts)
        .mapToObj(
            i ->
                new Chart(
                    quantity,
                    axis,
                    categories,
                    series.subList(i * series.size() / parts, (i + 1) * series.size() / parts)))
        .toList();
  }

  /** Every chart of a run, by the name of its kind. */
  public static Map<String, List<Chart>> of(Run run) throws IOException {
    Function<Cell, String> names = Parts.names(Layout.read(run.store()));
    return Map.of(
        "turns", Curves.turnCharts(Profile.read(run.store()), names),
        "sweep", Curves.sweepCharts(Incidence.read(run.store()), names),
        "trials", MethodSections.charts(TermCurve.overTrials(run), MethodSections.K),
        "quantiles", MethodSections.charts(TermCurve.quantiles(run), MethodSections.SHARE));
  }

  public Scale across() {
    return Scale.over(
        series.stream().flatMap(line -> line.points.keySet().stream()).mapToDouble(x -> x),
        categories.isEmpty() ? 0.04 : 0.2);
  }

  /** A vertical axis that spans this chart's own figures. */
  public Scale up() {
    return Scale.over(
        series.stream().flatMap(line -> line.points.values().stream()).mapToDouble(y -> y), 0.05);
  }

  Html draw(Scale up) {
    Scale across = across();
    DoubleUnaryOperator x = value -> LEFT + across.share(value) * (RIGHT - LEFT);
    DoubleUnaryOperator y = value -> BOTTOM - up.share(value) * (BOTTOM - TOP);
    List<Html> marks = new ArrayList<>();
    for (BigDecimal tick : up.ticks()) {
      double level = y.applyAsDouble(tick.doubleValue());
      marks.add(tag("line.grid", at("x1", LEFT, "x2", RIGHT, "y1", level, "y2", level)));
      marks.add(tag("text.end", at("x", LEFT - 4, "y", level + 4), tick.toPlainString()));
    }
    labels(across)
        .forEach(
            (value, text) ->
                marks.add(
                    tag("text.middle", at("x", x.applyAsDouble(value), "y", BOTTOM + 15), text)));
    for (int i = 0; i < series.size(); i++) {
      List<String> points =
          series.get(i).points.entrySet().stream()
              .map(
                  point ->
                      Numerals.fixed(x.applyAsDouble(point.getKey()), 1)
                          + " "
                          + Numerals.fixed(y.applyAsDouble(point.getValue()), 1))
              .toList();
      int every = 1 + points.size() / MOST_MARKERS;
      marks.add(
          line(
              i,
              categories.isEmpty() ? points : List.of(),
              IntStream.range(0, points.size())
                  .filter(n -> n % every == 0)
                  .mapToObj(points::get)
                  .toList()));
    }
    String caption = quantity + " by " + axis;
    return tag(
        "figure",
        tag(
            "svg",
            at("viewBox", "0 0 360 216", "role", "img", "aria-label", caption),
            marks,
            tag("line.axis", at("x1", LEFT, "x2", RIGHT, "y1", BOTTOM, "y2", BOTTOM)),
            tag("text", at("y", 10), quantity),
            tag("text.middle", at("x", (LEFT + RIGHT) / 2, "y", 212), axis)),
        tag(
            "figcaption",
            IntStream.range(0, series.size())
                .mapToObj(
                    i ->
                        tag(
                            "span",
                            tag(
                                "svg",
                                at("width", 34, "height", 12, "aria-hidden", true),
                                line(i, List.of("0 6", "34 6"), List.of("17 6"))),
                            " ",
                            series.get(i).name)),
            Parts.note(
                IntStream.range(0, categories.size())
                    .mapToObj(i -> (i + 1) + ": " + categories.get(i))
                    .collect(Collectors.joining("; ")))));
  }

  /** The text below the horizontal axis, by position. */
  public SortedMap<Double, String> labels(Scale across) {
    SortedMap<Double, String> labels = new TreeMap<>();
    boolean whole =
        series.stream()
            .flatMap(line -> line.points.keySet().stream())
            .allMatch(x -> x == Math.rint(x));
    if (categories.isEmpty()) {
      across.ticks().stream()
          .filter(tick -> !whole || tick.scale() <= 0)
          .forEach(tick -> labels.put(tick.doubleValue(), tick.toPlainString()));
    }
    IntStream.range(0, categories.size())
        .filter(i -> i % (1 + categories.size() / MOST_MARKERS) == 0)
        .forEach(i -> labels.put((double) i, Integer.toString(i + 1)));
    return labels;
  }

  private static Html line(int index, List<String> points, List<String> marked) {
    return tag(
        "g.series.s" + index,
        tag("polyline", at("points", String.join(" ", points))),
        tag(
            "path",
            at(
                "d",
                marked.stream()
                    .map(point -> "M" + point + MARKERS.get(index))
                    .collect(Collectors.joining()))));
  }
}
