package dev.assay.agent.memory;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonNode;

/**
 * A threshold on a cosine, which is either written in the spec or calibrated on the pilot's tasks.
 *
 * @param top the share of the pilot's questions that are to reach it; NaN unless it is calibrated
 */
public record Threshold(double written, double top) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Threshold of(JsonNode setting) {
    return new Threshold(setting.asDouble(Double.NaN), setting.path("top").asDouble(Double.NaN));
  }

  public boolean isCalibrated() {
    return !Double.isNaN(top);
  }

  /** Its value in a trajectory with this cue, which is infinite while it is being calibrated. */
  public double given(double cue) {
    return isCalibrated() ? cue : written;
  }
}
