package dev.assay.cli.export;

import static java.util.Objects.requireNonNull;

import dev.assay.analysis.pricing.UtilityTables;
import dev.assay.analysis.pricing.UtilityTables.Winner;
import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.analysis.row.RankingLine;
import dev.assay.cli.report.Chart;
import dev.assay.cli.report.ForestPlot;
import dev.assay.cli.report.Numerals;
import dev.assay.cli.report.Scale;
import dev.assay.cli.report.UtilityMap;
import dev.assay.governance.citation.Variable;
import dev.assay.run.Run;
import dev.assay.study.Prediction;
import dev.assay.study.Prereg;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws the report's plots for a paper. Nothing in them depends on colour alone. */
final class Figures {
  private static final int MOST_ROWS = 24;
  private static final int MOST_PRICES = 15;
  private static final int SHADE = 0xdddddd;
  private static final List<Integer> DASHED = List.of(2, 2);
  private static final List<Style> STYLES =
      List.of(
          new Style(0x000000, List.of(), 16, 0),
          new Style(0xd55e00, List.of(4, 2), 4, 45),
          new Style(0x0072b2, List.of(1, 2), 3, 0),
          new Style(0x009e73, List.of(6, 2, 1, 2), 4, 0),
          new Style(0xcc79a7, List.of(2, 2), 3, 180),
          new Style(0x666666, List.of(8, 3), 3, 270));

  private final Map<String, byte[]> files = new TreeMap<>();
  private final String note;

  private record Style(int colour, List<Integer> dashes, int corners, int degrees) {}

  /**
   * An interval to draw, with its name on the left and its figures on the right. Without figures,
   * it is only text.
   */
  private record Bar(String name, String summary, List<Double> lowValueHigh) {}

  private Figures(String note) {
    this.note = note;
  }

  /** The files of every figure, by name. The note ends each figure. */
  static Map<String, byte[]> of(Run run, List<Variable> rows, String note) throws IOException {
    Figures figures = new Figures(note);
    Map<String, List<Variable>> hypotheses =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.name().get(1), LinkedHashMap::new, Collectors.toList()));
    for (Map.Entry<String, List<Variable>> hypothesis : hypotheses.entrySet()) {
      figures.forest(hypothesis.getKey(), hypothesis.getValue(), run.prereg());
    }
    figures.ranking(run);
    for (Map.Entry<String, List<Chart>> kind : Chart.of(run).entrySet()) {
      for (Chart chart : kind.getValue()) {
        figures.chart(kind.getKey(), chart);
      }
    }
    for (List<Winner> grid :
        UtilityTables.read(run.store()).grid().stream()
            .collect(Collectors.groupingBy(Winner::model, TreeMap::new, Collectors.toList()))
            .values()) {
      figures.utility(grid);
    }
    return figures.files;
  }

  /** Later figures of one kind are numbered from 2. */
  private void finish(String kind, Drawing drawing, double y) throws IOException {
    double height = drawing.paragraph(0, y, note) - 5;
    String name =
        Stream.iterate(1, n -> n + 1)
            .map(n -> n == 1 ? kind : kind + "-" + n)
            .filter(each -> files.keySet().stream().noneMatch((each + ".svg")::equalsIgnoreCase))
            .findFirst()
            .orElseThrow();
    files.putAll(drawing.files(name, height));
  }

  private void forest(String id, List<Variable> rows, Prereg prereg) throws IOException {
    Line first = rows.get(0).row();
    Prediction predict = prereg.prediction(first.get(Field.HYPOTHESIS));
    List<Bar> bars =
        rows.stream()
            .map(
                row ->
                    new Bar(
                        row.row().get(Field.STRATUM),
                        Tables.summary(row, prereg),
                        row.row().get(Field.CI_LOW).isEmpty()
                            ? List.of()
                            : Stream.of(Field.CI_LOW, Field.VALUE, Field.CI_HIGH)
                                .map(field -> Double.valueOf(row.row().get(field)))
                                .toList()))
            .toList();

    if (bars.stream().anyMatch(bar -> !bar.lowValueHigh.isEmpty())) {
      intervals(
          "forest-" + id,
          first.get(Field.HYPOTHESIS)
              + ": "
              + first.get(Field.ESTIMATE)
              + (predict == null ? "" : ", predicted " + predict.words() + " (shaded)"),
          bars,
          ForestPlot.scale(rows.stream().map(Variable::row).toList(), predict),
          predict);
    }
  }

  private void ranking(Run run) throws IOException {
    List<Bar> bars =
        RankingLine.TABLE.read(run.store()).stream()
            .filter(line -> !line.isPair() && line.rank() != null)
            .map(
                line ->
                    new Bar(
                        line.entry(),
                        Numerals.beside(line.value()) + ", rank " + line.ranks(),
                        Stream.of(line.rankLow(), line.rank(), line.rankHigh())
                            .map(rank -> requireNonNull(rank).doubleValue())
                            .toList()))
            .toList();
    if (!bars.isEmpty()) {
      intervals(
          "ranking",
          "Rank by "
              + requireNonNull(run.prereg().ranking()).metric()
              + ", with the ranks that remain possible",
          bars,
          new Scale(0.5, bars.size() + 0.5, true),
          null);
    }
  }

  private void intervals(
      String kind, String title, List<Bar> bars, Scale scale, @Nullable Prediction predict)
      throws IOException {
    DoubleUnaryOperator x = value -> 8 + scale.share(value) * (Drawing.WIDTH - 16);
    for (int from = 0; from < bars.size(); from += MOST_ROWS) {
      Drawing drawing = new Drawing(title);
      double y = drawing.paragraph(0, 7, title) + 3;
      for (Bar bar : bars.subList(from, Math.min(bars.size(), from + MOST_ROWS))) {
        y = drawing.paragraph(8, y, (bar.name.isEmpty() ? "" : bar.name + ": ") + bar.summary);
        if (predict != null) {
          drawing.box(
              SHADE,
              x.applyAsDouble(predict.low()),
              y - 6.5,
              x.applyAsDouble(predict.high()),
              y + 3.5);
          for (double bound :
              DoubleStream.of(predict.low(), predict.high())
                  .filter(Double::isFinite)
                  .map(x)
                  .toArray()) {
            drawing.line(Drawing.BLACK, 0.5, DASHED, bound, y - 6.5, bound, y + 3.5);
          }
        }
        if (!bar.lowValueHigh.isEmpty()) {
          double[] at = bar.lowValueHigh.stream().mapToDouble(x::applyAsDouble).toArray();
          drawing.line(Drawing.BLACK, 1, List.of(), at[0], y - 1.5, at[2], y - 1.5);
          drawing.rule(at[0], y - 4, at[0], y + 1);
          drawing.rule(at[2], y - 4, at[2], y + 1);
          drawing.marker(Drawing.BLACK, 16, 0, at[1], y - 1.5);
        }
        y += 12;
      }
      SortedMap<Double, String> ticks = new TreeMap<>();
      scale.ticks().forEach(tick -> ticks.put(tick.doubleValue(), tick.toPlainString()));
      axis(drawing, 8, y - 7, ticks, x);
      finish(kind, drawing, y + 14);
    }
  }

  private static void axis(
      Drawing drawing, double left, double y, Map<Double, String> ticks, DoubleUnaryOperator x) {
    drawing.rule(left, y, Drawing.WIDTH - 8, y);
    ticks.forEach(
        (value, text) -> {
          double at = x.applyAsDouble(value);
          drawing.rule(at, y, at, y + 2.5);
          drawing.text(at, y + 10, Drawing.MIDDLE, text);
        });
  }

  private void chart(String kind, Chart chart) throws IOException {
    Drawing drawing = new Drawing(chart.quantity() + " by " + chart.axis());
    Scale up = chart.up();
    Scale across = chart.across();
    double top = drawing.paragraph(0, 7, chart.quantity());
    double bottom = top + 110;
    double left =
        4
            + up.ticks().stream()
                .mapToDouble(tick -> drawing.width(tick.toPlainString()))
                .max()
                .orElse(0)
            + 2;
    DoubleUnaryOperator x = value -> left + across.share(value) * (Drawing.WIDTH - 8 - left);
    DoubleUnaryOperator y = value -> bottom - up.share(value) * (bottom - top);
    for (BigDecimal tick : up.ticks()) {
      double level = y.applyAsDouble(tick.doubleValue());
      drawing.line(SHADE, 0.4, List.of(), left, level, Drawing.WIDTH - 8, level);
      drawing.text(left - 3, level + 2.5, Drawing.END, tick.toPlainString());
    }
    axis(drawing, left, bottom, chart.labels(across), x);
    drawing.text((left + Drawing.WIDTH - 8) / 2, bottom + 19, Drawing.MIDDLE, chart.axis());
    double next = bottom + 31;
    for (int i = 0; i < chart.series().size(); i++) {
      Style style = STYLES.get(i);
      double[] points =
          chart.series().get(i).points().entrySet().stream()
              .flatMapToDouble(
                  point ->
                      DoubleStream.of(
                          x.applyAsDouble(point.getKey()), y.applyAsDouble(point.getValue())))
              .toArray();
      if (chart.categories().isEmpty()) {
        drawing.line(style.colour, 0.8, style.dashes, points);
      }
      for (int n = 0;
          n < points.length;
          n += chart.categories().isEmpty() ? 2 * (1 + points.length / 30) : 2) {
        drawing.marker(style.colour, style.corners, style.degrees, points[n], points[n + 1]);
      }
      drawing.line(style.colour, 0.8, style.dashes, 0, next - 2.5, 24, next - 2.5);
      drawing.marker(style.colour, style.corners, style.degrees, 12, next - 2.5);
      next = drawing.paragraph(28, next, chart.series().get(i).name());
    }
    finish(kind, drawing, drawing.paragraph(0, next, numbered(chart.categories())));
  }

  private void utility(List<Winner> grid) throws IOException {
    String model = grid.get(0).model();
    Drawing drawing = new Drawing("The best arm at each pair of prices");
    List<String> arms =
        grid.stream().filter(point -> !point.tied()).map(Winner::arm).distinct().toList();
    List<BigDecimal> across = UtilityMap.spread(grid.stream().map(Winner::resetPrice), MOST_PRICES);
    List<BigDecimal> up = UtilityMap.spread(grid.stream().map(Winner::tokenPrice), MOST_PRICES);
    double left =
        6 + up.stream().mapToDouble(price -> drawing.width(price.toPlainString())).max().orElse(0);
    double width = (Drawing.WIDTH - 8 - left) / across.size();
    double bottom = drawing.paragraph(0, 7, "price of 1,000 tokens") - 4 + 11 * up.size();
    Set<List<Integer>> drawn = new HashSet<>();
    for (Winner point : grid) {
      int column = across.indexOf(point.resetPrice());
      int row = up.indexOf(point.tokenPrice());
      // A tie has a row for each arm.
      if (column >= 0 && row >= 0 && drawn.add(List.of(column, row))) {
        int arm = point.tied() ? -1 : arms.indexOf(point.arm());
        drawing.box(
            0xffffff - 0x181818 * (arm % 5 + 1),
            left + width * column,
            bottom - 11 * row - 10.5,
            left + width * (column + 1) - 0.5,
            bottom - 11 * row);
        drawing.text(
            left + width * (column + 0.5),
            bottom - 11 * row - 3,
            Drawing.MIDDLE,
            arm < 0 ? "=" : String.valueOf(arm + 1));
      }
    }
    up.forEach(
        price ->
            drawing.text(
                left - 3, bottom - 11 * up.indexOf(price) - 3, Drawing.END, price.toPlainString()));
    axis(
        drawing,
        left,
        bottom + 1,
        UtilityMap.spread(across.stream(), 5).stream()
            .collect(
                Collectors.toMap(
                    price -> across.indexOf(price) + 0.5,
                    BigDecimal::toPlainString,
                    (a, b) -> a,
                    TreeMap::new)),
        column -> left + width * column);
    drawing.text((left + Drawing.WIDTH - 8) / 2, bottom + 20, Drawing.MIDDLE, "price of a reset");
    finish(
        "utility",
        drawing,
        drawing.paragraph(
            0,
            bottom + 32,
            "The best arm"
                + (model.isEmpty() ? "" : " on " + model)
                + ", by its means (= is a tie). "
                + numbered(arms)));
  }

  private static String numbered(List<String> names) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> (i + 1) + ": " + names.get(i))
        .collect(Collectors.joining("; "));
  }
}
