package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.assay.analysis.power.Power;
import dev.assay.cli.workflow.PowerPlanning;
import dev.assay.io.json.Json;
import dev.assay.problem.Problem;
import dev.assay.problem.Refusal;
import dev.assay.study.Labels;
import dev.assay.workspace.Study;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Implements {@code assay power}, which prints the chance of each verdict by number of tasks. */
@Command(
    name = "power",
    description = "Estimate the chance of each verdict for different numbers of tasks.")
final class PowerCommand extends BaseCommand {
  @Parameters(
      paramLabel = "SPEC",
      description = "Estimate the chances for the study that this spec describes.")
  private Path spec = Path.of("");

  @Option(
      names = "--from",
      paramLabel = "RUN_DIR",
      description = "Use the pilot in this folder. The default is the study's latest pilot.")
  private @Nullable Path pilot;

  @Option(
      names = "--hypothesis",
      paramLabel = "ID",
      split = ",",
      description = "Show only these hypotheses. Put commas between their ids.")
  private List<String> hypotheses = new ArrayList<>();

  @Option(
      names = "--effect",
      paramLabel = "X",
      description =
          "Assume that this is the true value of the estimate. A pilot's own value is noisy, so"
              + " prefer the smallest that would matter.")
  private @Nullable Double effect;

  @Option(
      names = "--spread",
      paramLabel = "SD",
      description =
          "Assume this standard deviation of the per-task values. Use it with --effect, in place of"
              + " a pilot.")
  private @Nullable Double spread;

  @Option(
      names = "--kappa",
      paramLabel = "K",
      description =
          "In a study with reference labels, assume that the judge agrees with them this well, as"
              + " Cohen's kappa. The default is 0.7.")
  private @Nullable Double kappa;

  @Option(
      names = "--tasks",
      paramLabel = "N",
      split = ",",
      description = "Also show these numbers of tasks, each up to 20,000. Put commas between them.")
  private List<Integer> sizes = new ArrayList<>();

  @Option(
      names = "--simulations",
      paramLabel = "N",
      description = "Simulate this many studies for each number of tasks. The default is 1000.")
  private int studies = 1000;

  PowerCommand(Console console) {
    super(console);
  }

  @Override
  void execute() throws IOException {
    require(
        spread == null || (effect != null && pilot == null),
        "--spread stands in for a pilot, and needs an --effect. Give both, and no --from.");
    require(spread == null || (spread > 0 && spread < 1e100), "--spread must be above 0.");
    require(kappa == null || (kappa >= 0 && kappa <= 1), "--kappa must lie between 0 and 1.");
    require(effect == null || Math.abs(effect) < 1e100, "--effect must be a finite number.");
    require(
        sizes.stream().allMatch(size -> size >= 2 && size <= Power.MOST_UNITS),
        "--tasks must lie between 2 and " + Power.MOST_UNITS + ".");
    require(studies >= 100 && studies <= 100_000, "--simulations must lie between 100 and 100000.");
    working(spec, "simulating studies");
    Study study = Study.load(spec);
    ArrayNode rows = json.put("study", study.name()).put("simulations", studies).putArray("rows");
    PowerPlanning.plan(
        study,
        new PowerPlanning.Request(pilot, hypotheses, effect, spread, kappa, sizes, studies),
        plan -> {
          rows.add(Json.tree(plan));
          say(text(plan));
        });
    say(
        format(
            "Each share is of %,d simulated studies, so it may be off by %.0f points. 'false"
                + " support' is the chance of SUPPORTED%nif the truth lay on a predicted bound."
                + " Each row is judged alone, at the strictest level that its correction can ask.",
            studies, 100 / Math.sqrt(studies)));
    Labels labels = study.prereg().labels();
    if (labels != null) {
      say(
          format(
              "At every size %,d are labelled, or all if there are fewer. The judge is assumed to"
                  + " agree with the labels at a kappa of %s; try others with --kappa.",
              labels.count(), requireNonNullElse(kappa, PowerPlanning.ASSUMED_KAPPA)));
    }
    if (spread == null && effect == null) {
      say(
          "A pilot's effect is uncertain, and these chances take it as true. Try --effect with the"
              + " smallest one that matters.");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw Refusal.invalid("assay", 1, otherwise);
    }
  }

  private static String text(PowerPlanning.Plan plan) {
    Power.Curve curve = plan.curve();
    String title = Problem.printable(plan.row()) + ", predicted " + plan.predict();
    if (curve == null) {
      return title + ": the pilot has no estimate for it. Run a larger one.\n";
    }
    List<List<String>> table = new ArrayList<>();
    table.add(
        List.of(
            curve.unit() + "s",
            "SUPPORTED",
            "REFUTED",
            "INCONCLUSIVE",
            "UNADJUDICATED",
            "false support",
            curve.sizes().get(0).expectedUnits() == null ? "" : "run on average",
            ""));
    for (Power.Size size : curve.sizes()) {
      table.add(
          List.of(
              format("%,d", size.units()),
              percent(size.supported()),
              percent(size.refuted()),
              percent(size.inconclusive()),
              percent(size.unadjudicated()),
              format("%.1f%%", 100 * size.falseSupport()),
              size.expectedUnits() == null ? "" : format("%,.0f", size.expectedUnits()),
              Objects.equals(size.units(), plan.planned()) ? "as in the spec" : ""));
    }
    return format(
            "%s: if the truth is %.4g, at a level of %.4g%%%s%n",
            title,
            curve.effect(),
            100 * (1 - curve.alpha()),
            plan.pilot() == null
                ? ""
                : ", from a pilot of " + plan.pilot() + " " + curve.unit() + "s")
        + VerdictTable.aligned(table)
        + needed(curve)
        + "\n";
  }

  private static String needed(Power.Curve curve) {
    if (curve.right() == null) {
      return "That truth lies on a predicted bound, so no size would settle it.";
    }
    return curve.needed() == null
        ? "No size is known to reach 80% for " + curve.right() + "."
        : format(
            "About %,d %ss give %s a chance of 80%%%s.%s",
            curve.needed(),
            curve.unit(),
            curve.right(),
            curve.extrapolated() ? ", by extrapolation" : "",
            curve.sizes().stream()
                .filter(size -> size.units() == curve.needed())
                .map(Power.Size::expectedUnits)
                .filter(Objects::nonNull)
                .findFirst()
                .map(
                    expected ->
                        format(
                            " Allow for that many, and the run stops after %,.0f on average.",
                            expected))
                .orElse(""));
  }

  private static String percent(double share) {
    return format("%.0f%%", 100 * share);
  }

  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
