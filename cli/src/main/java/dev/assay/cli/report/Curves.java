package dev.assay.cli.report;

import static dev.assay.cli.report.Html.tag;

import dev.assay.analysis.stage.Incidence;
import dev.assay.analysis.stage.Profile;
import dev.assay.outcome.Cell;
import dev.assay.study.Columns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Builds the report's charts of accuracy by turn and by swept value. */
final class Curves {
  private static final int MOST_UNPOOLED = 40;
  private static final int MOST_TURN_CHARTS = 6;
  private static final int MOST_SWEEP_CHARTS = 12;
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,15}(\\.\\d+)?([eE]-?\\d{1,2})?");

  private Curves() {}

  /** Arms that were swept over the same values share a chart. */
  private record Axis(String name, List<String> values) {
    boolean isNumeric() {
      return values.stream().allMatch(value -> NUMBER.matcher(value).matches());
    }

    double position(Cell cell) {
      return isNumeric() ? Double.parseDouble(cell.value(name)) : values.indexOf(cell.value(name));
    }
  }

  /** How many turns are pooled into one point. */
  private static int width(List<Profile> profiles) {
    long span =
        profiles.stream()
            .filter(profile -> !profile.byTurn().isEmpty())
            .mapToLong(profile -> (long) profile.byTurn().lastKey() - profile.byTurn().firstKey())
            .max()
            .orElse(0);
    return span < MOST_UNPOOLED ? 1 : (int) (2 * span / MOST_UNPOOLED + 1);
  }

  static List<Chart> turnCharts(List<Profile> profiles, Function<Cell, String> names) {
    int width = width(profiles);
    List<Chart.Series> series = new ArrayList<>();
    for (Profile profile : profiles) {
      SortedMap<Integer, Profile.Ratio> turns = new TreeMap<>();
      profile
          .byTurn()
          .forEach(
              (turn, ratio) ->
                  turns.merge(
                      Math.floorDiv(turn - 1, width) * width + 1, ratio, Profile.Ratio::plus));
      // The few longest tasks would otherwise end each line in a swing that means nothing.
      double most = turns.values().stream().mapToDouble(Profile.Ratio::count).max().orElse(0);
      turns.values().removeIf(ratio -> ratio.count() < most / 10);
      if (turns.size() > 1) {
        SortedMap<Double, Double> points = new TreeMap<>();
        turns.forEach(
            (turn, ratio) -> points.put(turn + (width - 1) / 2.0, ratio.sum() / ratio.count()));
        series.add(
            new Chart.Series(
                names.apply(profile.cell()) + " (n " + counts(turns.values()) + ")", points));
      }
    }
    return new Chart("accuracy", "turn", List.of(), series).split();
  }

  static Html byTurn(List<Profile> profiles, Function<Cell, String> names) {
    int width = width(profiles);
    boolean cut =
        profiles.stream().anyMatch(profile -> profile.byTurn().size() == Profile.MOST_TURNS);
    return drawn(
        turnCharts(profiles, names),
        MOST_TURN_CHARTS,
        "3-scores/profiles.jsonl",
        (width == 1 ? "" : "Turns are pooled " + width + " to a point. ")
            + "Each point is the mean of n graded answers, with no interval. Where n varies, points"
            + " differ in their tasks too. A point with under a tenth of its line's largest n is"
            + " left out."
            + (cut ? " Only the first " + Profile.MOST_TURNS + " graded turns are drawn." : ""));
  }

  private static String counts(Collection<Profile.Ratio> turns) {
    LongSummaryStatistics range =
        turns.stream().mapToLong(ratio -> (long) ratio.count()).summaryStatistics();
    return range.getMin() == range.getMax()
        ? "= " + range.getMax()
        : "= " + range.getMin() + " to " + range.getMax();
  }

  static List<Chart> sweepCharts(List<Incidence> incidence, Function<Cell, String> names) {
    Map<Axis, Map<String, SortedMap<Double, Double>>> axes = new LinkedHashMap<>();
    for (List<Incidence> arm :
        incidence.stream()
            .filter(cell -> cell.graded() > 0)
            .collect(
                Collectors.groupingBy(cell -> cell.cell().arm(), TreeMap::new, Collectors.toList()))
            .values()) {
      axis(arm)
          .ifPresent(
              axis ->
                  arm.forEach(
                      cell ->
                          axes.computeIfAbsent(axis, key -> new TreeMap<>())
                              .computeIfAbsent(
                                  names.apply(Parts.without(cell.cell(), axis.name)),
                                  key -> new TreeMap<>())
                              .put(axis.position(cell.cell()), cell.accuracy() / cell.graded())));
    }
    List<Chart> charts = new ArrayList<>();
    axes.forEach(
        (axis, lines) ->
            charts.addAll(
                new Chart(
                        "accuracy",
                        axis.name,
                        axis.isNumeric() ? List.of() : axis.values,
                        lines.entrySet().stream()
                            .map(line -> new Chart.Series(line.getKey(), line.getValue()))
                            .toList())
                    .split()));
    return charts;
  }

  static Html sweeps(List<Incidence> incidence, Function<Cell, String> names) {
    return drawn(
        sweepCharts(incidence, names),
        MOST_SWEEP_CHARTS,
        "3-scores/incidence.jsonl",
        "Each arm's accuracy at each swept value, with no interval.");
  }

  /** Of what an arm sweeps, numbers come before words, and then the most values. */
  private static Optional<Axis> axis(List<Incidence> arm) {
    return arm.get(0).cell().coordinates().keySet().stream()
        .filter(name -> !name.equals(Columns.MODEL))
        .map(
            name ->
                new Axis(
                    name,
                    arm.stream().map(cell -> cell.cell().value(name)).distinct().sorted().toList()))
        .filter(axis -> axis.values.size() > 1)
        .max(Comparator.comparing(Axis::isNumeric).thenComparing(axis -> axis.values.size()));
  }

  private static Html drawn(List<Chart> all, int most, String source, String note) {
    if (all.isEmpty()) {
      return Html.NONE;
    }
    List<Chart> charts = all.stream().limit(most).toList();
    Scale up =
        Scale.over(
            charts.stream()
                .flatMap(chart -> chart.series().stream())
                .flatMap(line -> line.points().values().stream())
                .mapToDouble(y -> y),
            0.05);
    return tag(
        "div",
        tag("div.charts", charts.stream().map(chart -> chart.draw(up))),
        Parts.note(note + " The vertical axis spans the figures, and need not start at 0."),
        Parts.leftOut(lines(all), lines(charts), "lines", source));
  }

  private static int lines(List<Chart> charts) {
    return charts.stream().mapToInt(chart -> chart.series().size()).sum();
  }
}
