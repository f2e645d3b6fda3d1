package dev.assay.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.monitor.Scheduled;
import dev.assay.monitor.spi.Monitor;
import dev.assay.monitor.spi.MonitorKind;
import dev.assay.spi.Settings;
import dev.assay.study.Arm;
import dev.assay.study.Choice;
import dev.assay.study.estimate.Estimate;
import dev.assay.study.schema.Components;
import java.util.List;
import java.util.Optional;

/**
 * Holds an arm's monitor, and the rules that decide when its score triggers the recovery.
 *
 * @param atLeast the score at which it fires; NaN when that is calibrated
 * @param top the share of calibration tasks on which it is to fire; NaN unless it is calibrated
 * @param coolDown the turns after an action before which there can be no other
 */
public record Trigger(
    MonitorKind kind, Monitor monitor, double atLeast, double top, int coolDown, int maxResets) {
  public static Optional<Trigger> of(Arm arm) {
    return Optional.ofNullable(arm.monitor()).map(Trigger::of);
  }

  public static Trigger of(Choice written) {
    MonitorKind kind =
        Components.get(MonitorKind.class, MonitorKind.KIND, written.kind(), written.settings());
    ObjectNode settings = (ObjectNode) written.settings().tree();
    JsonNode threshold = settings.path("at_least");
    int coolDown = settings.path("cool_down").asInt(0);
    int maxResets = settings.path("max_resets").asInt(Integer.MAX_VALUE);
    return new Trigger(
        kind,
        kind.configure(
            new Settings(
                settings.without(List.of("at_least", "cool_down", "max_resets")),
                written.settings().revisions())),
        threshold.isObject() ? Double.NaN : threshold.asDouble(1),
        threshold.path("top").asDouble(Double.NaN),
        coolDown,
        maxResets);
  }

  /** Its monitor, if that follows a schedule. */
  public Optional<Scheduled> scheduled() {
    return monitor instanceof Scheduled own ? Optional.of(own) : Optional.empty();
  }

  /** 1 if a score reaches the threshold and 0 if it does not; NaN for no score. */
  static double fired(double score, double threshold) {
    return Double.isNaN(score) ? Double.NaN : score >= threshold - Estimate.TOLERANCE ? 1 : 0;
  }

  /** Whether any threshold of an arm is calibrated, which its settings show without the monitor. */
  public static boolean isCalibrated(Arm arm) {
    return !Calibrated.of(arm).isEmpty();
  }

  public boolean isCalibrated() {
    return !Double.isNaN(top);
  }

  /** Whether it needs a number from the first wave, and so runs in the second. */
  public boolean isCued() {
    return isCalibrated() || monitor.reference().isPresent();
  }
}
