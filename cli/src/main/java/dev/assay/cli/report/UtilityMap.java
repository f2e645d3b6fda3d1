package dev.assay.cli.report;

import static dev.assay.cli.report.Html.at;
import static dev.assay.cli.report.Html.tag;

import dev.assay.analysis.pricing.UtilityTables;
import dev.assay.analysis.pricing.UtilityTables.Mean;
import dev.assay.analysis.pricing.UtilityTables.Winner;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the report's Utility section, which shows for each model the best arm at each pair of
 * reset and token prices.
 */
public final class UtilityMap {
  private static final int MOST_MODELS = 8;
  private static final int MOST_COLUMNS = 21;
  private static final int MOST_ROWS = 11;
  private static final int COLOURS = 6;
  private static final double LEFT = 46;
  private static final double WIDTH = 300;
  private static final double ROW = 16;

  private UtilityMap() {}

  static Html of(UtilityTables tables) {
    if (tables.means().isEmpty()) {
      return Html.NONE;
    }
    SortedMap<String, List<Mean>> models =
        tables.means().stream()
            .collect(Collectors.groupingBy(Mean::model, TreeMap::new, Collectors.toList()));
    return tag(
        "div",
        Parts.note(
            "Utility = accuracy − R × resets − T × tokens / 1000, on arm means. These figures have"
                + " no interval."),
        tables.means().get(0).amended()
            ? tag("p.banner", "The utility was added or changed after outcomes existed.")
            : Html.NONE,
        models.entrySet().stream()
            .limit(MOST_MODELS)
            .map(
                model ->
                    tag(
                        "div",
                        models.size() > 1 ? tag("h3", model.getKey()) : Html.NONE,
                        model(
                            model.getValue(),
                            tables.grid().stream()
                                .filter(point -> point.model().equals(model.getKey()))
                                .toList()))),
        Parts.leftOut(models.size(), MOST_MODELS, "models", "5-verdict/utility-grid.csv"));
  }

  private static Html model(List<Mean> means, List<Winner> grid) {
    if (grid.isEmpty()) {
      return tag("p", "No figures. " + means.get(0).reason());
    }
    Map<String, Long> wins =
        grid.stream()
            .filter(point -> !point.tied())
            .collect(Collectors.groupingBy(Winner::arm, Collectors.counting()));
    List<Mean> ranked =
        means.stream()
            .sorted(Comparator.comparing(mean -> -wins.getOrDefault(mean.arm(), 0L)))
            .toList();
    List<String> leaders = ranked.stream().map(Mean::arm).filter(wins::containsKey).toList();
    return tag(
        "div",
        tag("div.charts", map(grid, leaders)),
        Parts.table(
            List.of(
                "Arm", "#On the map", "#Prices won", "#Accuracy", "#Resets", "#Tokens", "#Tasks"),
            ranked.stream()
                .map(
                    mean ->
                        List.of(
                            mean.arm() + (mean.privileged() ? " (privileged)" : ""),
                            leaders.contains(mean.arm())
                                ? Integer.toString(leaders.indexOf(mean.arm()) + 1)
                                : "",
                            Numerals.count(wins.getOrDefault(mean.arm(), 0L)),
                            figure(mean.accuracy(), 3),
                            figure(mean.resets(), 2),
                            figure(mean.tokens(), 0),
                            Numerals.count(mean.tasks())))
                .toList(),
            "5-verdict/utility-means.csv"));
  }

  private static Html map(List<Winner> grid, List<String> leaders) {
    List<BigDecimal> across = spread(grid.stream().map(Winner::resetPrice), MOST_COLUMNS);
    List<BigDecimal> up = spread(grid.stream().map(Winner::tokenPrice), MOST_ROWS);
    double width = WIDTH / across.size();
    double bottom = 16 + ROW * up.size();
    List<Html> marks = new ArrayList<>();
    Set<List<BigDecimal>> drawn = new HashSet<>();
    for (Winner point : grid) {
      // A tie has a row for each arm.
      if (!across.contains(point.resetPrice())
          || !up.contains(point.tokenPrice())
          || !drawn.add(List.of(point.resetPrice(), point.tokenPrice()))) {
        continue;
      }
      double x = LEFT + width * across.indexOf(point.resetPrice());
      double y = bottom - ROW * (up.indexOf(point.tokenPrice()) + 1);
      int leader = leaders.indexOf(point.arm());
      marks.add(
          tag(
              point.tied() ? "rect.tied" : "rect.won.s" + leader % COLOURS,
              at("x", x, "y", y, "width", width - 1, "height", ROW - 1)));
      marks.add(
          tag(
              "text.middle.ink",
              at("x", x + width / 2 - 0.5, "y", y + 11.5),
              point.tied() ? "=" : leader + 1));
    }
    spread(across.stream(), 5)
        .forEach(
            price ->
                marks.add(
                    tag(
                        "text.middle",
                        at("x", LEFT + width * (across.indexOf(price) + 0.5), "y", bottom + 13),
                        price.toPlainString())));
    spread(up.stream(), 6)
        .forEach(
            price ->
                marks.add(
                    tag(
                        "text.end",
                        at("x", LEFT - 4, "y", bottom - ROW * up.indexOf(price) - 4),
                        price.toPlainString())));
    return tag(
        "figure",
        tag(
            "svg",
            at(
                "viewBox",
                "0 0 360 " + (int) (bottom + 32),
                "role",
                "img",
                "aria-label",
                "The best arm at each pair of prices"),
            marks,
            tag("text", at("y", 10), "T, the price of 1,000 tokens"),
            tag(
                "text.middle",
                at("x", LEFT + WIDTH / 2, "y", bottom + 28),
                "R, the price of a reset")),
        tag(
            "figcaption",
            Parts.note(
                "The number of the best arm; = is a tie. At most "
                    + MOST_COLUMNS
                    + " by "
                    + MOST_ROWS
                    + " prices are drawn, spread over the registered grid. The break-even prices"
                    + " are in 5-verdict/utility-envelope.csv.")));
  }

  /** Some of the prices, evenly spread from the lowest to the highest. */
  public static List<BigDecimal> spread(Stream<BigDecimal> prices, int most) {
    List<BigDecimal> all = prices.distinct().sorted().toList();
    return all.size() <= most
        ? all
        : IntStream.range(0, most)
            .mapToObj(i -> all.get(i * (all.size() - 1) / (most - 1)))
            .toList();
  }

  private static String figure(@Nullable BigDecimal value, int decimals) {
    return value == null ? "" : value.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
  }
}
