package dev.assay.study;

import dev.assay.problem.Problem;
import dev.assay.problem.Suggestions;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks the rules for a pre-registration's {@code utility} and {@code sensitivity} that their
 * schema cannot express.
 */
final class OutputRules {
  private static final int MOST_POINTS = 100_000;

  private OutputRules() {}

  /** Gives each fault's pointer and message to {@code faults}. */
  static void check(Prereg prereg, @Nullable Spec spec, BiConsumer<String, String> faults) {
    Utility utility = prereg.utility();
    if (utility != null) {
      metrics(prereg, utility, faults);
      grids(utility, faults);
      for (String arm : utility.arms()) {
        if (spec != null && !spec.arms().containsKey(arm)) {
          faults.accept(
              "/utility/arms",
              "unknown arm "
                  + Problem.quote(arm)
                  + ". "
                  + Suggestions.forWord(arm, spec.arms().keySet()));
        }
      }
    }
    Sensitivity sensitivity = prereg.sensitivity();
    if (sensitivity != null && sensitivity.leaveOut().isEmpty() && !sensitivity.mostInfluential()) {
      faults.accept(
          "/sensitivity",
          "nothing would be left out. Name tasks in 'leave_out', or remove 'most_influential:"
              + " false'.");
    }
  }

  private static void metrics(Prereg prereg, Utility utility, BiConsumer<String, String> faults) {
    Set<String> known = prereg.metricNames();
    Map<String, String> read = utility.metrics();
    read.forEach(
        (setting, metric) -> {
          if (!known.contains(metric)) {
            faults.accept(
                "/utility/" + setting,
                "unknown metric "
                    + Problem.quote(metric)
                    + ". "
                    + Suggestions.forWord(metric, known));
          }
        });
    new TreeMap<>(Map.of("resets", utility.resets(), "tokens", utility.tokens()))
        .forEach(
            (setting, metric) -> {
              if (!read.containsKey(setting) && !metric.equals(setting)) {
                faults.accept(
                    "/utility/" + setting,
                    "'"
                        + setting
                        + "' has no effect while its only price is 0. Remove it, or raise the"
                        + " price's 'to'.");
              }
            });
  }

  private static void grids(Utility utility, BiConsumer<String, String> faults) {
    new TreeMap<>(Map.of("reset_price", utility.resetPrice(), "token_price", utility.tokenPrice()))
        .forEach(
            (setting, grid) -> {
              if (grid.from() > grid.to()) {
                faults.accept(
                    "/utility/" + setting,
                    "the prices run from "
                        + BigDecimal.valueOf(grid.from()).toPlainString()
                        + " down to "
                        + BigDecimal.valueOf(grid.to()).toPlainString()
                        + ". Give a 'to' that is no less than 'from'.");
              }
            });
    if (utility.resetPrice().size().multiply(utility.tokenPrice().size()).doubleValue()
        > MOST_POINTS) {
      faults.accept(
          "/utility",
          "the grid of prices would pass the limit of "
              + MOST_POINTS
              + " points. Use a larger 'step': the break-even prices are exact at any.");
    }
  }
}
