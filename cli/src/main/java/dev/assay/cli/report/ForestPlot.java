package dev.assay.cli.report;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;

import dev.assay.analysis.row.Field;
import dev.assay.analysis.row.Line;
import dev.assay.run.RunFolder;
import dev.assay.study.Prediction;
import dev.assay.study.Prereg;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the report's Verdicts section as a forest plot, with each interval drawn against its
 * predicted region.
 */
public final class ForestPlot {
  private static final int MOST_ROWS = 300;
  private static final Map<String, String> MARKS =
      Map.of("SUPPORTED", "✓", "REFUTED", "✕", "INCONCLUSIVE", "?", "UNADJUDICATED", "∅");

  private ForestPlot() {}

  static Html of(List<Line> lines, Prereg prereg) {
    Map<String, List<Line>> hypotheses = grouped(lines, Field.HYPOTHESIS);
    // A hypothesis with many strata must not crowd out those registered after it.
    int each = lines.size() <= MOST_ROWS ? MOST_ROWS : Math.max(1, MOST_ROWS / hypotheses.size());
    return tag(
        "div",
        tag(
            "p.tally",
            grouped(lines, Field.VERDICT).entrySet().stream()
                .map(rows -> tag("span", rows.getValue().size() + " ", verdict(rows.getKey())))),
        hypotheses.values().stream().limit(MOST_ROWS).map(rows -> hypothesis(rows, each, prereg)),
        Parts.leftOut(hypotheses.size(), MOST_ROWS, "hypotheses", RunFolder.HYPOTHESES),
        Parts.note(
            "The dot is the estimate and the bar its interval. The predicted region is shaded, and"
                + " ends at a dashed line. An interval wholly inside it is SUPPORTED, and one"
                + " wholly outside is REFUTED. Each hypothesis has its own scale. A verdict is"
                + " robust if an exact interval, which allows for extreme values too rare to have"
                + " been seen, gives it too."));
  }

  private static Map<String, List<Line>> grouped(List<Line> lines, Field field) {
    return lines.stream()
        .collect(
            Collectors.groupingBy(
                line -> line.get(field), LinkedHashMap::new, Collectors.toList()));
  }

  private static Html hypothesis(List<Line> all, int most, Prereg prereg) {
    List<Line> rows = all.stream().limit(most).toList();
    Line first = rows.get(0);
    Prediction predict = prereg.prediction(first.get(Field.HYPOTHESIS));
    Scale scale = scale(rows, predict);
    return tag(
        "article.hypothesis",
        tag("h3", tag("span.id", first.get(Field.HYPOTHESIS)), " ", first.get(Field.STATEMENT)),
        tag(
            "p.note",
            tag("code", first.get(Field.ESTIMATE)),
            predict == null ? "" : List.of(" predicted ", tag("b", predict.words()))),
        rows.stream().map(row -> row(row, predict, scale)),
        grouped(rows, Field.CAVEATS).entrySet().stream()
            .filter(caveat -> !caveat.getKey().isEmpty())
            .map(
                caveat ->
                    tag(
                        "p.caveat",
                        tag("b", "Caveat"),
                        caveat.getValue().size() == rows.size()
                            ? ""
                            : caveat.getValue().stream()
                                .map(row -> row.get(Field.STRATUM))
                                .collect(Collectors.joining(", ", " for ", "")),
                        ": ",
                        caveat.getKey())),
        Parts.leftOut(all.size(), most, "rows", RunFolder.HYPOTHESES));
  }

  /** A scale that spans the rows' intervals and the bounds of their prediction. */
  public static Scale scale(List<Line> rows, @Nullable Prediction predict) {
    return Scale.over(
        DoubleStream.concat(
            predict == null ? DoubleStream.of(0) : DoubleStream.of(predict.low(), predict.high()),
            rows.stream()
                .filter(ForestPlot::hasInterval)
                .flatMapToDouble(
                    row ->
                        Stream.of(Field.CI_LOW, Field.VALUE, Field.CI_HIGH)
                            .mapToDouble(field -> number(row, field)))),
        0.15);
  }

  /** A row's verdict, standing, plot and figures. */
  public static Html row(Line row, @Nullable Prediction predict, Scale scale) {
    String standing = row.get(Field.STANDING);
    Html ruling =
        tag(
            "div",
            tag("div.stratum", row.get(Field.STRATUM)),
            verdict(row.get(Field.VERDICT)),
            " ",
            tag(standing.equals("confirmatory") ? "span.note" : "span.flag", standing),
            " ",
            tag(
                row.get(Field.EVIDENCE).equals("simulated") ? "span.flag" : "span.note",
                row.get(Field.EVIDENCE)),
            " ",
            switch (row.get(Field.ROBUST)) {
              case "yes" -> tag("span.note", "robust");
              case "no" -> tag("span.flag", at("title", Page.NOT_ROBUST), "not robust");
              default -> Html.NONE;
            });
    String missing = row.get(Field.N_MISSING);
    String counts =
        row.get(Field.N_TASKS).isEmpty()
            ? ""
            : row.get(Field.N_TASKS)
                + " tasks"
                + (missing.equals("0") ? "" : ", " + missing + " missing")
                + ", "
                + row.get(Field.MATCHING);
    if (!hasInterval(row)) {
      return tag("div.row", ruling, tag("div.reason", row.get(Field.REASON), Parts.note(counts)));
    }
    String interval =
        " ["
            + Numerals.beside(row.get(Field.CI_LOW), predict)
            + ", "
            + Numerals.beside(row.get(Field.CI_HIGH), predict)
            + "]";

    return tag(
        "div.row",
        ruling,
        plot(
            number(row, Field.CI_LOW),
            number(row, Field.VALUE),
            number(row, Field.CI_HIGH),
            row.get(Field.REASON),
            predict,
            scale),
        tag(
            "div.figures",
            tag("b", Numerals.beside(row.get(Field.VALUE), predict)),
            interval,
            tag(
                "div.note",
                row.level()
                    + " "
                    + row.get(Field.METHOD)
                    + " interval; "
                    + counts
                    + (row.get(Field.REASON).endsWith("futility.")
                        ? "; given up for futility"
                        : ""))));
  }

  /** Horizontal positions are percentages, so the plot fits any width without scaling its text. */
  static Html plot(
      double from,
      double value,
      double to,
      String description,
      @Nullable Prediction predict,
      Scale scale) {
    DoubleFunction<String> x = at -> percent(scale.share(at));
    List<Html> marks = new ArrayList<>();
    if (predict != null) {
      marks.add(
          tag(
              "rect.region",
              at(
                  "x",
                  x.apply(predict.low()),
                  "width",
                  percent(scale.share(predict.high()) - scale.share(predict.low())),
                  "height",
                  28)));
      DoubleStream.of(predict.low(), predict.high())
          .filter(Double::isFinite)
          .forEach(bound -> marks.add(verticalLine("line.bound", x.apply(bound), 0, 28)));
    }
    marks.add(tag("line.axis", at("x2", "100%", "y1", 28, "y2", 28)));
    for (BigDecimal tick : scale.ticks()) {
      double share = scale.share(tick.doubleValue());
      marks.add(verticalLine("line.axis", percent(share), 28, 32));
      marks.add(
          tag(
              share < 0.06 ? "text" : share > 0.94 ? "text.end" : "text.middle",
              at("x", percent(share), "y", 43),
              tick.toPlainString()));
    }
    String low = x.apply(from);
    String high = x.apply(to);
    return tag(
        "svg.forest",
        at("role", "img", "aria-label", description, "width", "100%", "height", 46),
        marks,
        tag("line.interval", at("x1", low, "x2", high, "y1", 14, "y2", 14)),
        verticalLine("line.interval", low, 9, 19),
        verticalLine("line.interval", high, 9, 19),
        tag("circle", at("cx", x.apply(value), "cy", 14, "r", 4)));
  }

  private static Html verticalLine(String selector, String x, int top, int bottom) {
    return tag(selector, at("x1", x, "x2", x, "y1", top, "y2", bottom));
  }

  private static String percent(double share) {
    return Numerals.fixed(100 * share, 2) + "%";
  }

  public static Html verdict(String word) {
    return tag(
        "span.verdict." + word.toLowerCase(Locale.ROOT),
        MARKS.containsKey(word) ? MARKS.get(word) + " " + word : word);
  }

  private static boolean hasInterval(Line row) {
    return !row.get(Field.CI_LOW).isEmpty();
  }

  private static double number(Line row, Field field) {
    return Double.parseDouble(row.get(field));
  }
}
