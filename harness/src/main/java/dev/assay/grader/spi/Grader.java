package dev.assay.grader.spi;

import dev.assay.spi.Component;
import dev.assay.spi.Settings;

/** A way to compare a reply with a key, chosen by {@code grader} in a dataset. */
public interface Grader extends Component {
  String KIND = "grader";

  @Override
  default String kind() {
    return KIND;
  }

  /**
   * Applies the settings.
   *
   * @throws IllegalArgumentException when it cannot, with a message for the user
   */
  Marking configure(Settings settings);
}
