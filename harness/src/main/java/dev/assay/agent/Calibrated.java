package dev.assay.agent;

import dev.assay.spi.Settings;
import dev.assay.study.Arm;
import dev.assay.trajectory.Measures;
import dev.assay.trajectory.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A threshold of an arm that is calibrated on the pilot's tasks.
 *
 * @param setting its name in the spec
 * @param measure the one that is compared with the threshold
 * @param top the share of the pilot's scores that are to reach it
 */
public record Calibrated(String setting, String measure, double top) {
  /** Lists an arm's, of which a valid spec has one at most. */
  public static List<Calibrated> of(Arm arm) {
    List<Calibrated> all = new ArrayList<>();
    add(
        all,
        Measures.MONITOR_SCORE,
        arm.monitor() == null ? null : arm.monitor().settings(),
        "at_least");
    add(all, Measures.SUPPORT, arm.verifier(), "threshold");
    add(all, Measures.WORKING_COSINE, arm.memory(), "gap");
    return all;
  }

  private static void add(
      List<Calibrated> all, String measure, @Nullable Settings part, String setting) {
    if (part != null && part.tree().path(setting).isObject()) {
      all.add(new Calibrated(setting, measure, part.tree().path(setting).path("top").asDouble()));
    }
  }

  /** The scores of one pilot task: a monitor's highest, or the cosine of each question. */
  public DoubleStream scores(Transcript transcript) {
    DoubleStream known = transcript.values(measure).filter(score -> !Double.isNaN(score));
    return measure.equals(Measures.MONITOR_SCORE) ? known.max().stream() : known;
  }
}
